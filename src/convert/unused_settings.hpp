#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

// Report lines for the settings that no converter reads; data/unused-fields.tsv says which matter.

/// Of the components that are converted, the models that the scene draws on, and the project.
void report_unused_settings(const SceneBuilder& builder);

/// Of the importer of an asset, which may be null; once in a run.
void report_unused_import_settings(Context& context, const Asset* asset);

/// Of the importers of a material's textures, once in a run. Faults are left to the material's converter.
void report_unused_material_settings(Context& context, ObjectKey material);

} // namespace unprefab
