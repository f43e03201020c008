#include "convert/project_settings.hpp"

#include "base/once.hpp"

#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr ClassId graphics_settings{30};
constexpr ClassId time_manager{5};
constexpr ClassId quality_settings{47};
constexpr ClassId physics_manager{55};
constexpr ClassId tag_manager{78};
constexpr ClassId build_settings_class{141};
/// The version of Unity 2018.2's PlayerSettings.
constexpr int64_t last_always_clamped = 15;

struct Projects : OnceMap<std::pair<const Volume*, const Asset*>, ProjectSettings> {};
struct Games : OnceMap<std::pair<const Volume*, const Asset*>, GameSettings> {};

const Asset* player_settings_file(const Library& library, const Asset& near) {
    if (!near.is_built) return nullptr;
    const Asset* file = library.find("globalgamemanagers", &near);
    return file ? file : library.find("mainData", &near);
}

/// Empty for settings that are absent, or whose layout in this version is not known.
Object built_settings(const Library& library, const Asset& file, ClassId class_id) {
    Object settings;
    Report().attempt(Level::info, {}, [&] {
        const std::span<const ObjectInfo> objects = library.objects(file).objects();
        const auto found = std::ranges::find(objects, class_id, &ObjectInfo::class_id);
        if (found != objects.end()) settings = library.read({&file, found->id});
    });
    return settings;
}

Value current_quality(const Object& quality) {
    return quality.fields["m_QualitySettings"].at(quality.fields["m_CurrentQuality"].integer());
}

void read_2d_settings(Context& context, const Asset& asset, Value tags, GameSettings& game) {
    constexpr ClassId physics_2d_settings{19};
    constexpr ClassId editor_settings{159};
    const Object physics = settings_object(context.library, asset, physics_2d_settings, "Physics2DSettings.asset");
    game.is_2d = !asset.is_built && settings_object(context.library, asset, editor_settings, "EditorSettings.asset")
                                        .fields["m_DefaultBehaviorMode"]
                                        .flag();
    game.gravity_2d = finite_or_zero(vec3_of(physics.fields["m_Gravity"], {0, -9.81F, 0}));
    std::vector<uint32_t> masks;
    context.report.attempt(Level::warning, {"ProjectSettings/Physics2DSettings.asset"},
                           [&] { masks = physics.fields["m_LayerCollisionMatrix"].numbers<uint32_t>(); });
    for (size_t layer = 0; layer < GameSettings::layer_count; ++layer)
        game.collision_masks_2d[layer] = layer < masks.size() ? masks[layer] : UINT32_MAX;
    for (const Value layer : tags["m_SortingLayers"])
        game.sorting_layers.push_back(static_cast<uint32_t>(layer["uniqueID"].integer()));
}

std::string first_scene_of(Value build) {
    for (const Value scene : build["m_Scenes"])
        if (scene["enabled"].flag()) return std::string(scene["path"].text());
    return std::string(build["scenes"].or_else(build["levels"]).at(0).text());
}

} // namespace

Object settings_object(const Library& library, const Asset& near, ClassId class_id, std::string_view file_name) {
    const Asset* built = player_settings_file(library, near);
    return built ? built_settings(library, *built, class_id)
                 : library.project_settings(near, file_name).value_or(Object());
}

const ProjectSettings& project_settings(Context& context, const Asset& asset) {
    const Library& library = context.library;
    const Asset* built = player_settings_file(library, asset);
    return context.cache<Projects>().get({asset.volume, built}, [&] {
        const Object player = settings_object(library, asset, ClassId::player_settings, "ProjectSettings.asset");
        const Object graphics = settings_object(library, asset, graphics_settings, "GraphicsSettings.asset");
        const Object quality = settings_object(library, asset, quality_settings, "QualitySettings.asset");
        return ProjectSettings{player.fields["m_ActiveColorSpace"].integer(1) == 0,
                               graphics.fields["m_LightsUseLinearIntensity"].flag(),
                               graphics.fields["m_LightsUseColorTemperature"].flag(),
                               !Reference::of(current_quality(quality)["customRenderPipeline"]).is_null() ||
                                   !Reference::of(graphics.fields["m_CustomRenderPipeline"]).is_null(),

                               player.fields["legacyClampBlendShapeWeights"].flag(
                                   player.fields["serializedVersion"].integer(INT64_MAX) <= last_always_clamped)};
    });
}

const GameSettings& game_settings(Context& context, const Asset& asset) {
    const Asset* built = player_settings_file(context.library, asset);
    const auto settings = [&](ClassId class_id, std::string_view file_name) {
        return settings_object(context.library, asset, class_id, file_name);
    };
    return context.cache<Games>().get({asset.volume, built}, [&] {
        const Object tags = settings(tag_manager, "TagManager.asset");
        const Object physics = settings(physics_manager, "DynamicsManager.asset");
        const Object quality = settings(quality_settings, "QualitySettings.asset");
        const Value level = current_quality(quality);
        GameSettings game{
            .name =
                std::string(settings(ClassId::player_settings, "ProjectSettings.asset").fields["productName"].text()),
            .first_scene = first_scene_of(settings(build_settings_class, "EditorBuildSettings.asset").fields),
            .gravity = context.settings.mirror(finite_or_zero(vec3_of(physics.fields["m_Gravity"], {0, -9.81F, 0}))),
            .physics_step =
                bounded(settings(time_manager, "TimeManager.asset").fields["Fixed Timestep"], 0.02F, 1e-3F, 1),
            .lod_bias = bounded(level["lodBias"], 2, 0.01F, 1000)};
        for (const Value tag : tags.fields["tags"]) game.custom_tags.emplace_back(tag.text());
        std::vector<uint32_t> masks;
        context.report.attempt(Level::warning, {"ProjectSettings/DynamicsManager.asset"},
                               [&] { masks = physics.fields["m_LayerCollisionMatrix"].numbers<uint32_t>(); });
        for (size_t layer = 0; layer < GameSettings::layer_count; ++layer) {
            game.layer_names[layer] = tags.fields["layers"].at(layer).text();
            game.collision_masks[layer] = layer < masks.size() ? masks[layer] : UINT32_MAX;
        }
        read_2d_settings(context, asset, tags.fields, game);
        return game;
    });
}

} // namespace unprefab
