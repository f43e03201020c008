#include "convert/avatar/wardrobe/dressing.hpp"

#include "convert/avatar/expressions.hpp"
#include "convert/avatar/wardrobe/material_changes.hpp"
#include "convert/material/material.hpp"
#include "scene/material.hpp"
#include "scene/mesh_edits.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// Unity's weight of a whole blend shape.
constexpr float full_weight = 100;

NodeIndex node_on(std::span<const Part> parts, Spot spot) {
    return parts[spot.part].node_of(spot.object);
}

/// Calls `visit` with the link, and the node and target at each of its ends.
template <class Visit>
void for_each_linked_shape(const Figure& figure, std::span<const Part> parts, std::span<const ShapeLink> links,
                           Visit visit) {
    for (const ShapeLink& link : links) {
        const NodeIndex from = node_on(parts, link.from);
        const NodeIndex to = node_on(parts, link.to);
        const std::span<const MorphTarget> sources = targets_of(figure, from);
        for (uint32_t source = 0; source < sources.size() && from != to; ++source) {
            const std::string& name = sources[source].name;
            const bool is_all = link.from_shape.empty();
            if (is_all ? std::ranges::count(link.excluded, name) != 0 : name != link.from_shape) continue;
            const uint32_t target = target_named(targets_of(figure, to), is_all ? name : link.to_shape);
            if (target < targets_of(figure, to).size())
                visit(link, Expression::Bind{from, source}, Expression::Bind{to, target});
        }
    }
}

float remapped(const ShapeLink& link, float weight) {
    return link.remap.evaluate(weight * full_weight, weight * full_weight) / full_weight;
}

bool is_same_face(const Expression& a, const Expression& b) {
    const auto parts_of = [](const Expression::Bind& bind) { return std::tuple(bind.node, bind.target, bind.weight); };
    return std::ranges::equal(a.binds, b.binds, {}, parts_of, parts_of) && a.colors == b.colors && a.uvs == b.uvs;
}

class Dresser {
public:
    Dresser(Figure& figure, std::span<const Part> parts, const Stage& stage, const Look& worn)
        : figure_(figure), scene_(figure.scene), parts_(parts), stage_(stage), worn_(worn) {
        for (size_t part = 0; part < parts.size(); ++part)
            for (ObjectIndex object = 0; object < parts[part].hierarchy.objects().size(); ++object)
                if (Node& node = scene_.nodes[parts[part].node_of(object)]; node.mesh) {
                    renderers_.push_back({part, object});
                    // Renderers that drew one mesh alike may now differ.
                    scene_.meshes.push_back(Mesh(scene_.meshes[*node.mesh]));
                    node.mesh = scene_.meshes.size() - 1;
                }
    }

    void swap_materials() {
        for (const Spot spot : renderers_) {
            for (Primitive& primitive : mesh_at(spot).primitives) {
                for (const Look::Swap& swap : worn_.swaps) {
                    const SourceAsset& source = primitive.material->source;
                    if (ObjectKey{source.asset, source.file_id} == swap.from &&
                        figure_.is_below(node_on(parts_, spot), node_on(parts_, swap.top)))
                        primitive.material = convert_material(figure_.context, swap.to);
                }
                if (const auto set = worn_.materials.find({spot, primitive.submesh}); set != worn_.materials.end())
                    primitive.material = convert_material(figure_.context, set->second);
            }
        }
    }

    /// Call it before `set_values`, while the meshes have their saved ones.
    Expression face_of(const Gesture& gesture) const {
        constexpr float least_change = 1e-3F;
        constexpr size_t longest_name = 48;
        Expression face{gesture.name};
        bool is_whole = gesture.look.materials == worn_.materials;
        for (const Spot spot : renderers_) {
            const NodeIndex node = node_on(parts_, spot);
            for (uint32_t target = 0; target < targets_of(figure_, node).size(); ++target)
                if (const float change = weight_in(gesture.look, spot, target) - weight_in(worn_, spot, target);
                    std::abs(change) > least_change)
                    face.binds.push_back({node, target, change});
            for (const Primitive& primitive : mesh_at(spot).primitives)
                is_whole &= add_material_changes(face, gesture.look, spot, *primitive.material);
        }
        // Tools that generate controllers name clips by random ids.
        if (face.name.size() > longest_name && !face.binds.empty())
            face.name = file_name_of(targets_of(figure_, face.binds.front().node)[face.binds.front().target].name);
        for (const auto& [dial, setting] : gesture.look.dials)
            is_whole &= dial.kind != Dial::Kind::active ||
                        gesture.look.is_active(stage_, dial.spot) == worn_.is_active(stage_, dial.spot);
        if (!is_whole)
            figure_.context.report.warn(Code::approximated, {stage_.source, gesture.name},
                                        "a gesture also switches objects or changes materials as no expression can");
        return face;
    }

    void set_values() {
        for (const Spot spot : renderers_) {
            std::vector<float>& weights = scene_.nodes[node_on(parts_, spot)].morph_weights;
            for (size_t target = 0; target < weights.size(); ++target) weights[target] = weight_in(worn_, spot, target);
            for (Primitive& primitive : mesh_at(spot).primitives) {
                const MaterialChanges changes = material_changes(stage_, worn_, spot, *primitive.material);
                for (const auto& [property, value] : changes.others)
                    figure_.context.report.warn(
                        Code::not_converted, {stage_.source, primitive.material->name},
                        fmt::format("a clip sets a material's {}, which is left as it was saved", property));
                if (changes.uv || !changes.colors.empty())
                    primitive.material = changed_material(*primitive.material, changes);
            }
        }
    }

