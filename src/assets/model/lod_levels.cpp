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

/// The level of each child of an FBX LOD group; empty for any other node.
std::map<uint32_t, int64_t> levels_in_group(const ufbx_node& node) {
    std::map<uint32_t, int64_t> levels;
    if (node.attrib_type != UFBX_ELEMENT_LOD_GROUP) return levels;
    for (const ufbx_node* child : children_of(node)) levels.emplace(child->typed_id, std::ssize(levels));
    return levels;
}

void add_renderers(const std::vector<ModelNode>& nodes, uint32_t top, std::vector<uint32_t>& places) {
    for (uint32_t place = top; place < nodes.size() && (place == top || nodes[place].parent >= top); ++place)
        if (nodes[place].mesh != no_place) places.push_back(place);
}

} // namespace

std::vector<LodLevel> lod_levels_below(const ImportContext& context, uint32_t place) {
    const std::vector<ModelNode>& nodes = context.outline.nodes;
    std::map<int64_t, std::vector<uint32_t>> members;
    const uint32_t source = nodes[place].source;
    const auto grouped = levels_in_group(source == no_place ? *context.scene.root_node : *context.scene.nodes[source]);
    for (const uint32_t child : nodes[place].children) {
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
