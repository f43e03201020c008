#include "destinations/godot/resources/helpers.hpp"

namespace unprefab::embedded {
std::string_view godot_animator_gd();
std::string_view godot_clip_events_gd();
std::string_view godot_cubemap_sky_gdshader();
} // namespace unprefab::embedded

namespace unprefab::godot {

ResourcePtr animator_script(Project& project) {
    return project.save_text("unprefab/animator.gd", "Script", embedded::godot_animator_gd());
}

ResourcePtr clip_events_script(Project& project) {
    return project.save_text("unprefab/clip_events.gd", "Script", embedded::godot_clip_events_gd());
}

ResourcePtr cubemap_sky_shader(Project& project) {
    return project.save_text("unprefab/cubemap_sky.gdshader", "Shader", embedded::godot_cubemap_sky_gdshader());
}

} // namespace unprefab::godot
