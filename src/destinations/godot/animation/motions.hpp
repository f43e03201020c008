#pragma once

#include "base/state_machines.hpp"
#include "destinations/godot/animation/routes.hpp"
#include "destinations/godot/text/variant.hpp"

namespace unprefab::godot {

/// Every library has this clip, for a state that plays none.
constexpr std::string_view empty_clip_name = "Empty";

/// One of a controller's clips, as a player's library has it.
struct LibraryClip {
    std::string name{empty_clip_name};
    StateTiming timing;
};

/// Builds an AnimationNodeBlendTree from left to right.
class BlendTree {
public:
    /// `inputs` name earlier nodes.
    void add(const std::string& name, ResourcePtr node, const std::vector<std::string>& inputs = {});
    /// The last node gives the output.
    ResourcePtr finish(std::string_view resource_name);

private:
    Properties properties_;
    std::vector<Variant> connections_;
    std::string last_;
    size_t count_ = 0;
};

/// Turns the motions of a controller's states into Godot's animation nodes.
class Motions {
public:
    Motions(const StateMachines& controller, std::span<const LibraryClip> clips)
        : controller_(controller), clips_(clips) {}

    /// What the AnimationTree must set for these nodes.
    Properties parameters;
    /// For a property of the AnimationTree, the parameters that drive it.
    std::vector<std::pair<std::string, Variant>> bindings;
    std::set<std::string> losses;

    /// `path` is the state's among the tree's parameters.
    ResourcePtr state_node(const StateMachines::State& state, const std::string& path, bool is_additive);
    StateTiming timing_of(const StateMachines::Motion& motion, float speed) const;
    bool has_parameter(std::string_view name) const;

private:
    ResourcePtr motion_node(const StateMachines::Motion& motion, const std::string& path, float speed);
    ResourcePtr clip_node(const LibraryClip& clip, const std::string& path, float speed);
    ResourcePtr blend_space(const StateMachines::Motion& motion, const std::string& path, float speed);
    ResourcePtr direct_blend(const StateMachines::Motion& motion, const std::string& path, float speed);
    void bind(const std::string& property, std::span<const std::string> names);

    const StateMachines& controller_;
    std::span<const LibraryClip> clips_;
    bool is_additive_ = false;
};

/// A file holds equal resources once, so a name keeps apart the nodes that a user may want to edit apart.
ResourcePtr animation_node(std::string type, std::string_view name, Properties properties = {});

} // namespace unprefab::godot
