#include "convert/mesh/renderers.hpp"

#include "convert/mesh/color_sets.hpp"
#include "convert/mesh/draw.hpp"
#include "convert/mesh/levels_of_detail.hpp"
#include "convert/mesh/skin.hpp"
#include "convert/project_settings.hpp"
#include "convert/safe_numbers.hpp"

#include "convert/text/texts.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

constexpr std::string_view total = "renderers";

ShadowMode shadow_mode(const Component& renderer) {
    return static_cast<ShadowMode>(renderer.fields["m_CastShadows"].integer(1) & 3);
}

/// Empty when it is drawn.
std::string_view why_not_drawn(const SceneBuilder& builder, const Component& renderer,
                               const std::set<const Component*>& far) {
    if (!renderer.is_enabled() && !builder.context.settings.keep_inactive && !builder.switched.contains(&renderer))
        return "a disabled renderer was left out; --inactive keep writes it";
    if (far.contains(&renderer) && !builder.context.settings.all_lods)
        return "a further level of detail was left out; --lod all writes it";
    return {};
}

std::vector<const Component*> drawn_renderers(const SceneBuilder& builder, const std::set<const Component*>& far) {
    std::vector<const Component*> drawn;
    for (const GameObject& object : builder.hierarchy.objects()) {
        for (const Component& component : object.components) {
            if (component.class_id != ClassId::mesh_renderer && component.class_id != ClassId::skinned_mesh_renderer)
                continue;
            // Its text is converted on its own.
            if (builder.is_converted(component.owner) && renders_text(object)) {
                builder.context.report.count(total, true);
                continue;
            }
            if (builder.is_converted(component.owner) && component.fields) {
                const std::string_view cause = why_not_drawn(builder, component, far);
                if (cause.empty()) {
                    drawn.push_back(&component);
                    continue;
                }
                builder.inform(Code::not_drawn, component.owner, std::string(cause));
            }
            builder.context.report.count(total, false);
        }
    }
    return drawn;
}

/// As in Unity, a submesh without a slot is not drawn, and each slot past the last submesh draws that again.
std::vector<Primitive> primitives_of(const SceneBuilder& builder, const Draw& draw) {
    const std::vector<Submesh>& submeshes = draw.mesh->geometry.submeshes;
    const ObjectIndex object = draw.renderer->owner;
    std::vector<Primitive> primitives;
    for (size_t slot = 0; slot < draw.materials.size() && !submeshes.empty(); ++slot) {
        const auto submesh = static_cast<uint32_t>(std::min(slot, submeshes.size() - 1));
        const bool repeats = slot > submesh && draw.materials[slot] == draw.materials[slot - 1];
        if (!submeshes[submesh].indices.empty() && !repeats) primitives.push_back({submesh, draw.materials[slot]});
    }
    if (draw.materials.size() < submeshes.size())
        builder.inform(Code::not_drawn, object, "a submesh for which the renderer has no material slot is not drawn");
    else if (primitives.empty())
        builder.inform(Code::not_drawn, object, "the mesh has no faces");
    return primitives;
}

std::vector<float> morph_weights_of(const SceneBuilder& builder, const Draw& draw) {
    const std::vector<float>& full = draw.mesh->morph_full_weights;
    const Value saved = draw.renderer->fields["m_BlendShapeWeights"];
    std::vector<float> weights(draw.mesh->geometry.morph_targets.size());
    for (size_t i = 0; i < weights.size(); ++i)
        weights[i] = finite_or_zero(saved.at(i).real() / (i < full.size() ? full[i] : 100));
    if (!weights.empty() && project_settings(builder.context, builder.hierarchy.asset()).clamps_blend_shapes)
        for (float& weight : weights) weight = std::clamp(weight, 0.0F, 1.0F);
    return weights;
}

/// Stores a mesh once for all renderers that draw it alike.
class MeshTable {
public:
    explicit MeshTable(SceneBuilder& builder)
        : scene_(builder.scene), color_rules_(builder.context.settings.color_rules) {}

    uint32_t add(Mesh mesh) {
        Key key{mesh.geometry.get(), mesh.is_skinned, {}};
        for (const Primitive& primitive : mesh.primitives)
            std::get<2>(key).emplace_back(primitive.submesh, primitive.material.get());
        const auto [entry, is_new] = indices_.try_emplace(std::move(key), scene_.meshes.size());
        if (is_new) fill_color_sets(scene_.meshes.emplace_back(std::move(mesh)), color_rules_);
        return entry->second;
    }

private:
    using Key = std::tuple<const Geometry*, bool, std::vector<std::pair<uint32_t, const Material*>>>;
    Scene& scene_;
    std::span<const ColorRule> color_rules_;
    std::map<Key, uint32_t> indices_;
};

std::optional<PlacedMesh> add_renderer(SceneBuilder& builder, const Draw& draw, MeshTable& meshes, bool is_far) {
    if (!draw.mesh) return std::nullopt;
    std::vector<Primitive> primitives = primitives_of(builder, draw);
    if (primitives.empty()) return std::nullopt;
    const ShadowMode shadows = shadow_mode(*draw.renderer);
    PlacedMesh placed{.skin = convert_skin(builder, draw), .is_shadow_only = shadows == ShadowMode::only};
    placed.node = node_for(builder, *draw.renderer);
    placed.mesh = meshes.add(
        {draw.mesh->name, geometry_of(draw.mesh), std::move(primitives), placed.skin.has_value(), false, draw.source});
    Node& node = builder.scene.nodes[placed.node];
    if (shadows != ShadowMode::on) node.shadows = shadows;
    if (is_far) return placed;
    if (placed.is_shadow_only) {
        builder.scene.shadow_casters.push_back(placed);
    } else {
        node.mesh = placed.mesh;
        node.skin = placed.skin;
        node.morph_weights = morph_weights_of(builder, draw);
    }
    return placed;
}

} // namespace

NodeIndex node_for(SceneBuilder& builder, const Component& renderer) {
    const GameObject& object = builder.hierarchy[renderer.owner];
    const bool has_children = object.subtree_end > renderer.owner + 1;
    const bool may_hide = !renderer.is_enabled() || builder.switched.contains(&renderer);
    const bool needs_helper = builder.context.settings.renderer_nodes || builder.scene.nodes[renderer.owner].mesh ||
                              (may_hide && has_children);
    const NodeIndex node = needs_helper ? builder.add_helper(renderer.owner, object.name) : renderer.owner;
    builder.scene.nodes[node].is_hidden |= !renderer.is_enabled();
    if (needs_helper) builder.scene.nodes[node].object = renderer.entry;
    return node;
}

void convert_renderers(SceneBuilder& builder) {
    const bool all_lods = builder.context.settings.all_lods;
    const std::set<const Component*> far = far_renderers(builder.hierarchy);
    MeshTable meshes(builder);
    std::map<const Component*, PlacedMesh> converted;
    for (const Draw& draw : prepare_draws(builder, drawn_renderers(builder, far))) {
        const std::optional<PlacedMesh> placed = add_renderer(builder, draw, meshes, far.contains(draw.renderer));
        builder.context.report.count(total, placed.has_value());
        if (placed && all_lods) converted.emplace(draw.renderer, *placed);
    }
    if (all_lods) convert_lod_groups(builder, converted);
}

} // namespace unprefab
