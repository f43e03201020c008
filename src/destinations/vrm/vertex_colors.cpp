#include "destinations/vrm/vertex_colors.hpp"

#include "base/text.hpp"
#include "destinations/vrm/atlas.hpp"
#include "scene/mesh_edits.hpp"

#include <algorithm>
#include <map>

namespace unprefab {
namespace {

/// Such a material stands in for the one that shows a mesh's colours: it is missing, a model's own, or of a shader that
/// is not known to ignore them.
bool lacks_paint(const Material& material) {
    const Vec3 color = material.base_color;
    if (material.base_color_map || material.toon || color != Vec3(color.r) || color.r == 0) return false;
    return extension_of(material.source.path) != ".mat" ||
           !(material.shader.starts_with("Standard") || material.shader.ends_with("Lit") ||
             material.shader.starts_with("Unlit/"));
}

class ColorBaker {
public:
    ColorBaker(const Lowering& lowering, NodeIndex node)
        : lowering_(lowering), node_(node), mesh_(lowering.scene.meshes[*lowering.scene.nodes[node].mesh]),
          geometry_(*mesh_.geometry), new_uvs_(mesh_.primitives.size()) {}

    void run() {
        for (size_t index = 0; index < mesh_.primitives.size(); ++index) {
            const Primitive& primitive = mesh_.primitives[index];
            const Material& material = *primitive.material;
            const Submesh& submesh = geometry_.submeshes[primitive.submesh];
            // The colours of a shader that the user will write are data.
            if (material.custom || primitive.color_sets.size() > 1 || submesh.topology != Topology::triangles) continue;
            // Readers do show the vertex colours of an unlit material, and a baked map could not be moved.
            if (material.is_unlit && material.uses_vertex_colors && is_moved_by_expression(material)) continue;
            if (!primitive.color_sets.empty() ||
                (!geometry_.colors.empty() && (material.uses_vertex_colors || lacks_paint(material))))
                lowering_.context.report.attempt(Level::warning, {lowering_.source, material.name},
                                                 [&] { bake(index); });
        }
        const bool has_new_uvs = !std::ranges::all_of(new_uvs_, &std::vector<Vec2>::empty);
        if (has_new_uvs) split_vertices();
        Scene& scene = lowering_.scene;
        scene.nodes[node_].mesh = scene.meshes.size();
        scene.meshes.push_back(std::move(mesh_));
    }

private:
    void bake(size_t index) {
        Primitive& primitive = mesh_.primitives[index];
        const std::span<const uint32_t> indices = geometry_.submeshes[primitive.submesh].indices;
        Material material = *primitive.material;
        const bool is_guess = primitive.color_sets.empty() && !material.uses_vertex_colors;
        tints_ = primitive.color_sets.empty() ? geometry_.colors : *primitive.color_sets.front();
        for (Vec4& tint : tints_) {
            tint = glm::clamp(tint, 0.F, 1.F);
            // A painter's colours are sRGB, where no shader says otherwise.
            if (is_guess) tint = {srgb_to_linear(Vec3(tint)), tint.a};
            if (material.alpha_mode == AlphaMode::opaque) tint.a = 1;
        }
        const Vec4 first = tints_[indices.front()];
        const bool is_even = std::ranges::all_of(indices, [&](uint32_t vertex) { return tints_[vertex] == first; });
        if (is_guess) {
            if (is_even) return;
            material.base_color = Vec4(Vec3(1), material.base_color.a);
            lowering_.warn(Code::approximated, node_,
                           "a material has no colours of its own, so the mesh's vertex colours are shown");
        }
        material.uses_vertex_colors = false;
        if (is_even) {
            material.base_color *= first;
            if (material.toon) material.toon->shade_color *= Vec3(first);
        } else if (!paint_in_place(material, indices)) {
            new_uvs_[index] = paint_atlas(material, indices);
        }
        primitive.color_sets.clear();
        primitive.material = std::make_shared<const Material>(std::move(material));
    }

    static std::vector<TextureUse*> tinted_maps(Material& material) {
        if (material.toon) return {&material.base_color_map, &material.toon->shade_map};
        return {&material.base_color_map};
    }

