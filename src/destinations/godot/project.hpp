#pragma once

#include "base/once.hpp"
#include "destinations/godot/tree.hpp"
#include "destinations/linked_run.hpp"

#include <map>

namespace unprefab::godot {

/// The output folder as a Godot project, or as a part of one: its scenes, and the files that they share. Any thread may
/// use it. What writes throws OutputFailure.
class Project {
public:
    explicit Project(LinkedRun linked);

    const LinkedRun run;
    Context& context;

    /// The output that is made of a prefab, a model or a scene.
    std::optional<size_t> output_of(ObjectKey root) const;
    /// That of a prefab or model is made once for a run. Throws Error.
    std::shared_ptr<const Tree> tree_of(size_t output);
    /// The PackedScene.
    ResourcePtr scene_resource(size_t output) const;

    /// Writes a .tres, once however often it is given. It gets another path if `wanted` is taken.
    ResourcePtr save(const std::string& wanted, std::string type, const Properties& properties);
    /// The same for a script or shader.
    ResourcePtr save_text(const std::string& wanted, std::string type, std::string_view text);
    /// Writes a file that Godot rewrites as it likes, unless it is there.
    void offer(const std::string& path, std::string_view text) const;

    /// Whether a project.godot lies above the output folder.
    bool is_in_other_project() const { return !prefix_.empty(); }
    std::string resource_path(std::string_view file) const { return "res://" + prefix_ + std::string(file); }
    /// It follows from the path alone, so every run gives the same.
    std::string uid_of(std::string_view file) const;

private:
    /// `heading_for` is given the path that the file gets.
    std::string write_once(const std::string& wanted, const std::function<std::string(const std::string&)>& heading_for,
                           std::string_view body);

    /// From the top of the project to the output folder, with a slash at its end.
    std::string prefix_;
    std::map<ObjectKey, size_t> outputs_;
    OnceMap<size_t, std::shared_ptr<const Tree>> trees_;
    OnceMap<std::string, std::string> written_;
};

} // namespace unprefab::godot
