#include "destinations/godot/resources/references.hpp"

#include "assets/library.hpp"
#include "base/text.hpp"
#include "convert/material/material.hpp"
#include "convert/side_files.hpp"
#include "convert/source_paths.hpp"
#include "destinations/godot/resources/imports.hpp"
#include "destinations/godot/resources/materials.hpp"

#include <set>

namespace unprefab::godot {
namespace {

struct NamedRoots : OnceMap<const Asset*, std::vector<Root>> {};
struct CircularPrefabs : OnceMap<const Asset*, bool> {};

bool leads_back_to_itself(Context& context, const Asset& prefab) {
    return context.cache<CircularPrefabs>().get(&prefab, [&] {
        std::set<const Asset*> reached;
        for (std::vector<const Asset*> pending{&prefab}; !pending.empty() && !reached.contains(&prefab);) {
            const Asset* asset = pending.back();
            pending.pop_back();
            for (const Root& root :
                 context.cache<NamedRoots>().get(asset, [&] { return roots_named_by(context.library, *asset); }))
                if (root.kind == RootKind::prefab && reached.insert(root.key.asset).second)
                    pending.push_back(root.key.asset);
        }
        return reached.contains(&prefab);
    });
}

/// A project's files are not opened for their class, but Unity gives the main object of each class a fixed id.
bool is_of_class(ObjectKey key, FieldView reference, ClassId class_id) {
    constexpr int64_t ids_per_class = 100'000;
    return reference["type"] ? reference["type"].text() == class_name(class_id)
                             : key.id == ids_per_class * static_cast<int64_t>(class_id);
}

std::optional<size_t> prefab_output(const Project& project, ObjectKey key) {
    const std::optional<size_t> output = project.output_of(key.asset->is_built ? key : ObjectKey{key.asset});
    if (!output) return std::nullopt;
    const Root& root = project.run.outputs[*output].root;
    if (root.kind != RootKind::model || key.asset->is_built)
        return root.kind == RootKind::scene ? std::nullopt : output;
    // A model also holds meshes and clips.
    std::optional<ClassId> class_id;
    Report().attempt(Level::info, {}, [&] { class_id = project.context.library.class_of(key); });
    return class_id == ClassId::game_object || class_id == ClassId::transform ? output : std::nullopt;
}

} // namespace

std::optional<ObjectKey> key_of_reference(const Library& library, FieldView reference, const Asset& near) {
    const bool is_built = static_cast<bool>(reference["serialized_file"]);
    const std::optional<int64_t> id = parse_integer(reference[is_built ? "path_id" : "file_id"].text());
    const Asset* asset = id ? library.find(reference[is_built ? "serialized_file" : "source"].text(), &near) : nullptr;
    return asset ? std::optional(ObjectKey{asset, *id}) : std::nullopt;
}

std::string scriptable_object_path(Project& project, ObjectKey key, FieldView reference) {
    constexpr int64_t main_object = 11'400'000;
    const std::string path = path_after_source(project.context, key, reference["name"].text(), "data");
    return key.asset->is_built || key.id == main_object
               ? path + ".data.tres"
               : fmt::format("{}-{:x}.data.tres", path, static_cast<uint64_t>(key.id));
}

std::optional<Variant> asset_value(Project& project, ObjectKey key, FieldView reference, PrefabsAs prefabs) {
    Context& context = project.context;
    if (const std::optional<size_t> output = prefab_output(project, key)) {
        if (prefabs == PrefabsAs::scenes && !key.asset->is_built && !leads_back_to_itself(context, *key.asset))
            return project.scene_resource(*output);
        return Variant::string(project.resource_path(project.run.outputs[*output].file));
    }
    ResourcePtr resource;
    // The picture does not depend on it, so it is no warning.
    context.report.attempt(Level::info, {key.asset->source}, [&] {
        if (is_of_class(key, reference, ClassId::material))
            resource = material_resource(project, convert_material(context, key));
        if (is_of_class(key, reference, ClassId::texture_2d))
            resource = imported_image(project, attach_texture(context, key), ImageUse::color);
        if (is_of_class(key, reference, ClassId::audio_clip))
            resource = imported_sound(project, attach_sound(context, key));
    });
    return resource ? std::optional<Variant>(resource) : std::nullopt;
}

} // namespace unprefab::godot
