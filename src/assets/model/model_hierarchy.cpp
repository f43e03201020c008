#include "assets/model/model_hierarchy.hpp"

#include "assets/model/clips.hpp"
#include "assets/model/mesh_parts.hpp"
#include "assets/model/node_names.hpp"
#include "base/error.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace unprefab {
namespace {

/// Every node repeats the names above it, so a small file could ask for gigabytes.
constexpr size_t most_path_bytes = size_t{64} << 20;

/// Instances share a Mesh only if the same matrix leads to it.
using MatrixBits = std::array<uint64_t, 16>;

/// Gathers nodes in the file's order, and then arranges them as Unity does.
class HierarchyBuilder {
public:
    HierarchyBuilder(const ImportedScene& scene, const ImportSettings& settings)
        : scene_(scene), settings_(settings), space_(scene, settings) {}

    ModelHierarchy build(std::string_view name) {
        gathered_.emplace_back();
        gather_nodes();
        if (!scene_.scripted) rename_and_sort_nodes(gathered_, settings_);
        split_large_meshes();
        const bool adds_root =
            scene_.scripted ? scene_.scripted->adds_root : scene_.has_only_groups || settings_.preserve_hierarchy;
        const bool merges =
            !adds_root && gathered_[0].children.size() == 1 && !is_human_bone(gathered_[gathered_[0].children[0]].name);
        const uint32_t root = merges ? gathered_[0].children[0] : 0;
        gathered_[root].name = name;
        arrange(root);
        return std::move(hierarchy_);
    }

private:
    bool is_human_bone(std::string_view name) const {
        return settings_.animation_type == AnimationType::humanoid &&
               std::ranges::any_of(settings_.importer["humanDescription"]["human"].children(),
                                   [&](Value bone) { return bone["boneName"].text() == name; });
    }

    ModelNode& add_node(uint32_t parent, std::string_view name, uint32_t source) {
        gathered_[parent].children.push_back(gathered_.size());
        return gathered_.emplace_back(ModelNode{.name = std::string(name), .source = source, .parent = parent});
    }

    /// The model stands in the first frame of its first take, unless a package imports it.
    void gather_nodes() {
        const uint32_t take = scene_.takes.empty() || scene_.scripted ? no_index : 0;
        const double seconds = scene_.takes.empty() ? 0 : scene_.takes[0].begin;
        // Pairs of a node of the scene and its parent in gathered_.
        std::vector<std::pair<uint32_t, uint32_t>> pending;
        const auto push_children = [&](const ImportedNode& node, uint32_t index) {
            for (size_t i = node.children.size(); i-- > 0;) pending.emplace_back(node.children[i], index);
        };
        push_children(scene_.nodes[scene_.root], 0);
        while (!pending.empty()) {
            const auto [source_index, parent] = pending.back();
            pending.pop_back();
            const ImportedNode& source = scene_.nodes[source_index];
            const bool is_hidden_by_parent = !gathered_[parent].is_visible && source.inherits_visibility;
            ModelNode& node = add_node(parent, source.name, source_index);
            node.local = space_.local_transform(source_index, take, seconds);
            node.is_visible = !settings_.import_visibility || (source.is_visible && !is_hidden_by_parent);
            if (source.mesh != no_index) node.mesh = mesh_of(source_index);
            push_children(source, gathered_.size() - 1);
        }
    }

    uint32_t mesh_of(uint32_t source) {
        const ImportedNode& node = scene_.nodes[source];
        const ImportedMesh& mesh = scene_.meshes[node.mesh];
        const auto index = static_cast<uint32_t>(hierarchy_.meshes.size());
        if (node.faces.empty()) {
            const auto bits = std::bit_cast<MatrixBits>(space_.geometry_to_mesh(node) + 0.0);
            if (const auto [known, is_new] = known_meshes_.try_emplace({node.mesh, bits}, index); !is_new)
                return known->second;
        }
        hierarchy_.meshes.push_back({.name = scene_.scripted ? mesh.name : node.name,
                                     .node = source,
                                     .faces = node.faces,
                                     .material_slots = used_material_slots(mesh, node.faces),
                                     .is_skinned = space_.is_skinned(node),
                                     .has_blend_shapes = settings_.import_blend_shapes && !mesh.blend_shapes.empty()});
        return index;
    }

