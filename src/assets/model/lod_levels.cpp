#include "assets/model/lod_levels.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr float first_screen_height = 0.25F;
constexpr float last_screen_height = 0.01F;

std::optional<int64_t> level_in_name(std::string_view name) {
    constexpr std::string_view mark = "_LOD";
    const size_t at = name.rfind(mark);
    return at == std::string_view::npos ? std::nullopt : parse_integer(name.substr(at + mark.size()));
}

/// The level of each child of a LOD group, by its index in the ImportedScene; empty for any other node.
std::map<uint32_t, int64_t> levels_in_group(const ImportedNode& node) {
    std::map<uint32_t, int64_t> levels;
    if (!node.is_lod_group) return levels;
    for (const uint32_t child : node.children) levels.emplace(child, std::ssize(levels));
    return levels;
}

void add_renderers(const std::vector<ModelNode>& nodes, uint32_t top, std::vector<uint32_t>& indices) {
    for (uint32_t index = top; index < nodes.size() && (index == top || nodes[index].parent >= top); ++index)
        if (nodes[index].mesh != no_index) indices.push_back(index);
}

} // namespace

std::vector<LodLevel> lod_levels_below(const ImportContext& context, uint32_t index) {
    const std::vector<ModelNode>& nodes = context.hierarchy.nodes;
    std::map<int64_t, std::vector<uint32_t>> members;
    const uint32_t source = nodes[index].source;
    const auto grouped = levels_in_group(context.scene.nodes[source == no_index ? context.scene.root : source]);
    for (const uint32_t child : nodes[index].children) {
        const auto found = grouped.find(nodes[child].source);
        if (const auto level = found != grouped.end() ? found->second : level_in_name(nodes[child].name))
            add_renderers(nodes, child, members[*level]);
    }
    if (!members.contains(0)) return {};

    const std::vector<float>& stored = context.settings.lod_screen_heights;
    std::vector<LodLevel> levels;
    float height = first_screen_height;
    for (auto& [number, renderers] : members) {
        const float usual = levels.size() + 1 == members.size() ? std::min(height, last_screen_height) : height;
        levels.push_back({stored.size() == members.size() ? stored[levels.size()] : usual, std::move(renderers)});
        height /= 2;
    }
    return levels;
}

} // namespace unprefab
