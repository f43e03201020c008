#include "convert/terrain/terrain.hpp"

#include "base/once.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/material/material.hpp"
#include "convert/material/shader_lookup.hpp"
#include "convert/source_asset.hpp"
#include "convert/terrain/layers.hpp"
#include "convert/terrain/plants.hpp"
#include "scene/terrain.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// The ground is drawn and collided with, but a world of many tiles must not stay in memory.
class TerrainMeshCache {
public:
    std::shared_ptr<const TerrainMesh> get(ObjectKey key, const std::function<TerrainMesh()>& make) {
        Slot& slot = *slots_.get(key, [] { return std::make_unique<Slot>(); });
        const std::scoped_lock lock(slot.mutex);
        std::shared_ptr<const TerrainMesh> mesh = slot.mesh.lock();
        if (!mesh) slot.mesh = mesh = std::make_shared<const TerrainMesh>(make());
        return mesh;
    }

private:
    struct Slot {
        std::mutex mutex;
        std::weak_ptr<const TerrainMesh> mesh;
    };
    OnceMap<ObjectKey, std::unique_ptr<Slot>> slots_;
};

Heightfield heightfield_of(const Object& data) {
    return in_file(data.key.asset->source, [&] { return read_heightfield(data.fields); });
}

TerrainMesh mesh_of(const Context& context, const Heightfield& field) {
    TerrainMesh mesh = triangulate(field);
    context.settings.mirror.apply(mesh.geometry);
    return mesh;
}

/// All images of a terrain have Unity's +Z at the top, as its weight maps do.
std::shared_ptr<const Heights> heights_of(const Heightfield& field, const Mirror& mirror) {
    const int side = field.cells + 1;
    std::vector<uint16_t> rows(field.samples.size());
    for (int z = 0; z < side; ++z)
        for (int x = 0; x < side; ++x) rows[field.index(x, field.cells - z)] = 2 * field.at(x, z);
    return std::make_shared<const Heights>(Heights{side, std::move(rows), mirror(Vec3(0, 0, field.size.z)),
                                                   mirror(Vec3(field.step().x, 0, 0)),
                                                   mirror(Vec3(0, 0, -field.step().z)), field.step().y / 2});
}

void attach_heights(Context& context, const TerrainSite& site, Terrain& terrain) {
    const Heights& heights = *terrain.heights;
    const Heightfield& field = site.field;
    const std::string name(site.data.name());
    const Bytes png = encode_png_grey16(heights.samples, heights.side, heights.side);
    terrain.height_image = context.attach("terrain", name + "-heights", ".png", png);
    if (field.solid.empty()) return;
    Image holes(field.cells, field.cells);
    std::ranges::fill(holes.span(), UINT8_MAX);
    for (int z = 0; z < field.cells; ++z)
        for (int x = 0; x < field.cells; ++x)
            if (field.is_hole(x, z)) std::fill_n(holes.at(x, field.cells - 1 - z), 3, 0);
    terrain.holes = context.attach("terrain", name + "-holes", ".png", encode_png(holes, context.pool));
}

/// The terrain's own material, if Unity draws that rather than the layers; else null.
std::shared_ptr<const Material> own_material(SceneBuilder& builder, const Component& terrain, bool has_layers) {
    constexpr int64_t custom = 3;
    constexpr std::string_view stock[] = {
        "Standard", "Universal Render Pipeline/", "HDRP/", "Nature/", "Unlit/", "Legacy Shaders/", "Mobile/"};
    if (terrain.fields["m_MaterialType"].integer(custom) != custom) return nullptr;
    std::optional<ObjectKey> key;
    // The pipelines' default terrain materials are in packages, which are seldom among the inputs.
    Report().attempt(Level::info, {},
                     [&] { key = builder.hierarchy.asset_at(terrain, terrain.fields["m_MaterialTemplate"]); });
    if (!key || key->asset->built_in != BuiltIn::no) return nullptr;
    const std::string& shader = find_shader(builder.context, load_material(builder.context.library, *key)).name;
    const bool is_stock = std::ranges::any_of(stock, [&](std::string_view start) { return shader.starts_with(start); });
    if (is_stock && shader.find("Terrain") != std::string::npos) return nullptr;
    if (is_stock || !has_layers) return convert_material(builder.context, *key);
    builder.warn(Code::approximated, terrain.owner,
                 fmt::format("the terrain's layers were blended as Unity's own shader does, not as {} may", shader));
    return nullptr;
}

std::shared_ptr<const Material> material_of(SceneBuilder& builder, const TerrainSite& site, Terrain& terrain) {
    const ObjectIndex object = site.terrain.owner;
    std::shared_ptr<const Material> material;
    builder.attempt(object, [&] {
        material = convert_layers(builder, object, site.data, {site.field.size.x, site.field.size.z}, terrain);
    });
    builder.attempt(object, [&] {
        if (auto own = own_material(builder, site.terrain, material != nullptr)) material = std::move(own);
    });
    if (material) return material;
    return std::make_shared<const Material>(
        Material{.name = std::string(site.data.name()), .base_color = {Vec3(0.5F), 1}});
}

