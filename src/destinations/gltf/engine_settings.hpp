#pragma once

#include "destinations/lowering.hpp"

namespace unprefab {

/// Reports the settings that the scene keeps for game engines and glTF has no place for, where they have an effect.
void report_engine_settings(const Lowering& lowering);

} // namespace unprefab
