#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// What a Godot track changes. One track of the scene may have several.
struct Target {
    enum class Type { position, rotation, scale, blend_shape, number, color, color_and_alpha, pair, angle, choice };

    Type type = Type::number;
    /// From the player's object.
    std::string path;
    /// Which of each key's numbers is its first.
    size_t column = 0;
    // What takes a key to the space and unit of the Godot node.
    Mat4 matrix{1};
    Quat before{1, 0, 0, 0};
    Quat after{1, 0, 0, 0};
    Vec3 factor{1};
    /// What a key of the type `choice` counts: off and on, or the frames of a sprite.
    std::vector<Variant> choices;
    /// A number that is a channel of a colour.
    bool is_srgb = false;
    /// Of all the above.
    uint64_t hash = 0;

    /// The value of one key of the scene's track, in as many components as the type has.
    Vec4 value_of(const float* key) const;
};

/// Finds the targets of one player's tracks.
class Targets {
public:
    /// `clips` are all that the object plays.
    Targets(Builder& builder, NodeIndex object, std::span<const Animation* const> clips);

    /// Empty for a track that changes nothing in Godot.
    const std::vector<Target>& of(const Track& track) const;
    /// For each target but bones, which know their rest, a track that holds it at its value in the scene.
    const std::vector<Track>& rest_tracks() const { return rest_tracks_; }

private:
    using Key = std::tuple<NodeIndex, Track::Property, const Material*, uint32_t>;

    std::vector<Target> find(const Track& track) const;
    std::vector<Target> transform_targets(const Track& track) const;
    std::vector<Target> flat_targets(const Track& track, const Target& target) const;
    std::vector<Target> sprite_targets(const Track& track) const;
    std::vector<Target> shape_targets(const Track& track) const;
    std::vector<Target> material_targets(const Track& track) const;
    std::vector<Target> viewpoint_targets(const Track& track) const;
    std::string path_to(TreeIndex node, std::string_view property = {}) const;

    Builder& builder_;
    TreeIndex origin_;
    std::span<const Animation* const> clips_;
    std::map<Key, std::vector<Target>> targets_;
    std::vector<Track> rest_tracks_;
};

/// A key that holds the track's property where the scene has it.
std::shared_ptr<const Keys> rest_keys(const Scene& scene, const Track& track);

} // namespace unprefab::godot
