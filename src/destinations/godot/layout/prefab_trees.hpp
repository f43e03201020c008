#pragma once

#include "destinations/godot/project.hpp"
#include "scene/scene.hpp"

namespace unprefab::godot {

/// The trees of the prefabs that a scene holds instances of.
class PrefabTrees {
public:
    struct Prefab {
        /// Nothing if the prefab is no output of this run.
        std::optional<size_t> output;
        /// Null if it could not be converted, or holds the scene's own prefab in turn.
        std::shared_ptr<const Tree> tree;
    };

    PrefabTrees(Project& project, const Root& root, const Scene& scene);

    const Prefab& of(const PrefabInstance& instance) const { return prefabs_[instance.prefab]; }
    /// The class of a GameObject's node in the outermost prefab around it; empty if there is none.
    std::string_view class_of(ObjectNumber object) const { return object < classes_.size() ? classes_[object] : ""; }

private:
    void note_classes(const PrefabInstance& instance, const Tree& tree);

    /// For each of the scene's prefabs.
    std::vector<Prefab> prefabs_;
    std::vector<std::string_view> classes_;
};

} // namespace unprefab::godot
