#include "convert/material/mesh_fit.hpp"

#include "convert/material/bake.hpp"
#include "convert/material/images.hpp"

#include <algorithm>
#include <bit>

namespace unprefab {
namespace {

uint8_t uv_sets_of(std::span<const Term> terms) {
    uint8_t sets = 0;
    for (const Term& term : terms) sets |= term.function ? term.function->uv_sets : 0;
    return sets;
}

bool any_reads(std::span<const Term> terms, uint8_t attributes) {
    return std::ranges::any_of(terms, [&](const Term& term) { return term.reads(attributes); });
}

bool needs_surface(std::span<const Term> terms) {
    return any_reads(terms, MeshAttribute::of_surface) || std::popcount(uv_sets_of(terms)) > 1;
}

} // namespace

MeshFit::MeshFit(Context& context, const MeshSurface* mesh) : context_(context), mesh_(mesh) {}

void MeshFit::rewrite(std::span<Term> terms, TermRewriter::Rule rule) {
    TermRewriter rewriter(context_, std::move(rule));
    for (Term& term : terms) term = rewriter(term);
}

float MeshFit::typical(MeshAttribute attribute) const {
    if (mesh_) return mesh_->typical(attribute);
    switch (attribute.kind) {
    case MeshAttribute::Kind::uv: return 0.5F;
    case MeshAttribute::Kind::position: return 0;
    case MeshAttribute::Kind::normal: return attribute.channel == 1;
    case MeshAttribute::Kind::tangent: return attribute.channel % 3 == 0;
    case MeshAttribute::Kind::color: return 1;
    default: return attribute.channel / 4 == attribute.channel % 4;
    }
}

bool MeshFit::fold_constants(std::span<Term> terms) {
    constexpr uint8_t all_but_uvs = MeshAttribute::of_surface | MeshAttribute::of_placement;
    needs.placement |= any_reads(terms, MeshAttribute::of_placement);
    needs.surface |= needs_surface(terms);
    if (any_reads(terms, all_but_uvs))
        rewrite(terms, [&](const PixelFunction& function) -> std::optional<Term> {
            if (function.kind != PixelFunction::Kind::attribute || (function.attributes & all_but_uvs) == 0)
                return std::nullopt;
            if (!mesh_)
                return (function.attributes & MeshAttribute::of_placement) != 0
                           ? std::optional(typical(function.attribute))
                           : std::nullopt;
            constexpr float slack = 1e-5F;
            const Vec2 range = mesh_->range(function.attribute);
            return range.y - range.x < slack ? std::optional(range.x) : std::nullopt;
        });
    return needs_surface(terms);
}

/// A texture that is projected by position would be lost between the vertices, so the mesh's own UVs place it. A ramp,
/// whose two coordinates do not vary apart, stays.
void MeshFit::put_pictures_on_uvs(std::span<Term> terms) {
    rewrite(terms, [&](const PixelFunction& function) -> std::optional<Term> {
        if (function.kind != PixelFunction::Kind::lookup || (function.attributes & MeshAttribute::of_surface) == 0 ||
            function.left.is_constant() || function.right.is_constant() || function.left.is_same_as(function.right))
            return std::nullopt;
        if (mesh_ && !mesh_->has_uvs(0)) return std::nullopt;
        is_rough = true;
        return Term(function.sample);
    });
}

/// Leaves only what the first of the terms' UV sets gives.
void MeshFit::flatten(std::span<Term> terms) {
    const uint8_t sets = uv_sets_of(terms);
    const int kept = sets & -sets;
    rewrite(terms, [&](const PixelFunction& function) -> std::optional<Term> {
        if (function.uv_sets == kept && function.uv_sets != 0) return std::nullopt;
        if (function.kind == PixelFunction::Kind::sample) return mean_texel(context_, function.sample);
        return function.kind == PixelFunction::Kind::attribute ? std::optional(typical(function.attribute))
                                                               : std::nullopt;
    });
}

std::optional<int> MeshFit::unwrapped_set_for(std::span<const Term> terms) {
    if (!mesh_ || !needs_surface(terms)) return std::nullopt;
    if (!unwrapped_set_) unwrapped_set_.emplace(mesh_->unwrapped_set());
    return *unwrapped_set_;
}

void MeshFit::settle(std::span<Term> terms) {
    if (!fold_constants(terms) || unwrapped_set_for(terms)) return;
    is_rough = true;
    put_pictures_on_uvs(terms);
    flatten(terms);
}

/// The map is the colour at typical attributes. A vertex has the ratio of its own colour to that, both with the
/// textures at their means.
void MeshFit::settle_color(Terms& color) {
    if (!mesh_) return settle(color);
    if (!fold_constants(color) || unwrapped_set_for(color)) return;
    put_pictures_on_uvs(color);
    Terms own = color;
    rewrite(own, [&](const PixelFunction& function) -> std::optional<Term> {
        const bool is_on_uvs =
            function.kind == PixelFunction::Kind::sample ||
            (function.kind == PixelFunction::Kind::lookup && (function.attributes & MeshAttribute::of_surface) == 0);
        return is_on_uvs ? std::optional(mean_texel(context_, function.sample)) : std::nullopt;
    });
    flatten(color);
    Terms usual = own;
    flatten(usual);
    const auto at_vertices = [&](const Terms& terms) {
        return bake_vertices(terms, *mesh_,
                             [&](const SourceTexture& source) { return small_pixels(context_, source); });
    };
    vertex_colors = at_vertices(own);
    const std::vector<Vec4> divisors = at_vertices(usual);

    constexpr float darkest = 1e-3F;
    constexpr float largest_ratio = 4;
    for (int channel = 0; channel < 4; ++channel) {
        float peak = 1;
        if (color[channel].is_constant()) {
            color[channel] = 1;
        } else {
            is_rough |= !own[channel].is_same_as(usual[channel]);
            for (size_t i = 0; i < divisors.size(); ++i)
                vertex_colors[i][channel] =
                    (vertex_colors[i][channel] + darkest) / (std::max(divisors[i][channel], 0.0F) + darkest);
            for (const uint32_t vertex : mesh_->corners())
                peak = std::min(std::max(peak, vertex_colors[vertex][channel]), largest_ratio);
            color[channel] = color[channel] * peak;
        }
        for (Vec4& vertex : vertex_colors) vertex[channel] = shading::saturated(vertex[channel] / peak);
    }
}

} // namespace unprefab
