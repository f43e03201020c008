#include "assets/model/model.hpp"

#include "assets/library.hpp"
#include "assets/model/clips.hpp"
#include "assets/model/game_objects.hpp"
#include "assets/model/mesh_builder.hpp"
#include "base/text.hpp"

#include "assets/model/gltf/gltf.hpp"
#include "assets/model/scripted_rig.hpp"

#include <algorithm>

namespace unprefab {
namespace {

ImportSettings settings_for(const Library& library, const Asset& asset) {
    const Value importer = library.importer(asset);
    return is_gltf_name(asset.source) ? gltf_import_settings(importer) : ImportSettings::of(importer);
}

void report_losses(const ImportContext& context) {
    Report& report = context.library.report();

    for (size_t index = 0; index < context.scene.nodes.size(); ++index) {
        const ImportedNode& node = context.scene.nodes[index];
        if (node.mesh == no_index) continue;
        const Subject subject{context.asset.source, node.name};
        if (context.hierarchy.node_of_source[index] == no_index)
            report.inform(Code::not_drawn, subject, "the mesh is not connected to the model's scene");
    }
}

} // namespace

struct Model::State {
    const Library& library;
    const Asset& asset;
    ImportSettings settings;
    ModelHierarchy hierarchy;
    std::vector<ModelClip> clips;
    ObjectList objects;
    std::vector<Id> ids;
    std::map<int64_t, size_t> mesh_indices;

    /// The parsed file is several times the size of its meshes, so it is kept only until each has been asked for.
    std::mutex mutex;
    std::shared_ptr<const ImportedScene> scene;
    std::set<size_t> unbuilt;

    std::shared_ptr<const ImportedScene> scene_for(size_t mesh) {
        const std::scoped_lock lock(mutex);
        if (!scene) {
            Report already_reported;
            scene = std::make_shared<ImportedScene>(read_model_file(
                {.library = library, .asset = asset, .report = already_reported, .wants_geometry = true}));
            for (const auto& [id, index] : mesh_indices) unbuilt.insert(index);
        }
        unbuilt.erase(mesh);
        return unbuilt.empty() ? std::exchange(scene, {}) : scene;
    }

    void add_named(int64_t id, ClassId class_id, std::string_view name) {
        objects.add(id, class_id, objects.arena.map({{"m_Name", objects.arena.string(name)}}));
    }

    void import() {
        const std::string stem(stem_of(asset.source));
        scene = std::make_shared<ImportedScene>(read_model_file({.library = library,
                                                                 .asset = asset,
                                                                 .report = library.report(),
                                                                 .wants_geometry = true,
                                                                 .wants_animation = settings.import_animation}));
        if (scene->scripted) set_scripted_rig(*scene, objects.arena, settings);
        hierarchy = ModelHierarchy::of(*scene, settings, stem);
        clips = clips_of(*scene, settings, stem);

        FileIds file_ids(settings, scene->scripted, library.id_tables());
        file_ids.of_prefab(stem);
        ModelAssetIds assets;
        if (settings.avatar == AvatarSetup::create)
            assets.avatar = file_ids.fixed(avatar_id, ClassId::avatar, stem + "Avatar");
        for (const MeshSource& mesh : hierarchy.meshes) {
            const std::string& identifier = scene->meshes[scene->nodes[mesh.node].mesh].identifier;
            assets.meshes.push_back(file_ids.of_asset(ClassId::mesh, scene->scripted ? identifier : mesh.name));
        }
        for (ModelClip& clip : clips) {
            clip.id = scene->scripted
                          ? file_ids.of_asset(ClassId::animation_clip, scene->takes[clip.take_index].identifier)
                          : file_ids.of_clip(clip.settings ? clip.name : clip.take, clip.take,
                                             clip.settings["internalID"].integer());
            assets.clips.push_back(clip.id);
        }

        const ImportContext context{library, asset, settings, *scene, hierarchy, file_ids, objects};
        add_game_objects(context, assets);
        for (size_t index = 0; index < hierarchy.meshes.size(); ++index) {
            add_named(assets.meshes[index], ClassId::mesh, hierarchy.meshes[index].name);
            mesh_indices.emplace(assets.meshes[index], index);
            unbuilt.insert(index);
        }
        for (const ModelClip& clip : clips) add_named(clip.id, ClassId::animation_clip, clip.name);
        if (assets.avatar != 0) add_named(assets.avatar, ClassId::avatar, stem + "Avatar");
        report_losses(context);
        ids = file_ids.take();
        if (unbuilt.empty()) scene = {};
    }
};

Model::Model(const Library& library, const Asset& asset)
    : state_(new State{.library = library, .asset = asset, .settings = settings_for(library, asset)}) {
    in_file(asset.source, [&] { state_->import(); });
    index_objects();
}

Model::~Model() = default;

std::span<const ObjectInfo> Model::objects() const {
    return state_->objects.infos;
}

Value Model::read(size_t index, Arena& /*arena*/) const {
    return state_->objects.fields[index];
}

std::shared_ptr<const MeshData> Model::mesh(int64_t id) const {
    return in_file(state_->asset.source, [&] {
        const auto found = state_->mesh_indices.find(id);
        if (found == state_->mesh_indices.end())
            fail(Code::unresolved_object, "the model has no mesh with fileID {}", id);
        const std::shared_ptr<const ImportedScene> scene = state_->scene_for(found->second);
        const ModelHierarchy& hierarchy = state_->hierarchy;
        return std::make_shared<const MeshData>(
            build_model_mesh(*scene, state_->settings, hierarchy, hierarchy.meshes[found->second]));
    });
}

std::span<const Model::Id> Model::ids() const {
    return state_->ids;
}

const ImportSettings& Model::settings() const {
    return state_->settings;
}

const ModelHierarchy& Model::hierarchy() const {
    return state_->hierarchy;
}

std::span<const ModelClip> Model::clips() const {
    return state_->clips;
}

} // namespace unprefab
