#include "assets/model/outline.hpp"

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

/// The bits of a matrix. Instances share a Mesh only if the same one leads to it.
using Placement = std::array<uint64_t, 16>;

/// Gathers nodes in the file's order, and then arranges them as Unity does.
class OutlineBuilder {
public:
    OutlineBuilder(const ufbx_scene& scene, const ImportSettings& settings)
        : scene_(scene), settings_(settings), space_(scene, settings) {}

    ModelOutline build(std::string_view name) {
        gathered_.emplace_back();
        if (is_obj(scene_))
            gather_groups();
        else
            gather_nodes();
        settle_names(gathered_, settings_);
        split_large_meshes();
        const bool merges = !is_obj(scene_) && !settings_.preserve_hierarchy && gathered_[0].children.size() == 1 &&
                            !is_human_bone(gathered_[gathered_[0].children[0]].name);
        const uint32_t root = merges ? gathered_[0].children[0] : 0;
        gathered_[root].name = name;
        arrange(root);
        return std::move(outline_);
    }

private:
    bool is_human_bone(std::string_view name) const {
        return settings_.animation_type == AnimationType::humanoid &&
               std::ranges::any_of(settings_.importer["humanDescription"]["human"].children(),
                                   [&](Value bone) { return bone["boneName"].text() == name; });
    }

    ModelNode& add_node(uint32_t parent, std::string_view name, const ufbx_node& source) {
        gathered_[parent].children.push_back(gathered_.size());
        return gathered_.emplace_back(
            ModelNode{.name = std::string(name), .source = source.typed_id, .parent = parent});
    }

    void gather_groups() {
        for (const ufbx_node* node : scene_.nodes) {
            if (!node->mesh) continue;
            const ufbx_mesh& mesh = *node->mesh;
            std::vector<uint32_t> mesh_of_group(std::max<size_t>(mesh.face_groups.count, 1), no_place);
            for (uint32_t face = 0; face < mesh.faces.count; ++face) {
                const uint32_t group = face < mesh.face_group.count ? mesh.face_group[face] : 0;
                if (mesh_of_group[group] == no_place)
                    mesh_of_group[group] =
                        add_group(*node, mesh.face_groups.count != 0 ? text_of(mesh.face_groups[group].name) : "");
                outline_.meshes[mesh_of_group[group]].faces.push_back(face);
            }
        }
        for (MeshSource& source : outline_.meshes)
            source.material_slots = used_material_slots(*scene_.nodes[source.node]->mesh, source.faces);
    }

    uint32_t add_group(const ufbx_node& node, std::string_view group) {
        std::string name(group.empty() ? "default" : group);
        std::ranges::replace(name, ' ', '_');
        outline_.meshes.push_back({.name = name, .node = node.typed_id});
        return add_node(0, name, node).mesh = outline_.meshes.size() - 1;
    }

    void gather_nodes() {
        const ufbx_anim_stack* take = first_take(scene_);
        std::vector<std::pair<const ufbx_node*, uint32_t>> pending;
        const auto push_children = [&](const ufbx_node& node, uint32_t place) {
            const std::vector<const ufbx_node*> children = children_of(node);
            for (size_t i = children.size(); i-- > 0;) pending.emplace_back(children[i], place);
        };
        push_children(*scene_.root_node, 0);
        while (!pending.empty()) {
            const auto [source, parent] = pending.back();
            pending.pop_back();
            const bool is_hidden_by_parent =
                !gathered_[parent].is_visible && ufbx_find_bool(&source->props, "Visibility Inheritance", true);
            ModelNode& node = add_node(parent, text_of(source->name), *source);
            node.local = space_.local_transform(*source, take, take ? take->time_begin : 0);
            node.is_visible = !settings_.import_visibility || (source->visible && !is_hidden_by_parent);
            if (source->mesh) node.mesh = mesh_of(*source);
            push_children(*source, gathered_.size() - 1);
        }
    }

    uint32_t mesh_of(const ufbx_node& node) {
        const ufbx_mesh& mesh = *node.mesh;
        const auto placement = std::bit_cast<Placement>(space_.geometry_to_mesh(node) + 0.0);
        const auto [known, is_new] = known_meshes_.try_emplace({mesh.typed_id, placement}, outline_.meshes.size());
        if (!is_new) return known->second;
        outline_.meshes.push_back(
            {.name = std::string(text_of(node.name)),
             .node = node.typed_id,
             .material_slots = used_material_slots(mesh, {}),
             .is_skinned = space_.is_skinned(node),
             .has_blend_shapes = settings_.import_blend_shapes && !blend_channels_of(mesh).empty()});
        return known->second;
    }

