#pragma once

#include "convert/scene_builder.hpp"
#include "scene/quads.hpp"

namespace unprefab {

/// What the elements above one do to it.
struct InheritedLook {
    Vec4 tint{1};
    /// In its own space.
    std::optional<Rectangle> clip;
};

/// A saved sRGB colour as a linear one, from 0 to 1.
Vec4 linear_tint(Value color);

/// Gives the node a mesh of geometry in Unity's space, unless that has no faces.
void hang_drawing(SceneBuilder& builder, NodeIndex node, Geometry geometry, std::shared_ptr<const Material> material);
void hang_drawing(SceneBuilder& builder, NodeIndex node, Geometry geometry, Material material);

} // namespace unprefab
