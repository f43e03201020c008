#include "convert/project_settings.hpp"

#include "base/once.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr ClassId graphics_settings{30};
/// The version of Unity 2018.2's PlayerSettings.
constexpr int64_t last_always_clamped = 15;

struct Projects : OnceMap<std::pair<const Volume*, const Asset*>, ProjectSettings> {};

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
        return ProjectSettings{player.fields["m_ActiveColorSpace"].integer(1) == 0,
                               graphics.fields["m_LightsUseLinearIntensity"].flag(),
                               graphics.fields["m_LightsUseColorTemperature"].flag(),
                               !Reference::of(graphics.fields["m_CustomRenderPipeline"]).is_null(),

                               player.fields["legacyClampBlendShapeWeights"].flag(
                                   player.fields["serializedVersion"].integer(INT64_MAX) <= last_always_clamped)};
    });
}

} // namespace unprefab
