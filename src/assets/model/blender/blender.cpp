#include "assets/model/blender/blender.hpp"

#include "assets/model/blender/export.hpp"
#include "assets/model/import_settings.hpp"
#include "assets/model/ufbx/readers.hpp"
#include "base/report.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cctype>

namespace unprefab {
namespace {

/// Plays takes that come from several files with the same nodes.
class GatheredTakes final : public ImportedAnimation {
public:
    struct Take {
        std::shared_ptr<const ImportedAnimation> file;
        uint32_t index = 0;
        /// The file's time at our time 0.
        double start = 0;
    };

    explicit GatheredTakes(std::vector<Take> takes) : takes_(std::move(takes)) {}

    Keys keys(uint32_t take) const override {
        Keys keys = takes_[take].file->keys(takes_[take].index);
        for (auto* targets : {&keys.nodes, &keys.blend_shapes})
            for (auto& [id, target] : *targets)
                for (std::vector<ImportedKeys::Key>& curve : target.curves)
                    for (ImportedKeys::Key& key : curve) key.time -= takes_[take].start;
        return keys;
    }
    ImportedTransform transform(uint32_t take, uint32_t node, double seconds) const override {
        return takes_[take].file->transform(takes_[take].index, node, seconds + takes_[take].start);
    }
    bool is_visible(uint32_t take, uint32_t node, double seconds) const override {
        return takes_[take].file->is_visible(takes_[take].index, node, seconds + takes_[take].start);
    }
    double blend_weight(uint32_t take, uint32_t blend_shape_id, double seconds) const override {
        return takes_[take].file->blend_weight(takes_[take].index, blend_shape_id, seconds + takes_[take].start);
    }

private:
    std::vector<Take> takes_;
};

/// The old exporter wrote "Cube.001" as "Cube_001".
std::string old_exporter_name(std::string name) {
    for (char& letter : name)
        if (const auto code = static_cast<unsigned char>(letter); code < 0x80 && !std::isalnum(code) && letter != '-')
            letter = '_';
    return name;
}

/// The old exporter wrote the timeline as "Default Take", with frame 1 at time 0, and then each action.
void add_old_exporter_takes(const ModelRequest& request, const Bytes& actions_file, ImportedScene& scene) {
    std::vector<GatheredTakes::Take> sources;
    if (!scene.takes.empty()) {
        const double frame = scene.frames_per_second > 0 ? 1 / scene.frames_per_second : 0;
        scene.takes = {{"Default Take", scene.takes[0].begin - frame, scene.takes[0].end - frame}};
        sources.push_back({scene.animation, 0, frame});
    }
    if (!actions_file.empty()) {
        Report already_reported;
        const ImportedScene actions = read_fbx_bytes(
            {request.library, request.asset, already_reported, request.wants_geometry, true}, actions_file);
        if (!std::ranges::equal(actions.nodes, scene.nodes, {}, &ImportedNode::name, &ImportedNode::name))
            fail(Code::read_failed, "Blender exported other objects with the actions than without; export it as FBX");
        for (uint32_t index = 0; index < actions.takes.size(); ++index) {
            ImportedTake take = actions.takes[index];
            // Today's exporter leads the action's name with an object's, and writes it for each object that it fits.
            take.name = old_exporter_name(take.name.substr(take.name.rfind('|') + 1));
            if (std::ranges::count(scene.takes, take.name, &ImportedTake::name) != 0) continue;
            scene.takes.push_back(std::move(take));
            sources.push_back({actions.animation, index});
        }
    }
    scene.animation = std::make_shared<GatheredTakes>(std::move(sources));
}

void imitate_old_exporter(const ModelRequest& request, const BlenderExport& exported, ImportedScene& scene) {
    if (request.wants_animation) add_old_exporter_takes(request, exported.actions, scene);
    for (ImportedNode& node : scene.nodes) node.name = old_exporter_name(node.name);
    for (ImportedMaterial& material : scene.materials) material.name = old_exporter_name(material.name);
}

} // namespace

bool is_blend(ByteSpan head, std::string_view file_name) {
    // Blender can compress a file with gzip or Zstandard.
    const std::string_view text = as_text(head);
    return extension_of(file_name) == ".blend" &&
           (text.starts_with("BLENDER") || text.starts_with("\x1F\x8B") || text.starts_with("\x28\xB5\x2F\xFD"));
}

std::string lack_of_blender(const Library& library) {
    return library.blender().empty() ? "are read through Blender; name that program with --blender" : "";
}

ImportedScene read_blend(const ModelRequest& request) {
    constexpr std::string_view missing_library = "missing-library ";
    const bool has_old_meta = !ImportSettings::of(request.library.importer(request.asset)).hashes_paths;
    const BlenderExport exported =
        export_with_blender(request.library, request.library.contents(request.asset), has_old_meta);
    ImportedScene scene = read_fbx_bytes(request, exported.scene);
    const Subject subject{request.asset.source};
    for (const std::string_view note : split(exported.notes.text(), '\n')) {
        if (note == "old-exporter") imitate_old_exporter(request, exported, scene);
        if (note == "old-textures")
            request.report.warn(Code::approximated, subject,
                                "it was saved before Blender 2.80, which drops the texture slots of older materials, "
                                "so one that Unity named after its texture is not found; remap it in Unity");
        if (note.starts_with(missing_library))
            request.report.warn(Code::unsupported, subject,
                                fmt::format("what it links from \"{}\" is left out; make that local in Blender",
                                            note.substr(missing_library.size())));
    }
    return scene;
}

} // namespace unprefab
