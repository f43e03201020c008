#include "destinations/gltf/visibility.hpp"

#include "destinations/gltf/mesh_helpers.hpp"
#include "scene/node_tree.hpp"
#include "scene/zero_scales.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Property = Track::Property;

class ScaleSwitches {
public:
    explicit ScaleSwitches(const Lowering& lowering) : lowering_(lowering), scene_(lowering.scene) {
        for (size_t animation = 0; animation < scene_.animations.size(); ++animation)
            for (const Track& track : scene_.animations[animation].tracks)
                if (track.property == Property::visibility) switches_[track.node].push_back({animation, track.keys});
        std::erase_if(switches_, [&](const auto& entry) {
            const auto hides = [](const Switch& use) { return std::ranges::count(use.keys->values, 0.0F) != 0; };
            return !scene_.nodes[entry.first].is_hidden && std::ranges::none_of(entry.second, hides);
        });
    }

    void add_all() {
        if (switches_.empty()) return;
        MeshMoves moves(scene_);
        for (NodeIndex node = 0, count = scene_.nodes.size(); node < count; ++node) {
            if (!scene_.nodes[node].mesh && !scene_.nodes[node].light) continue;
            const std::vector<NodeIndex> switched = switched_above(node);
            if (switched.empty()) continue;
            const auto hidden =
                std::ranges::find_if(switched, [&](NodeIndex above) { return scene_.nodes[above].is_hidden; });
            if (scene_.nodes[node].mesh && !scene_.nodes[node].skin)
                moves.move(node, add_switches(node, scene_.nodes[node].name, switched));
            else if (hidden == switched.end())
                lowering_.inform(
                    Code::approximated, node,
                    "a clip hides a light or a skinned mesh only in readers that know KHR_node_visibility");
            else if (scene_.nodes[node].light)
                switch_light(node, *hidden);
            else
                switch_skin(node, switched);
        }
        moves.finish();
        copy_bone_tracks();
    }

private:
    struct Switch {
        size_t animation;
        std::shared_ptr<const Keys> keys;
    };

    /// From the node itself upwards.
    std::vector<NodeIndex> switched_above(NodeIndex node) const {
        std::vector<NodeIndex> switched;
        for (; node != no_node; node = scene_.nodes[node].parent)
            if (switches_.contains(node)) switched.push_back(node);
        return switched;
    }

    static std::shared_ptr<const Keys> stepped(const Keys& visibility, size_t width, float off, float on) {
        Keys keys{Keys::Interpolation::step, visibility.times};
        for (const float is_visible : visibility.values)
            keys.values.insert(keys.values.end(), width, is_visible != 0 ? on : off);
        return std::make_shared<const Keys>(std::move(keys));
    }

    /// A chain of helpers, one for each switched node. Returns the lowest.
    NodeIndex add_switches(NodeIndex parent,
                           std::string name, // NOLINT(performance-unnecessary-value-param): nodes move
                           std::span<const NodeIndex> switched) {
        for (const NodeIndex source : switched) {
            parent =
                add_helper(scene_, parent, name, {.scale = Vec3(scene_.nodes[source].is_hidden ? vanishing_scale : 1)});
            for (const auto& [animation, keys] : switches_.at(source)) {
                std::shared_ptr<const Keys>& scales = scale_keys_[keys.get()];
                if (!scales) scales = stepped(*keys, 3, vanishing_scale, 1);
                scene_.animations[animation].tracks.push_back({parent, Property::scale, scales});
            }
        }
        return parent;
    }

    void switch_light(NodeIndex node, NodeIndex hidden) {
        Light& light = scene_.lights[*scene_.nodes[node].light];
        for (const auto& [animation, keys] : switches_.at(hidden)) {
            std::vector<Track>& tracks = scene_.animations[animation].tracks;
            const auto sets_intensity = [&](const Track& track) {
                return track.node == node && track.property == Property::light_intensity;
            };
            if (std::ranges::none_of(tracks, sets_intensity))
                tracks.push_back({node, Property::light_intensity,
                                  stepped(*keys, 1, 0, light.intensity * photometric_factor(light))});
        }
        light.intensity = 0;
    }

    /// A skinned mesh ignores its node's scale, so it gets a copy of its skeleton that can vanish.
    void switch_skin(NodeIndex node, const std::vector<NodeIndex>& switched) {
        Skin& skin = scene_.skins[*scene_.nodes[node].skin];
        NodeIndex above = scene_.nodes[skin.joints.front()].parent;
        for (const NodeIndex joint : skin.joints)
            while (above != no_node && !is_below(scene_, scene_.nodes[joint].parent, above))
                above = scene_.nodes[above].parent;
        std::map<NodeIndex, NodeIndex>& copies = skeletons_[{above, switched}];
        if (copies.empty()) copies[above] = add_switches(above, scene_.nodes[node].name + " skeleton", switched);
        for (NodeIndex& joint : skin.joints) {
            std::vector<NodeIndex> missing;
            for (NodeIndex bone = joint; !copies.contains(bone); bone = scene_.nodes[bone].parent)
                missing.push_back(bone);
            std::ranges::reverse(missing);
            for (const NodeIndex bone : missing) {
                const Node original = scene_.nodes[bone];
                copies[bone] = add_helper(scene_, copies.at(original.parent), original.name, original.local);
                bone_copies_.emplace(bone, copies[bone]);
            }
            joint = copies.at(joint);
        }
        skin.skeleton = no_node;
    }

    void copy_bone_tracks() {
        if (bone_copies_.empty()) return;
        for (Animation& animation : scene_.animations)
            for (const Track& track : std::vector(animation.tracks))
                for (auto [copy, end] = bone_copies_.equal_range(track.node); copy != end; ++copy)
                    if (track.property <= Property::scale)
                        animation.tracks.push_back({copy->second, track.property, track.keys});
    }

    const Lowering& lowering_;
    Scene& scene_;
    std::map<NodeIndex, std::vector<Switch>> switches_;
    std::map<const Keys*, std::shared_ptr<const Keys>> scale_keys_;
    /// By the node above a skeleton and those that switch it: the copy of each bone.
    std::map<std::pair<NodeIndex, std::vector<NodeIndex>>, std::map<NodeIndex, NodeIndex>> skeletons_;
    std::multimap<NodeIndex, NodeIndex> bone_copies_;
};

} // namespace

void switch_by_scale(const Lowering& lowering) {
    ScaleSwitches(lowering).add_all();
}

} // namespace unprefab
