#pragma once

#include "destinations/godot/tree.hpp"

namespace unprefab::godot {

/// A .tscn. Of a linked instance it holds only what differs from the prefab.
std::string scene_text(const Tree& tree, std::string_view file, std::string_view uid);

} // namespace unprefab::godot
