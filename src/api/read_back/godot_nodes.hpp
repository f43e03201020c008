#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace unprefab {

/// A node of a .tscn that has a permanent id.
struct GodotNode {
    std::string id;
    std::string name;
    /// From the scene's root, which is ".".
    std::string path;
};

std::vector<GodotNode> read_godot_nodes(std::string_view scene_text);

} // namespace unprefab
