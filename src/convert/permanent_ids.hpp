#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// The id that follows from where Unity keeps an object: its asset, and the chain of fileIDs in it.
PermanentId derived_id(const Asset& asset, std::span<const int64_t> chain);

/// Whether that is the object's derived id, or one that the game gave it.
bool may_have_id(const Hierarchy& hierarchy, ObjectIndex object, const PermanentId& id);

/// Gives the node of every GameObject its id, active or not.
void assign_permanent_ids(SceneBuilder& builder);

} // namespace unprefab
