#pragma once

#include "convert/context.hpp"
#include "scene/material.hpp"

namespace unprefab {

/// A Material object or a built-in material, converted once per run, with its images attached. One that cannot be
/// read is reported and gives the stand-in.
std::shared_ptr<const Material> convert_material(Context& context, ObjectKey key);

/// The default material of a render pipeline whose package is not among the inputs; null for any other GUID.
std::shared_ptr<const Material> known_material(Context& context, const Guid& guid);

/// A copy without `shading`, and with the maps that stand in for that. What those lose is reported.
Material with_maps(const Material& material);

/// For a slot that is empty or whose material is missing.
std::shared_ptr<const Material> stand_in_material(Context& context);

} // namespace unprefab
