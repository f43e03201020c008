#pragma once

#include "destinations/linked_run.hpp"
#include "unprefab/unprefab.hpp"

namespace unprefab {

void godot_settings(const ConvertOptions& options, ConvertSettings& settings);

/// Writes a .tscn for each root, the resources that they share, and a project.godot if the folder lies in no project.
std::unique_ptr<LinkedWriter> godot_writer(LinkedRun run);

} // namespace unprefab
