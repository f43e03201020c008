#include "assets/model/model.hpp"

#include "assets/library.hpp"
#include "assets/model/clips.hpp"
#include "assets/model/game_objects.hpp"
#include "assets/model/mesh_builder.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

void report_losses(const ImportContext& context) {
    Report& report = context.library.report();
    for (const ufbx_node* node : context.scene.nodes) {
        const Subject subject{context.asset.source, text_of(node->name)};
        if (node->mesh && context.outline.places[node->typed_id] == no_place)
            report.inform(Code::not_drawn, subject, "the mesh is not connected to the model's scene");
        if (node->attrib_type == UFBX_ELEMENT_NURBS_SURFACE || node->attrib_type == UFBX_ELEMENT_NURBS_TRIM_SURFACE)
            report.warn(Code::unsupported, subject, "a NURBS surface is left out; export it as polygons");
        if (node->mesh && node->mesh->skin_deformers.count > 1)
            report.warn(Code::approximated, subject, "a mesh has several skins, and only its first is kept");
        if (!node->mesh || !context.settings.import_blend_shapes) continue;
        if (std::ranges::any_of(blend_channels_of(*node->mesh),
                                [](auto* channel) { return channel->keyframes.count > 1; }))
            report.warn(Code::approximated, subject, "a blend shape has several frames, and only its last is kept");
    }
}

} // namespace

struct Model::State {
    const Library& library;
    const Asset& asset;
    ImportSettings settings;
    ModelOutline outline;
    std::vector<ModelClip> clips;
    ObjectList objects;
    std::vector<Id> ids;
    std::map<int64_t, size_t> mesh_places;

    /// The parsed file is several times the size of its meshes, so it is kept only until each has been asked for.
    std::mutex mutex;
    ModelScene scene;
    std::set<size_t> unbuilt;

    ModelScene scene_for(size_t mesh) {
        const std::scoped_lock lock(mutex);
        if (!scene) {
            scene = load_model_scene(library, asset, {.geometry = true});
            for (const auto& [id, place] : mesh_places) unbuilt.insert(place);
        }
        unbuilt.erase(mesh);
        return unbuilt.empty() ? std::exchange(scene, {}) : scene;
    }

    void add_named(int64_t id, ClassId class_id, std::string_view name) {
        objects.add(id, class_id, objects.arena.map({{"m_Name", objects.arena.string(name)}}));
    }

    void import() {
        const std::string stem(stem_of(asset.source));
        scene = load_model_scene(library, asset,
                                 {.geometry = true, .animation = settings.import_animation, .is_first_load = true});
        outline = ModelOutline::of(*scene, settings, stem);
        clips = clips_of(*scene, settings, stem);

        FileIds file_ids(settings, library.id_tables());
        file_ids.fixed(prefab_id, ClassId::prefab_instance, stem);
        ModelAssetIds assets;
        if (settings.avatar == AvatarSetup::create)
            assets.avatar = file_ids.fixed(avatar_id, ClassId::avatar, stem + "Avatar");
        for (const MeshSource& mesh : outline.meshes)
            assets.meshes.push_back(file_ids.of_asset(ClassId::mesh, mesh.name));
        for (ModelClip& clip : clips) {
            clip.id = file_ids.of_clip(clip.settings ? clip.name : clip.take, clip.take,
                                       clip.settings["internalID"].integer());
            assets.clips.push_back(clip.id);
        }

        const ImportContext context{library, asset, settings, *scene, outline, file_ids, objects};
        add_game_objects(context, assets);
        for (size_t place = 0; place < outline.meshes.size(); ++place) {
            add_named(assets.meshes[place], ClassId::mesh, outline.meshes[place].name);
            mesh_places.emplace(assets.meshes[place], place);
            unbuilt.insert(place);
        }
        for (const ModelClip& clip : clips) add_named(clip.id, ClassId::animation_clip, clip.name);
        if (assets.avatar != 0) add_named(assets.avatar, ClassId::avatar, stem + "Avatar");
        report_losses(context);
        ids = file_ids.take();
        if (unbuilt.empty()) scene = {};
    }
};

Model::Model(const Library& library, const Asset& asset)
    : state_(new State{.library = library, .asset = asset, .settings = ImportSettings::of(library.importer(asset))}) {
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
        const auto found = state_->mesh_places.find(id);
        if (found == state_->mesh_places.end())
            fail(Code::unresolved_object, "the model has no mesh with fileID {}", id);
        const ModelScene scene = state_->scene_for(found->second);
        const ModelOutline& outline = state_->outline;
        return std::make_shared<const MeshData>(
            build_model_mesh(*scene, state_->settings, outline, outline.meshes[found->second]));
    });
}

std::span<const Model::Id> Model::ids() const {
    return state_->ids;
}

const ImportSettings& Model::settings() const {
    return state_->settings;
}

const ModelOutline& Model::outline() const {
    return state_->outline;
}

std::span<const ModelClip> Model::clips() const {
    return state_->clips;
}

} // namespace unprefab
