#include "destinations/godot/project.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "destinations/godot/text/resource_text.hpp"
#include "destinations/godot/tree_builder.hpp"
#include "storage/platform.hpp"

namespace unprefab::godot {
namespace {

std::string path_in_project(const OutputFolder& output) {
    const std::string whole = real_path(output.path());
    for (std::string_view folder = whole; !folder.empty(); folder = folder_of(folder))
        if (OutputFolder(std::string(folder)).has("project.godot"))
            return folder.size() == whole.size() ? "" : whole.substr(folder.size() + 1) + '/';
    return "";
}

void write_or_fail(const OutputFolder& folder, const std::string& path, std::initializer_list<ByteSpan> parts) {
    try {
        folder.write(path, std::span(parts.begin(), parts.size()));
    } catch (const Error& error) {
        throw OutputFailure(error);
    }
}

} // namespace

Project::Project(LinkedRun linked)
    : run(std::move(linked)), context(run.context), prefix_(path_in_project(run.folder)) {
    for (size_t output = 0; output < run.outputs.size(); ++output)
        outputs_.emplace(run.outputs[output].root.key, output);
}

std::optional<size_t> Project::output_of(ObjectKey root) const {
    const auto found = outputs_.find(root);
    return found == outputs_.end() ? std::nullopt : std::optional(found->second);
}

std::shared_ptr<const Tree> Project::tree_of(size_t output) {
    const Root& root = run.outputs[output].root;
    const auto build = [&] {
        Scene scene = run.scene_of(output);
        return std::make_shared<const Tree>(build_tree(*this, root, scene));
    };
    return can_be_instanced(root) ? trees_.get(output, build) : build();
}

ResourcePtr Project::scene_resource(size_t output) const {
    const std::string& file = run.outputs[output].file;
    return external_resource("PackedScene", file, uid_of(file));
}

ResourcePtr Project::save(const std::string& wanted, std::string type, const Properties& properties) {
    const std::string path = write_once(
        wanted, [&](const std::string& file) { return resource_heading(type, uid_of(file)); },
        resource_body(properties, wanted));
    return external_resource(std::move(type), path, uid_of(path));
}

ResourcePtr Project::save_text(const std::string& wanted, std::string type, std::string_view text) {
    return external_resource(std::move(type), write_once(wanted, [](const std::string&) { return ""; }, text), "");
}

std::string Project::write_once(const std::string& wanted,
                                const std::function<std::string(const std::string&)>& heading_for,
                                std::string_view body) {
    const std::string claimed = context.claim_path(wanted, as_bytes(body));
    return written_.get(claimed, [&] {
        std::string path = run.free_name(claimed);
        write_or_fail(run.folder, path, {as_bytes(heading_for(path)), as_bytes(body)});
        return path;
    });
}

void Project::offer(const std::string& path, std::string_view text) const {
    // No output depends on it, so Godot's changes to it must not make one stale.
    const trace::Scope untraced(nullptr);
    if (!run.unguarded_folder.has(path)) write_or_fail(run.unguarded_folder, path, {as_bytes(text)});
}

std::string Project::uid_of(std::string_view file) const {
    return uid_text(hash64(as_bytes(resource_path(file))));
}

} // namespace unprefab::godot