    void cut(const Look::Cut& cut) {
        const NodeIndex index = node_on(parts_, cut.spot);
        const size_t target = target_named(targets_of(figure_, index), cut.shape);
        if (target == targets_of(figure_, index).size()) return;
        Node& node = scene_.nodes[index];
        Geometry& geometry = own_geometry(scene_, node);
        const MorphTarget& shape = geometry.morph_targets[target];
        std::vector<bool> is_cut(geometry.positions.size());
        for (size_t move = 0; move < shape.vertices.size(); ++move)
            is_cut[shape.vertices[move]] = glm::length(shape.positions[move]) > cut.threshold;
        for (Submesh& submesh : geometry.submeshes) {
            if (submesh.topology != Topology::triangles) continue;
            const std::vector<uint32_t> all = std::exchange(submesh.indices, {});
            for (size_t at = 0; at + 2 < all.size(); at += 3)
                if (!is_cut[all[at]] && !is_cut[all[at + 1]] && !is_cut[all[at + 2]])
                    submesh.indices.insert(submesh.indices.end(), {all[at], all[at + 1], all[at + 2]});
        }
        std::vector<Primitive>& primitives = scene_.meshes[*node.mesh].primitives;
        std::erase_if(primitives, [&](const Primitive& it) { return geometry.submeshes[it.submesh].indices.empty(); });
        if (!primitives.empty()) return;
        node.mesh = node.skin = std::nullopt;
        node.morph_weights.clear();
    }

private:
    Mesh& mesh_at(Spot spot) const { return scene_.meshes[*scene_.nodes[node_on(parts_, spot)].mesh]; }

    float weight_in(const Look& look, Spot spot, size_t target) const {
        const NodeIndex node = node_on(parts_, spot);
        const float saved = scene_.nodes[node].morph_weights[target];
        const Dial dial = Dial::of_shape(spot, targets_of(figure_, node)[target].name);
        return look.dials.contains(dial) ? look.value(dial, saved * full_weight) / full_weight : saved;
    }

    /// False if the look changes more than colours and tiling.
    bool add_material_changes(Expression& face, const Look& look, Spot spot, const Material& material) const {
        const MaterialChanges before = material_changes(stage_, worn_, spot, material);
        const MaterialChanges after = material_changes(stage_, look, spot, material);
        for (const Expression::ColorBind& bind : after.colors)
            if (std::ranges::count(before.colors, bind) + std::ranges::count(face.colors, bind) == 0)
                face.colors.push_back(bind);
        if (after.uv && after.uv != before.uv && std::ranges::count(face.uvs, *after.uv) == 0)
            face.uvs.push_back(*after.uv);
        return after.others == before.others;
    }

    Figure& figure_;
    Scene& scene_;
    std::span<const Part> parts_;
    const Stage& stage_;
    const Look& worn_;
    /// The objects that draw a mesh.
    std::vector<Spot> renderers_;
};

} // namespace

std::vector<Expression> dress(Figure& figure, std::span<const Part> parts, const Stage& stage,
                              const Wardrobe& wardrobe) {
    Dresser dresser(figure, parts, stage, wardrobe.worn);
    dresser.swap_materials();
    std::vector<Expression> faces;
    for (const Gesture& gesture : wardrobe.gestures) {
        Expression face = dresser.face_of(gesture);
        if (std::ranges::none_of(faces, [&](const Expression& other) { return is_same_face(face, other); }))
            faces.push_back(std::move(face));
    }
    dresser.set_values();
    std::vector<Node>& nodes = figure.scene.nodes;
    for_each_linked_shape(figure, parts, wardrobe.shape_links, [&](const ShapeLink& link, auto from, auto to) {
        nodes[to.node].morph_weights[to.target] = remapped(link, nodes[from.node].morph_weights[from.target]);
    });
    for (const Look::Cut& cut : wardrobe.worn.cuts) dresser.cut(cut);
    for (Expression& face : faces)
        std::erase_if(face.binds, [&](const Expression::Bind& bind) { return !nodes[bind.node].mesh; });
    return faces;
}

void link_expressions(Figure& figure, std::span<const Part> parts, std::span<const ShapeLink> links) {
    for_each_linked_shape(figure, parts, links, [&](const ShapeLink& link, auto from, auto to) {
        const float at_rest = figure.scene.nodes[from.node].morph_weights[from.target];
        for (Expression& expression : figure.avatar.expressions) {
            const auto bind_at = [&](const Expression::Bind& end) {
                return std::ranges::find_if(expression.binds, [&](const Expression::Bind& bind) {
                    return bind.node == end.node && bind.target == end.target;
                });
            };
            if (bind_at(from) == expression.binds.end() || bind_at(to) != expression.binds.end()) continue;
            to.weight = remapped(link, at_rest + bind_at(from)->weight) - remapped(link, at_rest);
            expression.binds.push_back(to);
        }
    });
}

} // namespace unprefab
