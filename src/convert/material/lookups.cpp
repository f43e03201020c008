#include "convert/material/lookups.hpp"

#include "convert/material/images.hpp"
#include "convert/material/texels.hpp"

namespace unprefab {
namespace {

/// Taking the fraction of a coordinate changes nothing for a texture that repeats.
AffineTerm coordinate_form(const Term& coordinate, TextureWrap wrap) {
    const PixelFunction* outer = coordinate.function.get();
    const bool is_wrapped = outer && outer->kind == PixelFunction::Kind::operation &&
                            outer->operation == PixelOperation::fraction && coordinate.factor == 1;
    return affine_form(is_wrapped && wrap == TextureWrap::repeat ? outer->left : coordinate);
}

/// Twice the UV set plus the axis; negative for any other term.
int uv_channel_of(const Term& term) {
    const PixelFunction* function = term.function.get();
    const bool is_uv = function && function->kind == PixelFunction::Kind::attribute &&
                       function->attribute.kind == MeshAttribute::Kind::uv;
    return is_uv ? function->attribute.channel : -1;
}

} // namespace

Term looked_up(Context& context, Sample sample, const Term& u, const Term& v) {
    sample.placement = {};
    if (u.is_unknown || v.is_unknown) {
        Term plain(sample);
        plain.is_inexact = true;
        return plain;
    }
    if (u.is_constant() && v.is_constant()) {
        const Image* pixels = small_pixels(context, *sample.source);
        return pixels ? texel_at(*pixels, sample, {u.factor, v.factor}) : 1;
    }
    const AffineTerm across = coordinate_form(u, sample.source->texture.wrap_u);
    const AffineTerm up = coordinate_form(v, sample.source->texture.wrap_v);
    const int channel = uv_channel_of(across.base);
    if (channel < 0 || channel % 2 != 0 || uv_channel_of(up.base) != channel + 1) return {sample, u, v};
    sample.placement = {{across.scale, up.scale}, {across.offset, up.offset}, channel / 2};
    return Term(sample);
}

float mean_texel(Context& context, const Sample& sample) {
    const Image* pixels = small_pixels(context, *sample.source);
    if (!pixels) return 1;
    const ByteValues& values = values_of_bytes(sample.is_color);
    double sum = 0;
    for (size_t i = 0; i < pixels->pixel_count(); ++i) sum += values[pixels->channels[4 * i + sample.channel]];
    return static_cast<float>(sum / static_cast<double>(pixels->pixel_count()));
}

Term TermRewriter::rewritten(const Term& pattern) {
    const PixelFunction& function = *pattern.function;
    if (const std::optional<Term> replacement = rule_(function)) return *replacement;
    const Term left = (*this)(function.left);
    const Term right = (*this)(function.right);
    if (left.is_same_as(function.left) && right.is_same_as(function.right)) return pattern;
    if (function.kind == PixelFunction::Kind::lookup) return looked_up(context_, function.sample, left, right);
    return combine(function.operation, left, right);
}

Term TermRewriter::operator()(const Term& term) {
    if (term.is_constant()) return term;
    auto found = known_.find(term.function->placed_hash);
    if (found == known_.end()) found = known_.emplace(term.function->placed_hash, rewritten(term.pattern())).first;
    Term result = term;
    result.factor *= found->second.factor;
    result.function = result.factor == 0 ? nullptr : found->second.function;
    return result;
}

} // namespace unprefab
