#include "convert/terrain/plants.hpp"

#include "convert/mesh/renderers.hpp"
#include "convert/safe_numbers.hpp"
#include "convert/terrain/details.hpp"
#include "convert/terrain/forest.hpp"
#include "convert/terrain/grass.hpp"
#include "scene/instances.hpp"
#include "scene/repair.hpp"

namespace unprefab {
namespace {

constexpr double most_details = 2'000'000;
constexpr float farthest_plant = 1e6F;

float footprint_of(const Geometry& geometry, const Mat4& matrix) {
    Vec3 low(0);
    Vec3 high(0);
    for (const Vec3& position : geometry.positions) {
        const Vec3 placed(matrix * Vec4(position, 1));
        low = glm::min(low, placed);
        high = glm::max(high, placed);
    }
    return std::max(high.x - low.x, high.z - low.z);
}

Transform repaired(Transform transform) {
    repair(transform);
    return transform;
}

} // namespace

Planter::Prototype Planter::load(ObjectKey key) {
    const Hierarchy hierarchy = load_plant(builder_.context.library, builder_.context.prefabs, key);
    const Root root{RootKind::prefab, key.asset->source, std::string(hierarchy[0].name), key};
    SceneBuilder parts(builder_.context, root, hierarchy);
    convert_renderers(parts);

    Prototype prototype{.name = root.name,
                        .scale = parts.scene.nodes[0].local.scale,
                        .has_lod_group = hierarchy[0].find(ClassId::lod_group) != nullptr};
    std::vector<Mesh>& meshes = builder_.scene.meshes;
    std::map<uint32_t, uint32_t> mesh_indices;
    std::vector<Mat4> matrices;
    for (Node& node : parts.scene.nodes) {
        const bool is_top = node.parent == no_node;
        const Mat4 matrix = matrices.emplace_back(is_top ? Mat4(1) : matrices[node.parent] * node.local.matrix());
        node.is_hidden |= !is_top && parts.scene.nodes[node.parent].is_hidden;
        if (!node.mesh || node.is_hidden) continue;
        const auto [entry, is_new] = mesh_indices.try_emplace(*node.mesh, meshes.size());
        if (is_new) meshes.emplace_back(parts.scene.meshes[*node.mesh]).is_skinned = false;
        prototype.parts.push_back({node.name, entry->second, repaired(Transform::of(matrix))});
        const Mat4 scaled = Transform{.scale = prototype.scale}.matrix() * matrix;
        prototype.width = std::max(prototype.width, footprint_of(*meshes[entry->second].geometry, scaled));
    }
    return prototype;
}

const Planter::Prototype& Planter::prototype(const TerrainSite& site, Value reference) {
    const Prototype* found = &nothing_;
    builder_.attempt(site.terrain.owner, [&] {
        const std::optional<ObjectKey> key = builder_.context.library.resolve(*site.data.key.asset, reference);
        if (!key) return builder_.inform(Code::not_drawn, site.terrain.owner, "a plant of the terrain has no prefab");
        const auto [entry, is_new] = prototypes_.try_emplace(*key);
        if (is_new) entry->second = load(*key);
        found = &entry->second;
    });
    return *found;
}

void Planter::plant(NodeIndex parent, const Prototype& prototype, std::span<const Transform> transforms,
                    float draw_distance) {
    std::vector<Node>& nodes = builder_.scene.nodes;
    const auto placed = [&](Transform transform) {
        transform.scale *= prototype.scale;
        return repaired(builder_.mirror(transform));
    };
    const auto add_part = [&](NodeIndex above, const Part& part) -> Node& {
        Node& node = nodes[builder_.add_helper(above, part.name)];
        node.mesh = part.mesh;
        return node;
    };
    if (prototype.parts.empty() || transforms.empty()) return;
    if (builder_.context.settings.instancing) {
        for (const Part& part : prototype.parts) {
            Instances instances{.draw_distance = draw_distance};
            for (const Transform& transform : transforms)
                instances.transforms.push_back(
                    repaired(Transform::of(placed(transform).matrix() * part.local.matrix())));
            add_part(parent, part).instances = std::make_shared<const Instances>(std::move(instances));
        }
        return;
    }
    const bool is_one_node = prototype.parts.size() == 1 && prototype.parts[0].local.matrix() == Mat4(1);
    for (const Transform& transform : transforms) {
        const NodeIndex node = builder_.add_helper(parent, prototype.name);
        nodes[node].local = placed(transform);
        if (is_one_node)
            nodes[node].mesh = prototype.parts[0].mesh;
        else
            for (const Part& part : prototype.parts) add_part(node, part).local = part.local;
    }
}

void Planter::add_trees(const TerrainSite& site) {
    const ObjectIndex object = site.terrain.owner;
    const Forest forest = read_forest(site.data.fields);
    if (forest.damaged != 0) {
        builder_.warn(Code::damaged, object,
                      fmt::format("{} trees with no prototype or no finite position were left out", forest.damaged));
        builder_.context.report.count("trees", false, forest.damaged);
    }
    if (forest.is_tinted) builder_.warn(Code::approximated, object, "the tints of single trees are not applied");
    NodeIndex group = no_node;
    for (const Grove& grove : forest.groves) {
        const Prototype& tree = prototype(site, grove.prefab);
        builder_.context.report.count("trees", !tree.parts.empty(), grove.saved_transforms.size());
        if (tree.parts.empty()) continue;
        if (group == no_node) group = builder_.add_helper(site.node, "Trees");
        plant(group, tree, grove.transforms(tree.has_lod_group),
              bounded(site.terrain.fields["m_TreeDistance"], 0, 0, farthest_plant));
    }
}

Planter::Prototype Planter::grass(const TerrainSite& site, Value fields) {
    Prototype prototype{.width = 1};
    builder_.attempt(site.terrain.owner, [&] {
        std::optional<Mesh> mesh = grass_mesh(builder_.context, *site.data.key.asset, fields);
        if (!mesh)
            return builder_.warn(Code::not_converted, site.terrain.owner,
                                 "a kind of grass has no texture that can be read");
        prototype.parts.push_back({mesh->name, static_cast<uint32_t>(builder_.scene.meshes.size())});
        builder_.scene.meshes.push_back(std::move(*mesh));
    });
    return prototype;
}

void Planter::add_details(const TerrainSite& site) {
    const ObjectIndex object = site.terrain.owner;
    const Value database = site.data.fields["m_DetailDatabase"];
    const DetailMap map(database, site.field);
    const float density = bounded(site.terrain.fields["m_DetailObjectDensity"], 1, 0, 1);
    struct Kind {
        size_t layer;
        Prototype prototype;
        double per_unit;
    };
    std::vector<Kind> kinds;
    double count = 0;
    for (size_t layer = 0; layer < database["m_DetailPrototypes"].size(); ++layer) {
        const Value fields = database["m_DetailPrototypes"].at(layer);
        if (map.total(layer) == 0) continue;
        if (!builder_.context.settings.instancing) {
            builder_.warn(Code::not_converted, object,
                          "a kind of grass or detail mesh was left out; --instancing writes it");
            continue;
        }
        Prototype kind = fields["usePrototypeMesh"].flag() ? prototype(site, fields["prototype"]) : grass(site, fields);
        if (kind.parts.empty()) continue;
        const float share = fields["useDensityScaling"].flag(true) ? density : 1;
        const double per_unit = share * map.plants_per_unit(layer, kind.width);
        kinds.push_back({layer, std::move(kind), per_unit});
        count += per_unit * static_cast<double>(map.total(layer));
    }
    if (kinds.empty()) return;
    builder_.inform(Code::approximated, object,
                    "details follow the painted density, but not Unity's own positions, and do not sway");
    if (count > most_details)
        builder_.warn(Code::approximated, object,
                      fmt::format("{:.0f} details were thinned out to {:.0f}", count, most_details));
    const NodeIndex group = builder_.add_helper(site.node, "Details");
    for (const Kind& kind : kinds)
        plant(group, kind.prototype,
              map.scatter(kind.layer, kind.per_unit * most_details / std::max(count, most_details)),
              bounded(site.terrain.fields["m_DetailObjectDistance"], 0, 0, farthest_plant));
}

} // namespace unprefab