    /// Each part of a mesh hangs on a new child of the mesh's node.
    void split_large_meshes() {
        std::vector<MeshSource> meshes;
        std::vector<uint32_t> firsts;
        for (MeshSource& whole : hierarchy_.meshes) {
            firsts.push_back(meshes.size());
            std::vector<MeshSource> parts = mesh_parts(scene_, settings_, whole);
            if (parts.empty()) meshes.push_back(std::move(whole));
            std::ranges::move(parts, std::back_inserter(meshes));
        }
        firsts.push_back(meshes.size());
        hierarchy_.meshes = std::move(meshes);
        for (size_t index = gathered_.size(); index-- > 0;) {
            const uint32_t whole = gathered_[index].mesh;
            if (whole == no_index) continue;
            const bool is_split = firsts[whole + 1] - firsts[whole] > 1;
            gathered_[index].mesh = is_split ? no_index : firsts[whole];
            for (uint32_t part = firsts[whole]; is_split && part < firsts[whole + 1]; ++part) {
                ModelNode& node = add_node(index, hierarchy_.meshes[part].name, gathered_[index].source);
                node.mesh = part;
                node.is_visible = gathered_[index].is_visible;
            }
        }
    }

    void arrange(uint32_t root) {
        hierarchy_.node_of_source.assign(scene_.nodes.size(), no_index);
        std::vector<std::pair<uint32_t, uint32_t>> pending{{root, no_index}};
        while (!pending.empty()) {
            const auto [gathered, parent] = pending.back();
            pending.pop_back();
            const auto index = static_cast<uint32_t>(hierarchy_.nodes.size());
            ModelNode& node = hierarchy_.nodes.emplace_back(std::move(gathered_[gathered]));
            const std::vector<uint32_t> children = std::exchange(node.children, {});
            node.parent = parent;
            if (parent != no_index) {
                node.path = hierarchy_.nodes[parent].path + "/" + node.name;
                hierarchy_.nodes[parent].children.push_back(index);
                path_bytes_ += node.path.size();
                if (path_bytes_ > most_path_bytes)
                    fail(Code::limit_exceeded,
                         "the paths of the model's nodes take more than {} MiB; flatten its hierarchy",
                         most_path_bytes >> 20);
            }
            if (node.source != no_index && hierarchy_.node_of_source[node.source] == no_index)
                hierarchy_.node_of_source[node.source] = index;

            for (size_t i = children.size(); i-- > 0;) pending.emplace_back(children[i], index);
        }
    }

    const ImportedScene& scene_;
    const ImportSettings& settings_;
    ModelSpace space_;
    std::vector<ModelNode> gathered_;
    std::map<std::pair<uint32_t, MatrixBits>, uint32_t> known_meshes_;
    size_t path_bytes_ = 0;
    ModelHierarchy hierarchy_;
};

} // namespace

ModelHierarchy ModelHierarchy::of(const ImportedScene& scene, const ImportSettings& settings, std::string_view name) {
    return HierarchyBuilder(scene, settings).build(name);
}

std::vector<uint32_t> used_material_slots(const ImportedMesh& mesh, std::span<const uint32_t> faces) {
    std::vector<uint32_t> slots;
    std::vector<bool> is_used;
    for (size_t i = 0; i < (faces.empty() ? mesh.faces.size() : faces.size()); ++i) {
        const size_t face = faces.empty() ? i : faces[i];
        if (mesh.faces[face].size < 3) continue;
        const uint32_t slot = mesh.material_slot(face);
        if (slot >= is_used.size()) is_used.resize(slot + size_t{1});
        if (!is_used[slot]) slots.push_back(slot);
        is_used[slot] = true;
    }
    if (slots.empty()) slots.push_back(0);
    return slots;
}

} // namespace unprefab
