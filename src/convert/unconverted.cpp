#include "convert/unconverted.hpp"

#include <algorithm>

namespace unprefab {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) != 0;
}

bool has_any_part(std::string_view name, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return name.find(part) != std::string_view::npos; });
}

/// Unity puts these on its cameras, and they hold no settings.
bool is_empty_marker(std::string_view name) {
    return is_among(name, {"AudioListener", "FlareLayer", "GUILayer", "HaloLayer"});
}

/// These only steer Unity's baking and culling, or serve a renderer that has a line of its own.
bool is_only_an_aid(std::string_view name) {
    return is_among(name,
                    {"LightProbeGroup", "LightProbeProxyVolume", "OcclusionArea", "OcclusionPortal", "VisualEffect"});
}

/// Mesh and sprite renderers are counted by their converters. A TextMesh is drawn by a MeshRenderer.
bool is_uncounted_renderer(std::string_view name) {
    return (name.ends_with("Renderer") ||
            is_among(name, {"GUIText", "GUITexture", "Halo", "LensFlare", "Projector"})) &&
           !is_among(name, {"MeshRenderer", "SkinnedMeshRenderer", "SpriteRenderer"});
}

bool is_unwanted_by_options(std::string_view name, const ConvertSettings& settings) {
    return (!settings.colliders &&
            has_any_part(name, {"ArticulationBody", "Collider", "ConstantForce", "Effector", "Joint", "Rigidbody"})) ||
           (!settings.animations && name == "PlayableDirector");
}

bool has_navigation_mesh(const Component& component) {
    return !Reference::of(component.fields["m_NavMeshData"].or_else(component.fields["m_NavMesh"])).is_null();
}

} // namespace

bool has_no_line_of_its_own(ClassId id) {
    return id == ClassId::particle_system_renderer || is_empty_marker(class_name(id));
}

void report_unconverted(const SceneBuilder& builder, const Component& component) {
    const std::string name = class_name(component.class_id);
    if (is_uncounted_renderer(name)) builder.context.report.count("renderers", false);
    if (has_no_line_of_its_own(component.class_id)) return;
    if (!builder.is_converted(component.owner)) return;
    const bool is_lost =
        component.is_enabled() && !is_only_an_aid(name) && !is_unwanted_by_options(name, builder.context.settings);
    builder.report(is_lost ? Level::warning : Level::info, Code::not_converted, component.owner,
                   fmt::format("{}{} components are not converted; their fields come over as a script's do",
                               component.is_enabled() ? "" : "disabled ", name));
}

void report_navigation_meshes(const SceneBuilder& builder) {
    constexpr ClassId nav_mesh_settings{196};
    constexpr const char* message = "a baked navigation mesh is not converted";
    if (const Component* settings = builder.hierarchy.settings(nav_mesh_settings);
        settings && has_navigation_mesh(*settings))
        builder.warn(Code::not_converted, no_object, message);
    for (const GameObject& object : builder.hierarchy.objects())
        for (const Component& component : object.components)
            if (component.class_id == ClassId::mono_behaviour && builder.is_converted(component.owner) &&
                has_navigation_mesh(component))
                builder.warn(Code::not_converted, component.owner, message);
}

} // namespace unprefab
