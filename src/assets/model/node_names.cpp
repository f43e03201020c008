#include "assets/model/node_names.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace unprefab {
namespace {

/// Names in use, each with the last number that was added to it.
using UsedNames = std::map<std::string, int>;

/// Sorts like the name without regard to case, and with runs of digits by their value.
std::string sort_key(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    constexpr size_t number_width = 20;
    std::string key;
    while (!name.empty()) {
        const size_t letters = std::min(name.find_first_of(digits), name.size());
        const size_t end = std::min(name.find_first_not_of(digits, letters), name.size());
        key += lower_case(name.substr(0, letters));
        if (end > letters) key.append(number_width - std::min(end - letters, number_width), '0');
        key += name.substr(letters, end - letters);
        name.remove_prefix(end);
    }
    return key;
}

void sort_children(std::vector<ModelNode>& nodes) {
    std::vector<std::string> keys;
    keys.reserve(nodes.size());
    for (const ModelNode& node : nodes) keys.push_back(sort_key(node.name));
    for (ModelNode& node : nodes)
        std::ranges::stable_sort(node.children, [&](uint32_t a, uint32_t b) { return keys[a] < keys[b]; });
}

void add_number(std::string& name, UsedNames& used) {
    int& last = used[name];
    const std::string stem = name + " ";
    do {
        name = stem + std::to_string(++last);
    } while (!used.emplace(name, 0).second);
}

/// Depth first, and nodes with a mesh before the others. Where ids go by path, those others need only differ from
/// their parent.
void rename_throughout(std::vector<ModelNode>& nodes, bool ids_go_by_path) {
    UsedNames used;
    for (const bool has_mesh : {true, false}) {
        std::vector<uint32_t> pending(nodes[0].children.rbegin(), nodes[0].children.rend());
        while (!pending.empty()) {
            ModelNode& node = nodes[pending.back()];
            pending.pop_back();
            pending.insert(pending.end(), node.children.rbegin(), node.children.rend());
            if ((node.mesh != no_index) != has_mesh || used.emplace(node.name, 0).second) continue;
            if (has_mesh || !ids_go_by_path || node.name == nodes[node.parent].name) add_number(node.name, used);
        }
    }
}

/// Unity numbers a bone of a humanoid that has the name of a mesh, wherever the two lie. The T-pose that it saves shows
/// whether it did.
void rename_bones_named_like_meshes(std::vector<ModelNode>& nodes, Value saved_skeleton) {
    std::set<std::string> saved;
    for (const Value bone : saved_skeleton) saved.emplace(bone["name"].text());
    std::set<std::string> of_meshes;
    for (const ModelNode& node : nodes) {
        saved.erase(node.name);
        if (node.mesh != no_index) of_meshes.insert(node.name);
    }
    for (ModelNode& node : std::span(nodes).subspan(1))
        if (node.mesh == no_index && of_meshes.contains(node.name) && saved.erase(node.name + " 1") != 0)
            node.name += " 1";
}

/// The first of a name keeps it, and the others are numbered from the last one back.
void rename_siblings(std::vector<ModelNode>& nodes, const ModelNode& parent) {
    UsedNames used;
    std::vector<uint32_t> repeats;
    for (const uint32_t child : parent.children)
        if (!used.emplace(nodes[child].name, 0).second) repeats.push_back(child);
    for (size_t i = repeats.size(); i-- > 0;) add_number(nodes[repeats[i]].name, used);
}

} // namespace

void rename_and_sort_nodes(std::vector<ModelNode>& nodes, const ImportSettings& settings) {
    if (settings.sort_by_name) sort_children(nodes);

    if (!settings.renames_only_siblings) rename_throughout(nodes, settings.hashes_paths);
    for (const ModelNode& parent : nodes) rename_siblings(nodes, parent);
    if (settings.animation_type == AnimationType::humanoid)
        rename_bones_named_like_meshes(nodes, settings.importer["humanDescription"]["skeleton"]);
    if (settings.sort_by_name) sort_children(nodes);
}

} // namespace unprefab
