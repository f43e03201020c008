#include "destinations/godot/resources/helpers.hpp"

namespace unprefab::embedded {
std::string_view godot_animator_gd();
std::string_view godot_canvas_scaler_gd();
std::string_view godot_clip_events_gd();
std::string_view godot_cubemap_sky_gdshader();
std::string_view godot_ribbon_gd();
std::string_view godot_trail_2d_gd();
std::string_view godot_widget_gd();
} // namespace unprefab::embedded

namespace unprefab::godot {

ResourcePtr helper_file(Project& project, Helper helper) {
    using namespace embedded;
    // In the order of Helper.
    constexpr std::pair<std::string_view, std::string_view (*)()> files[] = {
        {"animator.gd", godot_animator_gd},
        {"canvas_scaler.gd", godot_canvas_scaler_gd},
        {"clip_events.gd", godot_clip_events_gd},
        {"cubemap_sky.gdshader", godot_cubemap_sky_gdshader},
        {"ribbon.gd", godot_ribbon_gd},
        {"trail_2d.gd", godot_trail_2d_gd},
        {"widget.gd", godot_widget_gd}};
    const auto& [name, text] = files[static_cast<int>(helper)];
    return project.save_text(fmt::format("unprefab/{}", name), name.ends_with(".gd") ? "Script" : "Shader", text());
}

} // namespace unprefab::godot
