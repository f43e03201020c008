#include "convert/material/surface.hpp"

#include <algorithm>
namespace unprefab {
namespace {

/// What a non-metal reflects when it is seen head on.
constexpr float dielectric = 0.04F;
/// No common non-metal reflects more.
constexpr float brightest_dielectric = 0.25F;
constexpr float largest_strength = 1e9F;

Term known_or(const Signal& signal, Term fallback) {
    if (signal.is_present && !signal.terms[0].is_unknown) return signal.terms[0];
    fallback.is_inexact = signal.terms[0].is_unknown;
    return fallback;
}

class SurfaceBuilder {
public:
    SurfaceBuilder(const SurfaceTerms& terms, MapMaker& maps) : terms_(terms), maps_(maps), base_(terms.base) {}

    LoweredSurface build() {
        material_.is_unlit = terms_.is_unlit;
        material_.state = terms_.state;
        material_.is_double_sided = material_.state->cull != CullMode::back;
        if (!material_.state->draws_color) return {invisible()};
        material_.uses_vertex_colors = terms_.uses_vertex_colors;
        material_.has_srgb_vertex_colors = terms_.uses_vertex_colors && terms_.is_gamma_space;
        maps_.check(base_[0], "base colour");
        read_blending();
        if (!material_.is_unlit) {
            read_reflection();
            read_normals();
            read_emission();
        }
        write_base_color();
        return {std::move(material_), base_, emission_};
    }

private:
    Material invisible() {
        if (!maps_.is_native()) maps_.losses.insert("what a material that draws no colour hides or masks");
        material_.base_color = Vec4(0);
        material_.alpha_mode = AlphaMode::mask;
        material_.is_unlit = true;
        return std::move(material_);
    }

    void read_blending() {
        RenderState& state = *material_.state;
        state.clips &= !base_[alpha].is_unknown;
        if (state.clips) {
            material_.alpha_mode = AlphaMode::mask;
            material_.alpha_cutoff = unit(terms_.cutoff);
        }
        if (state.blend != BlendMode::opaque) material_.alpha_mode = AlphaMode::blend;
        if (!maps_.is_native()) imitate(state);
        if (material_.alpha_mode != AlphaMode::opaque) maps_.check(base_[alpha], "opacity");
    }

    /// glTF either blends by alpha or clips, and always tests the depth.
    void imitate(const RenderState& state) {
        constexpr float faintest = 0.01F;
        if (state.clips && state.blend != BlendMode::opaque && material_.alpha_cutoff > faintest) {
            Term opacity = base_[alpha];
            opacity.by_vertex_color = false;
            base_[alpha] = base_[alpha] * (1 - combine(PixelOperation::less, opacity, material_.alpha_cutoff));
        }
        if (state.blend == BlendMode::additive) imitate_addition();
        if (state.blend == BlendMode::subtractive)
            for (int i = 0; i < alpha; ++i) base_[i] = 1 - base_[i];
        if (state.blend == BlendMode::multiply || state.blend == BlendMode::subtractive) imitate_multiplication();
        if (state.depth_test != DepthTest::nearer) maps_.losses.insert("that it is drawn through what lies in front");
    }

    /// The brighter, the more opaque. The tint stays a factor, so that all tints share one image.
    void imitate_addition() {
        maps_.losses.insert("additive blending");
        for (Term& term : base_) term = fitted(term, std::max(term.factor, 1.0F));
        const Terms pattern{base_[0].pattern(), base_[1].pattern(), base_[2].pattern()};
        const Term peak = brightest(pattern);
        const float tint_peak = std::max({base_[0].factor, base_[1].factor, base_[2].factor});
        for (int i = 0; i < alpha; ++i)
            base_[i] = (pattern[i] / peak).with_unit_pattern() * (Term(base_[i].factor) / tint_peak);
        base_[alpha] = base_[alpha].pattern() * peak * unit(base_[alpha].factor * tint_peak);
    }

    /// The darker, the more opaque.
    void imitate_multiplication() {
        maps_.losses.insert(material_.state->blend == BlendMode::multiply ? "multiplying blending"
                                                                          : "subtractive blending");
        const Term darkest = minimum(minimum(base_[0], base_[1]), base_[2]);
        for (int i = 0; i < alpha; ++i) base_[i] = (base_[i] - darkest) / (1 - darkest);
        base_[alpha] = base_[alpha] * (1 - darkest);
    }

    void write_base_color() {
        if (material_.alpha_mode == AlphaMode::opaque && base_[alpha].function) base_[alpha] = 1;
        maps_.fit.settle_color(base_);
        Terms color;
        std::ranges::transform(base_, color.begin(), [](const Term& term) { return fitted(term); });
        const auto [factor, map] = maps_.color(color, material_.alpha_mode != AlphaMode::opaque, "_color");
        material_.base_color = Vec4(unit(Vec3(factor)), unit(factor.a));
        material_.base_color_map = map;
    }

