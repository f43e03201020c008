#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// These throw Error.
void convert_body_2d(SceneBuilder& builder, const Component& component);
void convert_collider_2d(SceneBuilder& builder, const Component& component);

/// Whether a CompositeCollider2D has saved outlines that stand for this collider.
bool is_part_of_composite(const Hierarchy& hierarchy, const Component& collider);

} // namespace unprefab
