#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// Gives a component that no converter takes its report line, and counts it in the totals if it is a renderer.
void report_unconverted(const SceneBuilder& builder, const Component& component);

/// The baked navigation mesh of a scene, or of a NavMeshSurface.
void report_navigation_meshes(const SceneBuilder& builder);

/// Of a marker with no settings, or of a part of a particle system.
bool has_no_line_of_its_own(ClassId id);

} // namespace unprefab
