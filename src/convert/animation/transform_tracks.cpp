#include "assets/model/model.hpp"
#include "assets/model/model_hierarchy.hpp"
#include "convert/animation/tracks.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Property = Track::Property;

template <class Vector>
void append(std::vector<float>& values, const Vector& vector) {
    for (int i = 0; i < Vector::length(); ++i) values.push_back(vector[i]);
}

/// Empty if none has keys. The rest value counts among the constants only where it shows.
template <class Vector>
Sampling sampling_of(Property property, std::span<const Curve> curves, const Vector& rest) {
    Sampling sampling{property};
    for (const Curve& curve : curves)
        if (!curve.empty()) sampling.curves.push_back(&curve);
    if (sampling.curves.size() < curves.size()) append(sampling.constants, rest);
    return sampling;
}

class TransformTracks {
public:
    TransformTracks(SceneBuilder& builder, const Player& player, const Clip& clip)
        : builder_(builder), player_(player), clip_(clip) {
        for (const TransformCurves& curves : clip.transforms)
            if (const ObjectIndex object = player.find(curves.path); object != no_object)
                bound_.emplace_back(object, &curves);
        move_root_curves_to_armature();
        std::ranges::sort(bound_);
    }

    std::vector<Track> make() {
        for (const auto& [object, curves] : bound_) {
            if (!builder_.scene.nodes[object].is_written) continue;
            Transform rest = builder_.mirror(builder_.scene.nodes[object].local);
            // With root motion an object sets out from where it stands, not from where the clip starts.
            const bool is_relative = object == player_.object && player_.applies_root_motion;
            if (is_relative && builder_.context.settings.root_motion_from_origin) rest = {.scale = rest.scale};
            add_position(object, *curves, rest, is_relative);
            add_rotation(object, *curves, rest, is_relative);
            add(object, sampling_of(Property::scale, curves->scale, rest.scale),
                [&, curves = curves](float time, auto& values) { append(values, curves->scale_at(time, rest.scale)); });
        }
        return std::move(tracks_);
    }

private:
    /// In a file of takes with no mesh, the lone armature becomes the root. The character has it further down, where
    /// the take's other paths start, and the root's curves belong there.
    void move_root_curves_to_armature() {
        if (!clip_.model || clip_.model->hierarchy().nodes[0].source == no_index) return;
        const auto root =
            std::ranges::find_if(bound_, [](const Binding& binding) { return binding.second->path.text.empty(); });
        const auto top_bone = std::ranges::find_if(bound_, [&](const Binding& binding) {
            return binding.first != player_.object &&
                   binding.second->path.text == builder_.hierarchy[binding.first].name;
        });
        if (root == bound_.end() || top_bone == bound_.end()) return;
        const ObjectIndex armature = builder_.hierarchy[top_bone->first].parent;
        if (std::ranges::count(bound_, armature, &Binding::first) == 0) root->first = armature;
    }

    void add(ObjectIndex object, const Sampling& sampling, const Evaluate& evaluate) {
        if (!sampling.curves.empty())
            tracks_.push_back({object, sampling.property, sample_keys(builder_.context, clip_, sampling, evaluate)});
    }

    static Quat turn_to_rest(const TransformCurves& curves, const Transform& rest) {
        return rest.rotation * glm::conjugate(curves.rotation_at(0, Quat(1, 0, 0, 0)));
    }

    /// The animated object, or a bone that carries most of what the clip moves.
    bool carries_all(ObjectIndex object) const {
        const auto index_of_binding = [&](ObjectIndex index) {
            return std::ranges::lower_bound(bound_, index, {}, &Binding::first) - bound_.begin();
        };
        const ptrdiff_t carried = index_of_binding(builder_.hierarchy[object].subtree_end) - index_of_binding(object);
        return object == player_.object || (carried > 1 && 2 * carried > std::ssize(bound_));
    }

    /// What --root-motion drop leaves of a move in the space `parent`: its height, if it ends somewhere else.
    Mat3 kept_share(ObjectIndex object, const Mat3& parent, Vec3 travel) const {
        constexpr float least_travel = 1e-3F;
        const Vec3 in_world = parent * travel;
        if (builder_.context.settings.keep_root_motion || !(std::hypot(in_world.x, in_world.z) > least_travel) ||
            !std::isnormal(glm::determinant(parent)) || !carries_all(object))
            return Mat3(1);
        return glm::inverse(parent) * Mat3(Vec3(0), Vec3(0, 1, 0), Vec3(0)) * parent;
    }

    void add_position(ObjectIndex object, const TransformCurves& curves, const Transform& rest, bool is_relative) {
        const ObjectIndex above = builder_.hierarchy[object].parent;
        const Mat3 parent = above == no_object ? Mat3(1) : Mat3(builder_.world(above));
        const Vec3 start = curves.position_at(0, rest.position);
        const Vec3 origin = is_relative ? rest.position : start;
        const Quat turn = is_relative ? turn_to_rest(curves, rest) : Quat(1, 0, 0, 0);
        const Mat3 share =
            kept_share(object, parent, turn * (curves.position_at(clip_.duration, rest.position) - start));
        const bool is_plain = !is_relative && share == Mat3(1);

        Sampling sampling = sampling_of(Property::position, curves.position, rest.position);
        // Rounded up to a power of four, so that characters of about one size share their keys.
        const float size = std::max({glm::length(parent[0]), glm::length(parent[1]), glm::length(parent[2])});
        sampling.scale = std::exp2(2 * std::ceil(std::log2(size) / 2 - 1e-3F));
        if (!is_plain) {
            for (const Vec3 part : {origin, share[0], share[1], share[2]}) append(sampling.constants, part);
            append(sampling.constants, turn);
        }
        add(object, sampling, [&](float time, auto& values) {
            const Vec3 position = curves.position_at(time, rest.position);
            append(values, builder_.mirror(is_plain ? position : origin + share * (turn * (position - start))));
        });
    }

    void add_rotation(ObjectIndex object, const TransformCurves& curves, const Transform& rest, bool is_relative) {
        Sampling sampling = sampling_of(Property::rotation, curves.rotation, rest.rotation);
        if (sampling.curves.empty()) {
            sampling = sampling_of(Property::rotation, curves.euler, rest.rotation);
            sampling.is_euler = true;
        }
        const Quat turn = is_relative ? turn_to_rest(curves, rest) : Quat(1, 0, 0, 0);
        append(sampling.constants, turn);
        add(object, sampling, [&](float time, auto& values) {
            const Quat rotation = builder_.mirror(turn * curves.rotation_at(time, rest.rotation));
            values.insert(values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
        });
    }

    using Binding = std::pair<ObjectIndex, const TransformCurves*>;

    SceneBuilder& builder_;
    const Player& player_;
    const Clip& clip_;
    std::vector<Binding> bound_;
    std::vector<Track> tracks_;
};

} // namespace

std::vector<Track> transform_tracks(SceneBuilder& builder, const Player& player, const Clip& clip) {
    return TransformTracks(builder, player, clip).make();
}

} // namespace unprefab
