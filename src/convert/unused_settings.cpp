#include "convert/unused_settings.hpp"

#include "assets/field_table.hpp"
#include "base/once.hpp"
#include "convert/project_settings.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace unprefab {
namespace {

struct CheckedSettings {
    OnceMap<ObjectKey, bool> materials;
    OnceMap<const Asset*, bool> importers;
    OnceMap<ObjectKey, bool> project_settings;
};

/// An option that leaves a class out has said all there is to say about its settings.
bool is_left_out_by_options(std::string_view name, const ConvertSettings& settings) {
    const bool is_physics = name.ends_with("Collider") || name == "Rigidbody" || name == "CharacterController";
    return (is_physics && !settings.colliders) || (name.starts_with("Animat") && !settings.animations);
}

class ComponentChecker {
public:
    explicit ComponentChecker(const SceneBuilder& builder) : builder_(builder) {}

    void check(const Component& component) {
        const std::span<const UnusedField> rows = rows_of(component.class_id);
        if (rows.empty() || !peek(component.fields, "m_Enabled").flag(true)) return;
        for (const UnusedField* unused : unusual_fields(rows, component.fields))
            builder_.report(*unused->level, Code::not_converted, component.owner, message_of(*unused));
    }

private:
    std::span<const UnusedField> rows_of(ClassId class_id) {
        const auto [entry, is_new] = rows_.try_emplace(class_id);
        if (is_new)
            if (const std::string name = class_name(class_id); !is_left_out_by_options(name, builder_.context.settings))
                entry->second = reported_fields(name);
        return entry->second;
    }

    const SceneBuilder& builder_;
    std::map<ClassId, std::span<const UnusedField>> rows_;
};

void check_project_file(const SceneBuilder& builder, ClassId class_id, std::string_view file_name) {
    Context& context = builder.context;
    const Object settings = settings_object(context.library, builder.hierarchy.asset(), class_id, file_name);
    if (!settings.fields) return;
    context.cache<CheckedSettings>().project_settings.get(settings.key, [&] {
        report_unused_fields(context.report, settings);
        return true;
    });
}

/// A project's settings get their lines only once an output holds something that they act on.
void check_project(const SceneBuilder& builder) {
    constexpr ClassId time_manager{5};
    constexpr ClassId audio_manager{11};
    constexpr ClassId graphics_settings{30};
    constexpr ClassId physics_manager{55};
    const Scene& scene = builder.scene;
    if (!scene.bodies.empty()) {
        check_project_file(builder, physics_manager, "DynamicsManager.asset");
        check_project_file(builder, time_manager, "TimeManager.asset");
    }
    if (!scene.audio_sources.empty()) check_project_file(builder, audio_manager, "AudioManager.asset");
    if (!scene.sprites.empty() || !scene.tilemaps.empty())
        check_project_file(builder, graphics_settings, "GraphicsSettings.asset");
}

} // namespace

void report_unused_import_settings(Context& context, const Asset* asset) {
    if (!asset || !asset->meta) return;
    context.cache<CheckedSettings>().importers.get(asset, [&] {
        const Value importer = context.library.importer(*asset);
        report_unused_fields(context.report, {asset->source}, importer.key(), importer);
        return true;
    });
}

void report_unused_settings(const SceneBuilder& builder) {
    ComponentChecker checker(builder);
    for (const GameObject& object : builder.hierarchy.objects())
        for (const Component& component : object.components)
            if (builder.is_converted(component.owner)) checker.check(component);

    std::set<const Asset*> sources;
    for (const Mesh& mesh : builder.scene.meshes) sources.insert(mesh.source.asset);
    for (const Animation& animation : builder.scene.animations) sources.insert(animation.source.asset);
    for (const Asset* asset : sources) report_unused_import_settings(builder.context, asset);
    check_project(builder);
}

void report_unused_material_settings(Context& context, ObjectKey material) {
    if (!material.asset->data || material.asset->is_built) return;
    context.cache<CheckedSettings>().materials.get(material, [&] {
        return Report().attempt(Level::info, {}, [&] {
            const Object object = context.library.read(material);
            for (const auto& entry : object.fields["m_SavedProperties"]["m_TexEnvs"].entries())
                Report().attempt(Level::info, {}, [&] {
                    if (const auto texture = context.library.resolve(*material.asset, entry.second["m_Texture"]))
                        report_unused_import_settings(context, texture->asset);
                });
        });
    });
}

} // namespace unprefab
