#include "destinations/godot/project_file.hpp"

#include "base/text.hpp"
#include "convert/project_settings.hpp"
#include "destinations/godot/nodes/layers.hpp"

#include "destinations/godot/layout/spaces.hpp"

#include <algorithm>
#include <cmath>

namespace unprefab::godot {
namespace {

const LinkedRun::Output& main_scene(std::span<const LinkedRun::Output> outputs, const GameSettings& game) {
    const auto first = std::ranges::find_if(outputs, [&](const LinkedRun::Output& output) {
        return equal_ignoring_case(output.root.source, game.first_scene);
    });
    // Scenes come before prefabs.
    return first == outputs.end() ? outputs.front() : *first;
}

std::string layer_name_lines(const GameSettings& game) {
    std::string lines;
    for (size_t layer = 0; layer < GameSettings::layer_count; ++layer) {
        if (game.layer_names[layer].empty()) continue;
        const std::string name = in_quotes(game.layer_names[layer]);
        if (layer < render_layer_count) lines += fmt::format("3d_render/layer_{}={}\n", layer + 1, name);
        for (const int dimensions : {2, 3})
            lines += fmt::format("{}d_physics/layer_{}={}\n", dimensions, layer + 1, name);
    }
    return lines;
}

} // namespace

void write_project_file(const Project& project) {
    const std::span<const LinkedRun::Output> outputs = project.run.outputs;
    const GameSettings& game = game_settings(project.context, *outputs.front().root.key.asset);
    if (project.is_in_other_project())
        return project.context.report.inform(
            Code::not_converted, {"project.godot"},
            "the folder lies in a Godot project, whose layer names, gravity and main scene are left as they are");

    const LinkedRun::Output& main = main_scene(outputs, game);
    const float gravity = glm::length(game.gravity);
    std::string text = fmt::format(
        "config_version=5\n\n[application]\n\nconfig/name={}\nrun/main_scene={}\n\n[layer_names]\n\n{}\n"
        "[physics]\n\ncommon/physics_ticks_per_second={}\n3d/default_gravity={}\n",
        in_quotes(game.name.empty() ? main.root.name : game.name), in_quotes(project.resource_path(main.file)),
        layer_name_lines(game), std::lround(1 / game.physics_step), Variant(gravity).text());
    if (gravity > 0) text += fmt::format("3d/default_gravity_vector={}\n", Variant(game.gravity / gravity).text());
    if (const float pull = glm::length(game.gravity_2d); game.is_2d && pull > 0)
        text += fmt::format("2d/default_gravity={}\n2d/default_gravity_vector={}\n",
                            Variant(pull * pixels_per_metre).text(),
                            Variant(glm::normalize(in_pixels(game.gravity_2d))).text());
    // Canvases and 2D cameras are set up for this screen, which is stretched to the window.
    text += fmt::format("\n[display]\n\nwindow/size/viewport_width={}\nwindow/size/viewport_height={}\nwindow/size/"
                        "window_width_override=1280\nwindow/size/window_height_override=720\n"
                        "window/stretch/mode=\"canvas_items\"\nwindow/stretch/aspect=\"expand\"\n",
                        layout_screen.x, layout_screen.y);
    try {
        project.offer("project.godot", text);
    } catch (const OutputFailure& failure) {
        throw Error(failure.cause);
    }
}

} // namespace unprefab::godot