    /// Each part of a mesh hangs on a new child of the mesh's node.
    void split_large_meshes() {
        std::vector<MeshSource> meshes;
        std::vector<uint32_t> firsts;
        for (MeshSource& whole : outline_.meshes) {
            firsts.push_back(meshes.size());
            std::vector<MeshSource> parts = mesh_parts(scene_, settings_, whole);
            if (parts.empty()) meshes.push_back(std::move(whole));
            std::ranges::move(parts, std::back_inserter(meshes));
        }
        firsts.push_back(meshes.size());
        outline_.meshes = std::move(meshes);
        for (size_t place = gathered_.size(); place-- > 0;) {
            const uint32_t whole = gathered_[place].mesh;
            if (whole == no_place) continue;
            const bool is_split = firsts[whole + 1] - firsts[whole] > 1;
            gathered_[place].mesh = is_split ? no_place : firsts[whole];
            for (uint32_t part = firsts[whole]; is_split && part < firsts[whole + 1]; ++part) {
                ModelNode& node = add_node(place, outline_.meshes[part].name, *scene_.nodes[gathered_[place].source]);
                node.mesh = part;
                node.is_visible = gathered_[place].is_visible;
            }
        }
    }

    void arrange(uint32_t root) {
        outline_.places.assign(scene_.nodes.count, no_place);
        std::vector<std::pair<uint32_t, uint32_t>> pending{{root, no_place}};
        while (!pending.empty()) {
            const auto [gathered, parent] = pending.back();
            pending.pop_back();
            const auto place = static_cast<uint32_t>(outline_.nodes.size());
            ModelNode& node = outline_.nodes.emplace_back(std::move(gathered_[gathered]));
            const std::vector<uint32_t> children = std::exchange(node.children, {});
            node.parent = parent;
            if (parent != no_place) {
                node.path = outline_.nodes[parent].path + "/" + node.name;
                outline_.nodes[parent].children.push_back(place);
                path_bytes_ += node.path.size();
                if (path_bytes_ > most_path_bytes)
                    fail(Code::limit_exceeded,
                         "the paths of the model's nodes take more than {} MiB; flatten its hierarchy",
                         most_path_bytes >> 20);
            }
            if (node.source != no_place && outline_.places[node.source] == no_place)
                outline_.places[node.source] = place;

            for (size_t i = children.size(); i-- > 0;) pending.emplace_back(children[i], place);
        }
    }

    const ufbx_scene& scene_;
    const ImportSettings& settings_;
    ModelSpace space_;
    std::vector<ModelNode> gathered_;
    std::map<std::pair<uint32_t, Placement>, uint32_t> known_meshes_;
    size_t path_bytes_ = 0;
    ModelOutline outline_;
};

} // namespace

ModelOutline ModelOutline::of(const ufbx_scene& scene, const ImportSettings& settings, std::string_view name) {
    return OutlineBuilder(scene, settings).build(name);
}

std::vector<uint32_t> used_material_slots(const ufbx_mesh& mesh, std::span<const uint32_t> faces) {
    std::vector<uint32_t> slots;
    std::vector<bool> is_used;
    for (size_t i = 0; i < (faces.empty() ? mesh.faces.count : faces.size()); ++i) {
        const size_t face = faces.empty() ? i : faces[i];
        if (mesh.faces.data[face].num_indices < 3) continue;
        const uint32_t slot = material_slot_of(mesh, face);
        if (slot >= is_used.size()) is_used.resize(slot + size_t{1});
        if (!is_used[slot]) slots.push_back(slot);
        is_used[slot] = true;
    }
    if (slots.empty()) slots.push_back(0);
    return slots;
}

std::vector<const ufbx_node*> children_of(const ufbx_node& node) {
    std::vector<const ufbx_node*> children;
    std::set<const ufbx_node*> listed;
    for (const ufbx_connection& connection : node.element.connections_dst) {
        const ufbx_node* child = ufbx_as_node(connection.src);
        if (child && child->parent == &node && listed.insert(child).second) children.push_back(child);
    }
    // Files before FBX 6 connect nothing to the root.
    for (const ufbx_node* child : node.children)
        if (!listed.contains(child)) children.push_back(child);
    return children;
}

std::vector<const ufbx_blend_channel*> blend_channels_of(const ufbx_mesh& mesh) {
    std::vector<const ufbx_blend_channel*> channels;
    for (const ufbx_blend_deformer* deformer : mesh.blend_deformers)
        for (const ufbx_blend_channel* channel : deformer->channels)
            if (channel->keyframes.count != 0) channels.push_back(channel);
    return channels;
}

} // namespace unprefab
