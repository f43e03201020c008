#pragma once

#include "destinations/godot/layout/builder.hpp"

namespace unprefab::godot {

/// Adds the Skeleton3D of `host`, if it has one.
void add_skeleton(Builder& builder, NodeIndex host);

/// Ties each skinned mesh that could move away from its skeleton to it.
void add_skin_followers(Builder& builder);

/// Gives skinned meshes their Skin and skeleton, and humanoid skeletons a BoneMap.
void set_skins(Builder& builder);

} // namespace unprefab::godot
