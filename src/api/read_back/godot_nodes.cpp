#include "api/read_back/godot_nodes.hpp"

#include "base/text.hpp"

namespace unprefab {
namespace {

/// The text in quotes after `start`. Godot allows no quote in the name of a node.
std::string quoted_after(std::string_view line, std::string_view start) {
    const size_t at = line.find(start);
    std::string text;
    if (at == std::string_view::npos) return text;
    for (size_t i = at + start.size(); i < line.size() && line[i] != '"'; ++i) {
        if (line[i] == '\\' && i + 1 < line.size()) ++i;
        text += line[i];
    }
    return text;
}

} // namespace

std::vector<GodotNode> read_godot_nodes(std::string_view scene_text) {
    constexpr std::string_view id_start = "metadata/unity_id = \"";
    std::vector<GodotNode> nodes;
    std::string_view heading;
    for (const std::string_view line : split(scene_text, '\n')) {
        if (line.starts_with("[node ")) heading = line;
        if (!line.starts_with(id_start)) continue;
        const std::string name = quoted_after(heading, "[node name=\"");
        const std::string parent = quoted_after(heading, "\" parent=\"");
        nodes.push_back({quoted_after(line, id_start), name,
                         parent.empty()  ? "."
                         : parent == "." ? name
                                         : (parent + '/').append(name)});
    }
    return nodes;
}

} // namespace unprefab