    /// Whether each triangle finds its own tints in an image of the charts, as it does not where UVs overlap.
    bool shows_every_tint(std::span<const Chart> charts, glm::ivec2 size) const {
        constexpr float visible = 0.05F;
        const MapSampler painted(paint_charts(size, charts, MapSampler(TextureUse(), true), {}, tints_, true), true);
        return std::ranges::all_of(charts, [&](const Chart& chart) {
            const auto& [a, b, c] = chart.vertices;
            const Vec4 found = painted((chart.corners[0] + chart.corners[1] + chart.corners[2]) / 3.F / Vec2(size));
            return glm::distance(found, (tints_[a] + tints_[b] + tints_[c]) / 3.F) < visible;
        });
    }

    /// Keeps the UVs, and so the other maps and the expressions that move them.
    bool paint_in_place(Material& material, std::span<const uint32_t> indices) const {
        constexpr float least_side = 256;
        // Charts that cover the image many times over would take long to paint, and overlap anyway.
        constexpr float most_cover = 16;
        const std::vector<Vec2>& uvs = geometry_.uvs[0];
        const auto is_inside = [&](uint32_t vertex) { return glm::clamp(uvs[vertex], 0.F, 1.F) == uvs[vertex]; };
        const auto is_placed = [](const TextureUse* map) {
            return map->uv_set != 0 || map->scale != Vec2(1) || map->offset != Vec2(0);
        };
        if (!material.base_color_map || uvs.empty() || !std::ranges::all_of(indices, is_inside) ||
            std::ranges::any_of(tinted_maps(material), is_placed))
            return false;
        const Vec2 size = glm::max(MapSampler(material.base_color_map, true).size(), least_side);
        std::vector<Chart> charts;
        float cover = 0;
        for (size_t at = 0; at + 2 < indices.size(); at += 3) {
            const Vec2 a = uvs[indices[at]];
            const Vec2 b = uvs[indices[at + 1]];
            const Vec2 c = uvs[indices[at + 2]];
            const Vec2 box = glm::max(a, glm::max(b, c)) - glm::min(a, glm::min(b, c));
            cover += box.x * box.y;
            charts.push_back({{a * size, b * size, c * size}, {indices[at], indices[at + 1], indices[at + 2]}});
        }
        if (cover > most_cover || !shows_every_tint(charts, size)) return false;
        for (TextureUse* map : tinted_maps(material))
            map->image = attach_painted(lowering_.context, material.name,
                                        paint_charts(size, charts, MapSampler(*map, true), uvs, tints_, true));
        return true;
    }

    /// Returns a UV for each index.
    std::vector<Vec2> paint_atlas(Material& material, std::span<const uint32_t> indices) const {
        std::vector<TextureUse*> maps = tinted_maps(material);
        const size_t tinted_count = maps.size();
        for (TextureUse* map : mesh_maps(material))
            if (std::ranges::count(maps, map) == 0) maps.push_back(map);
        const auto is_color = [&](size_t i) {
            return i < tinted_count || maps[i] == &material.emission_map ||
                   (material.toon && maps[i] == &material.toon->rim_map);
        };
        std::vector<MapSampler> samplers;
        std::vector<Vec2> texels;
        float largest = 0;
        for (size_t i = 0; i < maps.size(); ++i) {
            const Vec2 size = samplers.emplace_back(*maps[i], is_color(i)).size() * maps[i]->scale;
            if (!*maps[i] || !(glm::length(size) > largest)) continue;
            largest = glm::length(size);
            texels = uvs_of(*maps[i]);
            for (Vec2& texel : texels) texel = is_finite(Vec3(texel * size, 0)) ? texel * size : Vec2(0);
        }
        std::optional<Atlas> atlas = lay_out_atlas(indices, texels, tints_);
        if (!atlas)
            fail(Code::limit_exceeded, "the vertex colours are not baked: they do not fit a map of {} pixels a side",
                 largest_atlas);
        for (size_t i = 0; i < maps.size(); ++i) {
            const Image image = paint_charts(atlas->size, atlas->charts, samplers[i], uvs_of(*maps[i]),
                                             i < tinted_count ? tints_ : std::span<const Vec4>(), is_color(i));
            *maps[i] = {.image = attach_painted(lowering_.context, material.name, image),
                        .wrap_u = Wrap::clamp,
                        .wrap_v = Wrap::clamp,
                        .has_mipmaps = false};
        }
        material.extra_maps.clear();
        drop_uv_binds(material.name);
        lowering_.inform(Code::approximated, node_,
                         "vertex colours were baked into a map, for which the mesh got new UVs");
        return std::move(atlas->uvs);
    }

