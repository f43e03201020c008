#include "scene/zero_scales.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace unprefab {
namespace {

bool is_zero(float scale) {
    return std::abs(scale) < vanishing_scale * vanishing_scale;
}

void replace_in_nodes(Scene& scene) {
    // Below this volume nothing shows, and a further factor would bring the determinant down to zero after all.
    constexpr double invisible = 1e-14;
    std::vector<double> volumes;
    volumes.reserve(scene.nodes.size());
    for (Node& node : scene.nodes) {
        const double above = node.parent == no_node ? 1 : volumes[node.parent];
        Vec3& scale = node.local.scale;
        for (int axis = 0; axis < 3; ++axis)
            if (is_zero(scale[axis])) scale[axis] = above < invisible ? 1 : vanishing_scale;
        volumes.push_back(above * std::abs(double{scale.x} * scale.y * scale.z));
    }
}

} // namespace

void replace_zero_scales(Scene& scene) {
    replace_in_nodes(scene);
    // Tracks that shared their keys still do.
    std::map<std::shared_ptr<const Keys>, std::shared_ptr<const Keys>> replaced;
    for (Animation& animation : scene.animations) {
        for (Track& track : animation.tracks) {
            if (track.property != Track::Property::scale) continue;
            const auto [entry, is_new] = replaced.try_emplace(track.keys, track.keys);
            if (is_new && std::ranges::any_of(track.keys->values, is_zero)) {
                Keys keys = *track.keys;
                std::ranges::replace_if(keys.values, is_zero, vanishing_scale);
                entry->second = std::make_shared<const Keys>(std::move(keys));
            }
            track.keys = entry->second;
        }
    }
}

} // namespace unprefab
