#include "destinations/godot/nodes/renderers.hpp"

#include "destinations/godot/nodes/terrain.hpp"
#include "destinations/godot/resources/materials.hpp"
#include "destinations/godot/resources/meshes.hpp"
#include "destinations/godot/shaders/shader_material.hpp"
#include "scene/by_node.hpp"
#include "scene/material.hpp"

#include <algorithm>
#include <set>

namespace unprefab::godot {
namespace {

/// In metres from the camera. An end of 0 is none.
struct VisibilityRange {
    float begin = 0;
    float end = 0;
};

/// Unity switches levels by their size on screen, and Godot by their distance. These agree at a view of 60 degrees.
std::map<NodeIndex, VisibilityRange> visibility_ranges(const Builder& builder) {
    const float view_height = 2 * std::tan(glm::radians(30.0F));
    std::map<NodeIndex, VisibilityRange> ranges;
    for (const LodGroup& group : builder.scene.lod_groups) {
        const Mat3 world(builder.plan.relative(no_node, group.node));
        const float scale = std::max({glm::length(world[0]), glm::length(world[1]), glm::length(world[2])});
        // To a power of two, so that an instance of about its prefab's size overrides nothing.
        const float size = group.size * std::exp2(std::round(std::log2(scale))) * builder.game.lod_bias;
        float begin = 0;
        for (const LodGroup::Level& level : group.levels) {
            const float end = rounded(size / (view_height * level.screen_height));
            for (const PlacedMesh& placed : level.renderers)
                ranges.try_emplace(placed.node, VisibilityRange{begin}).first->second.end = end;
            begin = end > 0 ? end : std::numeric_limits<float>::max();
        }
        if (group.fade != LodGroup::Fade::none)
            builder.inform(Code::approximated, group.node, "its levels of detail switch without fading");
    }
    return ranges;
}

/// A copy that a clip can change for one node alone. A file holds equal resources once, so a name sets it apart.
Variant animated_material(Builder& builder, const TreeNode& node, const std::string& property,
                          const Material& material) {
    const auto copy_for = [&](const TreeNode& owner) -> Variant {
        Properties properties = (material.shading ? shader_material : standard_material)(builder.project, material);
        properties.replace("resource_name", Variant::string(fmt::format("{} {}", material.name, owner.object)))
            .set("resource_local_to_scene", true);
        if (material.shading) return embedded_resource("ShaderMaterial", std::move(properties));
        if (material.emission == Vec3(0) && !material.emission_map)
            properties.set("emission_enabled", true)
                .set("emission_energy_multiplier", material.emission_strength, 1.0F);
        return embedded_resource("StandardMaterial3D", std::move(properties));
    };
    if (const Variant* inherited = node.original ? node.original->properties.find(property) : nullptr)
        for (const TreeNode* owner = node.original; owner; owner = owner->original)
            if (copy_for(*owner) == *inherited) return *inherited;
    return copy_for(node);
}

class RendererSetter {
public:
    explicit RendererSetter(Builder& builder)
        : builder_(builder), ranges_(visibility_ranges(builder)), lightmap_uses_(builder.scene.lightmap_uses),
          terrains_(builder.scene.terrains) {
        for (const Animation& animation : builder.scene.animations)
            for (const Track& track : animation.tracks)
                if (track.material) animated_.insert(track.material.get());
    }

    void set(const Part& part) {
        const Node& node = builder_.scene.nodes[part.node];
        const Mesh& mesh = builder_.scene.meshes[node.mesh.value_or(0)];
        Properties& properties = builder_.properties(part.tree_node);
        const LightmapUse* lightmap = lightmap_uses_.first(part.node);
        const int second_uv_set = lightmap ? lightmap->uv_set : 1;
        ResourcePtr& resource = meshes_[{&mesh, second_uv_set}];
        if (!resource) resource = mesh_resource(builder_.project, mesh, second_uv_set);

        properties.set("mesh", resource)
            .set("cast_shadow", static_cast<int>(node.shadows), 1)
            .set("sorting_offset", sorting_offset(node.sorting_order), 0.0F);
        if (const auto range = ranges_.find(part.node); range != ranges_.end())
            properties.set("visibility_range_begin", range->second.begin, 0.0F)
                .set("visibility_range_end", range->second.end, 0.0F);
        if (std::ranges::any_of(node.morph_weights, [](float weight) { return weight != 0; })) {
            const std::vector<std::string> names = blend_shape_names(*mesh.geometry);
            for (size_t i = 0; i < names.size(); ++i)
                properties.set("blend_shapes/" + names[i], node.morph_weights[i], 0.0F);
        }
        for (size_t surface = 0; surface < std::min(mesh.primitives.size(), most_surfaces); ++surface)
            properties.set(material_property(surface), material_of(part, surface, mesh.primitives[surface].material));
    }

private:
    Variant material_of(const Part& part, size_t surface, const std::shared_ptr<const Material>& material) {
        if (animated_.contains(material.get()))
            return animated_material(builder_, builder_.tree.nodes[part.tree_node], material_property(surface),
                                     *material);
        if (const Terrain* terrain = terrains_.first(part.node); terrain && !material->source.asset)
            if (const ResourcePtr blended = terrain_material(builder_, *terrain)) return blended;
        ResourcePtr& resource = materials_[material.get()];
        if (!resource) resource = material_resource(builder_.project, material);
        return resource;
    }

    Builder& builder_;
    const std::map<NodeIndex, VisibilityRange> ranges_;
    const ByNode<LightmapUse> lightmap_uses_;
    const ByNode<Terrain> terrains_;
    std::set<const Material*> animated_;
    std::map<std::pair<const Mesh*, int>, ResourcePtr> meshes_;
    std::map<const Material*, ResourcePtr> materials_;
};

} // namespace

void hang_all_meshes(Scene& scene) {
    const auto hang = [&](const PlacedMesh& placed) {
        scene.nodes[placed.node].mesh = placed.mesh;
        scene.nodes[placed.node].skin = placed.skin;
    };
    std::ranges::for_each(scene.shadow_casters, hang);
    for (const LodGroup& group : scene.lod_groups)
        for (const LodGroup::Level& level : group.levels) std::ranges::for_each(level.renderers, hang);
}

void set_renderers(Builder& builder) {
    RendererSetter setter(builder);
    builder.for_each_part(Part::Kind::mesh, [&](NodeIndex, const Part& part) {
        builder.bind_visibility(part);
        setter.set(part);
    });
}

std::string material_property(size_t surface) {
    return fmt::format("surface_material_override/{}", surface);
}

} // namespace unprefab::godot