    /// A set that the mesh lacks reads as the one before it.
    const std::vector<Vec2>& uvs_of(const TextureUse& map) const {
        size_t set = std::min<size_t>(map.uv_set, Geometry::uv_sets - 1);
        while (set > 0 && geometry_.uvs[set].empty()) --set;
        return geometry_.uvs[set];
    }

    bool is_moved_by_expression(const Material& material) const {
        return std::ranges::any_of(lowering_.scene.avatar->expressions, [&](const Expression& expression) {
            return std::ranges::count(expression.uvs, material.name, &Expression::UvBind::material) != 0;
        });
    }

    void drop_uv_binds(const std::string& material) const {
        for (Expression& expression : lowering_.scene.avatar->expressions)
            if (std::erase_if(expression.uvs, [&](const auto& bind) { return bind.material == material; }) != 0)
                lowering_.warn(Code::approximated, node_,
                               fmt::format("the expression {} does not move a map into which vertex colours were baked",
                                           expression.name));
    }

    /// Makes a vertex for each UV that one now has.
    void split_vertices() {
        Geometry geometry = geometry_;
        geometry.submeshes.clear();
        std::map<std::tuple<uint32_t, float, float>, uint32_t> known;
        std::vector<uint32_t> sources;
        std::vector<Vec2> uvs;
        for (size_t index = 0; index < mesh_.primitives.size(); ++index) {
            uint32_t& number = mesh_.primitives[index].submesh;
            Submesh& submesh = geometry.submeshes.emplace_back(geometry_.submeshes[number]);
            number = index;
            for (size_t at = 0; at < submesh.indices.size(); ++at) {
                const uint32_t vertex = submesh.indices[at];
                const Vec2 own = geometry_.uvs[0].empty() ? Vec2(0, 1) : geometry_.uvs[0][vertex];
                const Vec2 uv = at < new_uvs_[index].size() ? new_uvs_[index][at] : own;
                const auto [entry, is_new] = known.try_emplace({vertex, uv.x, uv.y}, sources.size());
                submesh.indices[at] = entry->second;
                if (!is_new) continue;
                sources.push_back(vertex);
                uvs.push_back(uv);
            }
        }
        copy_vertices(geometry, sources);
        for (Primitive& primitive : mesh_.primitives) {
            for (std::shared_ptr<const std::vector<Vec4>>& set : primitive.color_sets) {
                std::vector<Vec4> colors(sources.size());
                std::ranges::transform(sources, colors.begin(), [&](uint32_t vertex) { return (*set)[vertex]; });
                set = std::make_shared<const std::vector<Vec4>>(std::move(colors));
            }
        }
        geometry.uvs[0] = std::move(uvs);
        mesh_.geometry = std::make_shared<const Geometry>(std::move(geometry));
    }

    const Lowering& lowering_;
    NodeIndex node_;
    /// A copy, which replaces the node's.
    Mesh mesh_;
    /// As it was.
    const Geometry& geometry_;
    /// For each primitive: empty, or a UV for each of its indices.
    std::vector<std::vector<Vec2>> new_uvs_;
    /// Of the primitive being baked: linear, for each vertex.
    std::vector<Vec4> tints_;
};

} // namespace

void bake_vertex_colors(const Lowering& lowering) {
    const Scene& scene = lowering.scene;
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node)
        if (scene.nodes[node].mesh && scene.nodes[node].is_written) ColorBaker(lowering, node).run();
}

} // namespace unprefab