void add_ground(SceneBuilder& builder, const TerrainSite& site) {
    Context& context = builder.context;
    const ObjectIndex object = site.terrain.owner;
    Terrain terrain{
        .node = site.node, .heights = heights_of(site.field, context.settings.mirror), .size = site.field.size};
    attach_heights(context, site, terrain);
    const std::shared_ptr<const Material> material = material_of(builder, site, terrain);
    const auto mesh =
        context.cache<TerrainMeshCache>().get(site.data.key, [&] { return mesh_of(context, site.field); });
    if (mesh->is_coarsened)
        builder.warn(Code::approximated, object,
                     fmt::format("the terrain is so large and rough that its mesh is up to {:.2f} m off its heights; "
                                 "the heights image is exact",
                                 mesh->max_error));
    Node& node = builder.scene.nodes[site.node];
    terrain.max_error = mesh->max_error;
    builder.scene.terrains.push_back(std::move(terrain));
    if (!site.terrain.fields["m_DrawHeightmap"].flag(true) || mesh->geometry.positions.empty())
        return builder.inform(Code::not_drawn, object, "the terrain's ground is switched off, or is all holes");
    node.mesh = builder.scene.meshes.size();
    builder.scene.meshes.push_back({std::string(site.data.name()),
                                    {mesh, &mesh->geometry},
                                    {{0, material}},
                                    false,
                                    false,
                                    source_asset(site.data.key)});
    if (!site.terrain.fields["m_ShadowCastingMode"].or_else(site.terrain.fields["m_CastShadows"]).flag(true))
        node.shadows = ShadowMode::off;
}

NodeIndex ground_node_for(SceneBuilder& builder, const Component& terrain) {
    const std::optional<Transform> placement = terrain_placement(builder, terrain.owner);
    const bool has_renderer =
        builder.hierarchy[terrain.owner].find(ClassId::mesh_renderer) || builder.scene.nodes[terrain.owner].mesh;
    if (!placement && terrain.is_enabled() && !has_renderer) return terrain.owner;
    const NodeIndex node = builder.add_helper(terrain.owner, builder.hierarchy[terrain.owner].name);
    builder.scene.nodes[node].object = terrain.entry;
    builder.scene.nodes[node].local = placement.value_or(Transform());
    builder.scene.nodes[node].is_hidden = !terrain.is_enabled();
    return node;
}

void convert_terrain(SceneBuilder& builder, const Component& terrain, Planter& planter) {
    const std::optional<ObjectKey> key = builder.hierarchy.asset_at(terrain, terrain.fields["m_TerrainData"]);
    if (!key) fail(Code::not_drawn, "the terrain has no TerrainData");
    const Object data = builder.context.library.read(*key);
    const Heightfield field = heightfield_of(data);
    const TerrainSite site{terrain, data, field, ground_node_for(builder, terrain)};
    add_ground(builder, site);
    if (!terrain.fields["m_DrawTreesAndFoliage"].flag(true))
        return builder.inform(Code::not_drawn, terrain.owner, "the terrain's trees and details are switched off");
    builder.attempt(terrain.owner, [&] { planter.add_trees(site); });
    builder.attempt(terrain.owner, [&] { planter.add_details(site); });
}

} // namespace

void convert_terrains(SceneBuilder& builder) {
    Planter planter(builder);
    for (const GameObject& object : builder.hierarchy.objects()) {
        const Component* terrain = object.find(ClassId::terrain);
        if (!terrain) continue;
        const bool is_converted = builder.is_converted(terrain->owner) && terrain->fields &&
                                  builder.is_wanted(*terrain) &&
                                  builder.attempt(terrain->owner, [&] { convert_terrain(builder, *terrain, planter); });
        builder.context.report.count("terrains", is_converted);
    }
}

std::shared_ptr<const Geometry> terrain_geometry(Context& context, ObjectKey terrain_data) {
    const auto mesh = context.cache<TerrainMeshCache>().get(
        terrain_data, [&] { return mesh_of(context, heightfield_of(context.library.read(terrain_data))); });
    return {mesh, &mesh->geometry};
}

std::optional<Transform> terrain_placement(const SceneBuilder& builder, ObjectIndex object) {
    const Mat3 world(builder.world(object));
    if (world == Mat3(1)) return std::nullopt;
    const Transform undone = Transform::of(Mat4(glm::inverse(world)));
    if (!std::isnormal(glm::determinant(world)) || !is_finite(Vec4(undone.scale, undone.rotation.w)))
        fail(Code::unsupported, "a terrain cannot stand below an object with a scale of zero; set that scale to 1");
    return builder.mirror(undone);
}

} // namespace unprefab
