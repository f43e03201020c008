#include "destinations/gltf/mesh_materials.hpp"

#include "convert/material/origin.hpp"
#include "scene/node_tree.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// Each place in the world costs a mesh images of its own.
constexpr size_t most_baked_places = 8;

bool has_unit_uvs(const MeshSurface& surface, uint8_t uv_sets) {
    constexpr float slack = 0.01F;
    for (int channel = 0; channel < 2 * static_cast<int>(Geometry::uv_sets); ++channel) {
        if ((uv_sets >> (channel / 2) & 1) == 0) continue;
        const Vec2 range = surface.range({MeshAttribute::Kind::uv, channel});
        if (range.x < -slack || range.y > 1 + slack) return false;
    }
    return true;
}

class MaterialFitter {
public:
    explicit MaterialFitter(const Lowering& lowering) : lowering_(lowering), scene_(lowering.scene) {
        for (const Animation& animation : scene_.animations)
            for (const Track& track : animation.tracks) animated_.insert(track.material.get());
    }

    void run() {
        std::map<uint32_t, std::vector<NodeIndex>> users;
        for (NodeIndex node = 0; node < scene_.nodes.size(); ++node)
            if (const std::optional<uint32_t> mesh = scene_.nodes[node].mesh;
                mesh && scene_.nodes[node].is_written && has_need(*mesh, false))
                users[*mesh].push_back(node);
        for (const auto& [mesh, nodes] : users) fit_mesh(mesh, nodes);
        // The coarser levels hang on no node.
        for (const LodGroup& group : scene_.lod_groups)
            for (const LodGroup::Level& level : group.levels)
                for (const PlacedMesh& placed : level.renderers)
                    if (Mesh& mesh = scene_.meshes[placed.mesh]; users.try_emplace(placed.mesh).second)
                        for (Primitive& primitive : mesh.primitives)
                            fit(primitive, *mesh.geometry, world_matrix(scene_, placed.node), true);
        for (Mesh& mesh : scene_.meshes)
            for (Primitive& primitive : mesh.primitives)
                if (primitive.material && primitive.material->has_srgb_vertex_colors && !primitive.material->custom &&
                    primitive.color_sets.empty() && !mesh.geometry->colors.empty())
                    primitive.color_sets = {linear_colors(*mesh.geometry)};
    }

private:
    using Colors = std::shared_ptr<const std::vector<Vec4>>;

    static const MeshNeeds* needs_of(const Primitive& primitive) {
        const Material* material = primitive.material.get();
        if (!material || !material->origin || material->custom || !primitive.color_sets.empty()) return nullptr;
        const MeshNeeds& needs = material->origin->needs;
        return needs.surface || needs.placement || needs.unit_uv_sets != 0 ? &needs : nullptr;
    }

    bool has_need(uint32_t mesh, bool of_placement) const {
        return std::ranges::any_of(scene_.meshes[mesh].primitives, [&](const Primitive& primitive) {
            const MeshNeeds* needs = needs_of(primitive);
            return needs && (needs->placement || !of_placement);
        });
    }

    Colors linear_colors(const Geometry& geometry) {
        Colors& colors = linear_colors_[&geometry];
        if (colors) return colors;
        std::vector<Vec4> linear = geometry.colors;
        for (Vec4& color : linear) color = glm::clamp(Vec4(srgb_to_linear(Vec3(color)), color.a), 0.0F, 1.0F);
        return colors = std::make_shared<const std::vector<Vec4>>(std::move(linear));
    }

    void fit_mesh(uint32_t index, const std::vector<NodeIndex>& nodes) {
        const Mesh original = scene_.meshes[index];
        const bool follows_place = has_need(index, true);
        const bool bakes_each = follows_place && nodes.size() <= most_baked_places;
        for (const NodeIndex node : std::span(nodes).first(bakes_each ? nodes.size() : 1)) {
            Mesh mesh = original;
            const bool is_shared = (follows_place && !bakes_each) || scene_.nodes[node].instances;
            for (Primitive& primitive : mesh.primitives)
                fit(primitive, *mesh.geometry, world_matrix(scene_, node), is_shared);
            if (node == nodes.front()) {
                scene_.meshes[index] = std::move(mesh);
            } else {
                scene_.nodes[node].mesh = static_cast<uint32_t>(scene_.meshes.size());
                scene_.meshes.push_back(std::move(mesh));
            }
        }
    }

    void fit(Primitive& primitive, const Geometry& geometry, const Mat4& world, bool is_shared) {
        const MeshNeeds* needs = needs_of(primitive);
        const Submesh& submesh = geometry.submeshes[primitive.submesh];
        if (!needs || submesh.indices.empty()) return;
        const MeshSurface surface(geometry, primitive.submesh, world, lowering_.context.settings.mirror);
        if (!needs->surface && !needs->placement && has_unit_uvs(surface, needs->unit_uv_sets)) return;
        const std::shared_ptr<const Material> general = primitive.material;
        const MaterialOrigin& origin = *general->origin;
        if (animated_.contains(general.get()) || submesh.topology != Topology::triangles)
            return report_losses(origin,
                                 {"how it varies over a mesh that has no faces, or whose material a clip changes"});

        Properties values = origin.properties;
        std::optional<MapMaker> maps;
        Material material = origin.lower(values, maps, &surface, false).material;
        material.name = general->name;
        material.shader = general->shader;
        material.source = general->source;
        std::set<std::string> losses;
        if (maps->fit.is_rough) losses.insert("all of how it varies over a mesh whose UVs overlap");
        if (needs->placement && is_shared) losses.insert("how it differs between the many places of one mesh");
        if (std::vector<Vec4>& colors = maps->fit.vertex_colors; !colors.empty()) {
            losses.insert("how it varies between the vertices of a mesh whose UVs overlap");
            if (material.uses_vertex_colors && !geometry.colors.empty()) {
                const std::vector<Vec4>& own =
                    material.has_srgb_vertex_colors ? *linear_colors(geometry) : geometry.colors;
                for (size_t i = 0; i < colors.size(); ++i) colors[i] *= glm::clamp(own[i], 0.0F, 1.0F);
            }
            primitive.color_sets = {std::make_shared<const std::vector<Vec4>>(std::move(colors))};
        }
        if (maps->losses.contains(MapMaker::lost_detail)) losses.insert(MapMaker::lost_detail);
        report_losses(origin, losses);
        primitive.material = std::make_shared<const Material>(std::move(material));
    }

    const Lowering& lowering_;
    Scene& scene_;
    std::set<const Material*> animated_;
    std::map<const Geometry*, Colors> linear_colors_;
};

} // namespace

void fit_materials_to_meshes(const Lowering& lowering) {
    MaterialFitter(lowering).run();
}

} // namespace unprefab
