#pragma once

#include "destinations/godot/text/variant.hpp"
#include "scene/mirror.hpp"
#include "scene/scene.hpp"

namespace unprefab::godot {

/// Godot's three families of nodes. A node takes on the transform of its parent only within its own.
enum class Space {
    spatial,
    /// Node2D.
    flat,
    /// Controls, and nodes that have no place.
    other,
};

Space space_of(std::string_view type);

/// A metre of a 2D scene is this many pixels, whatever its sprites' density.
constexpr float pixels_per_metre = 100;

/// From Unity's XY plane to Godot's pixels, in which Y runs down.
inline Vec2 in_pixels(Vec2 point) {
    return {pixels_per_metre * point.x, -pixels_per_metre * point.y};
}

/// What is left of a transform of the scene in Godot's plane.
struct FlatTransform {
    Vec2 position{0};
    float rotation = 0;
    Vec2 scale{1};

    static FlatTransform of(const Mat4& matrix, const Mirror& mirror);
    void set(Properties& properties) const;
};

/// Marks as `is_on_screen` the elements that become Controls, and takes their meshes away. Those are the canvases on
/// the screen, all UI of a 2D scene, and a prefab that is nothing but UI.
void choose_controls(Scene& scene, bool is_prefab);

} // namespace unprefab::godot
