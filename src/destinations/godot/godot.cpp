#include "destinations/godot/godot.hpp"

#include "destinations/godot/nodes/terrain.hpp"
#include "destinations/godot/project.hpp"
#include "destinations/godot/project_file.hpp"
#include "destinations/godot/text/scene_text.hpp"

namespace unprefab {
namespace {

class GodotWriter : public LinkedWriter {
public:
    explicit GodotWriter(LinkedRun run) : project_(std::move(run)) {}

    SideProducts write(size_t output) override {
        const std::shared_ptr<const godot::Tree> tree = project_.tree_of(output);
        const std::string& file = project_.run.outputs[output].file;
        project_.run.folder.write(file, as_bytes(godot::scene_text(*tree, file, project_.uid_of(file))));
        return tree->side_products;
    }

    void finish() override { godot::write_project_file(project_); }

private:
    godot::Project project_;
};

} // namespace

void godot_settings(const ConvertOptions& options, ConvertSettings& settings) {
    settings.embed_images = false;
    settings.keep_inactive = true;
    settings.all_lods = options.lod != ConvertOptions::Lod::first;
    settings.instancing = true;
    settings.renderer_nodes = true;
    settings.disabled_colliders = true;
    settings.root_motion_from_origin = true;
    settings.files_follow_sources = true;
    settings.native_shading = true;
    settings.native_drawings = true;
    settings.most_blended_layers = godot::most_terrain_layers;
}

std::unique_ptr<LinkedWriter> godot_writer(LinkedRun run) {
    return std::make_unique<GodotWriter>(std::move(run));
}

} // namespace unprefab
