#pragma once

#include "assets/model/import_settings.hpp"
#include "assets/model/imported_scene.hpp"
#include "formats/arena.hpp"

namespace unprefab {

/// Completes the settings of a ScriptedImport, whose rig follows from the file and not from the .meta.
void set_scripted_rig(const ImportedScene& scene, Arena& arena, ImportSettings& settings);

} // namespace unprefab
