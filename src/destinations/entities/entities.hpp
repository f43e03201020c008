#pragma once

#include "destinations/destination.hpp"

namespace unprefab {

void entity_settings(const ConvertOptions& options, ConvertSettings& settings);

/// Writes the scene as a flat list of world-placed entities, as docs/entities.md describes it. Throws Error.
void write_entities(const Lowering& lowering, const OutputFolder& output, const std::string& path);

} // namespace unprefab