    /// Finds the metalness and base colour that reflect as much, diffusely and head on, as Unity's two colours.
    Term metallic_of_specular(const Terms& specular) {
        const Term peak = brightest(specular);
        if (peak.is_constant() && !(peak.factor >= brightest_dielectric)) {
            material_.specular_color = unit(Vec3(specular[0].factor, specular[1].factor, specular[2].factor));
            material_.specular_color /= dielectric;
            return 0;
        }
        const Term diffuse_share = (1 - peak) / (1 - dielectric);
        const Term b = brightest(base_) * diffuse_share + peak - 2 * dielectric;
        const Term discriminant = b * b + 4 * dielectric * maximum(peak - dielectric, 0);
        const Term root = (combine(PixelOperation::power, discriminant, 0.5F) - b) / (2 * dielectric);
        const Term metallic = saturated(root) * combine(PixelOperation::less, dielectric, peak);
        for (int i = 0; i < alpha; ++i)
            base_[i] = base_[i] * diffuse_share + maximum(specular[i] - dielectric * (1 - metallic), 0);
        return metallic;
    }

    void read_reflection() {
        if (!terms_.has_highlights) material_.specular = 0;
        const Signal& specular = terms_.specular;
        const bool has_specular = specular.is_present && !specular.terms[0].is_unknown;
        const Signal metalness = has_specular ? metallic_of_specular(specular.terms) : terms_.metallic;
        // A lost map would count as white, and turn all into metal.
        std::array<Term, 3> numbers{metalness.lacks_texture ? 0 : known_or(metalness, 0),
                                    1 - known_or(terms_.smoothness, 0), known_or(terms_.occlusion, 1)};
        maps_.fit.settle(std::span(numbers).first(2));
        maps_.fit.settle(std::span(numbers).last(1));
        const Term metallic = fitted(numbers[0]);
        const Term roughness = fitted(numbers[1]);
        const Term& occlusion = numbers[2];
        maps_.check(metallic, "metalness");
        maps_.check(roughness, "smoothness");
        material_.metallic = unit(metallic.factor);
        material_.roughness = unit(roughness.factor);
        material_.occlusion_strength = unit(terms_.occlusion_strength);

        ImageRecipe packed{{std::nullopt, roughness.pattern(), metallic.pattern()}, false, "_metal_rough"};
        if (metallic.factor == 0) packed.channels[2].reset();
        const bool has_occlusion = occlusion.function && material_.occlusion_strength > 0;
        const Term& textured = roughness.function ? roughness : metallic;
        const bool shares_texture = has_occlusion && textured.function && occlusion.function->is_aligned &&
                                    textured.function->is_aligned &&
                                    occlusion.function->sample.source == textured.function->sample.source &&
                                    occlusion.function->sample.placement == textured.function->sample.placement;
        if (shares_texture) packed.channels[0] = occlusion;
        material_.metallic_roughness_map = maps_.data(packed);
        if (!has_occlusion) return;
        material_.occlusion_map =
            shares_texture ? material_.metallic_roughness_map : maps_.data({{occlusion}, false, "_occlusion"});
    }

    void bake_normals(Terms direction) {
        maps_.fit.settle(std::span(direction).first(3));
        const Term square = direction[0] * direction[0] + direction[1] * direction[1] + direction[2] * direction[2];
        const Term half = 0.5F / combine(PixelOperation::square_root, square, 0);
        material_.normal_map = maps_.data(
            {{direction[0] * half + 0.5F, direction[1] * half + 0.5F, direction[2] * half + 0.5F}, false, "_normal"});
    }

    void read_normals() {
        if (terms_.normal) return bake_normals(*terms_.normal);
        const Term& normal = terms_.normal_map;
        if (normal.is_constant()) return;
        if (!normal.as_sample() || normal.is_inexact) {
            maps_.losses.insert("a part of the normals");
            if (!normal.function->sample.source->texture.is_normal_map) return;
        }
        material_.normal_map = maps_.whole(normal, ImageRole::normals);
        if (normal.as_sample() && std::isfinite(normal.factor)) material_.normal_scale = normal.factor;
    }

    void read_emission() {
        const Signal& emission = terms_.emission;
        // Without the map or mask that confines it, the whole surface would glow.
        if (!emission.is_present || emission.lacks_texture) return;
        const Term peak = brightest(emission.terms);
        maps_.check(peak, "emission");
        if (peak.is_constant() && peak.is_inexact) return;
        emission_ = emission.terms;
        maps_.fit.settle(std::span(emission_).first(3));
        // Eight bits hold little more than this, and a sum's known range is often far wider than its values.
        constexpr float brightest_baked = 8;
        for (Term& term : emission_)
            term = fitted(
                term, std::max(term.factor, term.range().y < PixelFunction::unbounded / 1e6F ? brightest_baked : 1));
        const auto [factor, map] = maps_.color(emission_, false, "_emission");
        if (!is_finite(factor)) return;
        material_.emission_strength = std::clamp(std::max({factor.r, factor.g, factor.b}), 1.0F, largest_strength);
        material_.emission = unit(Vec3(factor) / material_.emission_strength);
        material_.emission_map = map;
    }

    const SurfaceTerms& terms_;
    MapMaker& maps_;
    Material material_;
    Terms base_;
    Terms emission_{0, 0, 0, 0};
};

} // namespace

LoweredSurface lower_surface(const SurfaceTerms& terms, MapMaker& maps) {
    return SurfaceBuilder(terms, maps).build();
}

} // namespace unprefab
