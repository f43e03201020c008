#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

// Report lines for the settings that no converter reads; data/unused-fields.tsv says which matter.

/// Of the components that are converted, the models that the scene draws on, and the project.
void report_unused_settings(const SceneBuilder& builder);

/// Of a material and the importers of its textures, once in a run. Faults are left to the material's converter.
void report_unused_material_settings(Context& context, ObjectKey material);

} // namespace unprefab
