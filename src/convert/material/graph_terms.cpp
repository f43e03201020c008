#include "convert/material/graph_terms.hpp"

#include "convert/material/graph_values.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// A surface that depends on the view, the depth or the time is at least this opaque.
constexpr float faintest_stand_in = 0.3F;

bool is_operation(const Term& term, PixelOperation operation) {
    return term.function && term.function->kind == PixelFunction::Kind::operation &&
           term.function->operation == operation;
}

/// The term divided by a channel of the vertex colour, if that is a factor of it.
std::optional<Term> without_vertex_color(const Term& term, int channel, int depth = 8) {
    if (term.factor == 0) return term;
    if (!term.reads(MeshAttribute::bit(MeshAttribute::Kind::color)) || depth == 0) return std::nullopt;
    const PixelFunction& function = *term.function;
    if (function.kind == PixelFunction::Kind::attribute)
        return function.attribute.channel == channel ? std::optional(Term(term.factor)) : std::nullopt;
    const bool is_product = is_operation(term, PixelOperation::multiply);
    if (!is_product && !is_operation(term, PixelOperation::add)) return std::nullopt;
    const std::optional<Term> left = without_vertex_color(function.left, channel, depth - 1);
    if (is_product && left) return *left * function.right * term.factor;
    const std::optional<Term> right = without_vertex_color(function.right, channel, depth - 1);
    if (is_product && right) return function.left * *right * term.factor;
    return left && right ? std::optional((*left + *right) * term.factor) : std::nullopt;
}

/// Decoding is nearly a power, so it goes into each factor of a product, and a map times a colour stays so.
Term decoded_from_srgb(const Term& term, int depth = 4) {
    if (term.is_unknown) return term;
    Term result;
    const bool splits = term.factor >= 0 && depth > 0;
    if (const Sample* sample = term.as_sample(); splits && sample && sample->channel != alpha) {
        result = Term(Sample{sample->source, sample->channel, true, sample->placement}) * srgb_to_linear(term.factor);
    } else if (splits && is_operation(term, PixelOperation::multiply)) {
        result = decoded_from_srgb(term.function->left, depth - 1) *
                 decoded_from_srgb(term.function->right, depth - 1) * srgb_to_linear(term.factor);
    } else {
        result = combine(PixelOperation::srgb_to_linear, term, 0);
    }
    result.is_inexact = term.is_inexact;
    return result;
}

class PassLowering {
public:
    PassLowering(Context& context, const ShadingPass& pass, Properties& properties)
        : context_(context), pass_(pass), source_(*pass.surface), properties_(properties),
          // What is see-through often shows only towards its rim.
          stand_{pass.state.blend == BlendMode::opaque ? 0.75F : 0.5F},
          values_(context, source_.graph, properties, stand_) {}

    GraphTerms lower() {
        terms_.state = pass_.state;
        terms_.state.clips = false;
        terms_.is_unlit = !source_.is_lit;
        terms_.is_gamma_space = properties_.is_gamma_space();
        if (!terms_.state.draws_color) return {terms_};

        // These two come first, to tell whether a texture of their own is lost.
        terms_.emission = signal(source_.emission);
        terms_.metallic = signal(source_.metallic);
        for (int i = 0; i < alpha; ++i) terms_.base[i] = values_.at(source_.color, i) * pass_.gain;
        const bool is_unknown = values_.at(source_.color, 0).is_unknown;
        if (terms_.state.blend != BlendMode::opaque && pass_.uses_alpha)
            terms_.base[alpha] = clamped(values_.at(source_.alpha, 0));
        if (follows(source_.color, shading::depends::on_scene_color) ||
            follows(source_.emission, shading::depends::on_scene_color))
            let_scene_through();
        keep_visible();
        read_clip();
        factor_out_vertex_color();
        if (terms_.state.blend == BlendMode::premultiplied && !context_.settings.native_shading)
            undo_premultiplication();
        read_lit_parts();
        if (terms_.is_gamma_space)
            for (Terms* color : {&terms_.base, &terms_.emission.terms, &terms_.specular.terms})
                for (int i = 0; i < alpha; ++i) (*color)[i] = decoded_from_srgb((*color)[i]);
        note_moved_vertices();
        for (const shading::Note& omission : source_.omissions) values_.notes.insert(omission.text());
        return {std::move(terms_), std::move(values_.notes), std::move(values_.losses), is_unknown};
    }

private:
    bool follows(shading::NodeId id, uint32_t dependencies) const {
        return (source_.graph[id].dependencies & dependencies) != 0;
    }

    /// A map and its factor are clamped anyway.
    static Term clamped(const Term& term) { return term.is_constant() && !term.is_unknown ? saturated(term) : term; }

    Signal signal(shading::NodeId id) {
        Signal result;
        if (id == 0) return result;
        values_.lacks_texture = false;
        result.terms = values_.all(id);
        result.is_present = true;
        result.lacks_texture = values_.lacks_texture;
        return result;
    }

    /// The share of the scene that comes through becomes transparency.
    void let_scene_through() {
        GraphValues on_white(context_, source_.graph, properties_, {stand_.facing, 1});
        Terms through{0, 0, 0};
        for (const shading::NodeId output : {source_.color, source_.emission})
            for (int i = 0; i < alpha; ++i) through[i] = through[i] + (on_white.at(output, i) - values_.at(output, i));
        if (through[0].is_same_as(0) && through[1].is_same_as(0) && through[2].is_same_as(0)) return;
        const Term cover = saturated(1 - (through[0] + through[1] + through[2]) / 3);
        const Term opacity = maximum(cover, faintest_stand_in);
        for (int i = 0; i < alpha; ++i)
            terms_.base[i] = (terms_.base[i] + (opacity - cover) * saturated(through[i])) / opacity;
        terms_.base[alpha] = terms_.base[alpha] * opacity;
        if (terms_.state.blend == BlendMode::opaque) terms_.state.blend = BlendMode::alpha;
    }

    void keep_visible() {
        constexpr uint32_t changing = shading::depends::on_view | shading::depends::on_time;
        const bool changes = std::ranges::any_of(
            values_.losses, [](const std::string& loss) { return loss.starts_with("how it changes"); });
        if (!changes || terms_.state.blend == BlendMode::opaque) return;
        Term& opacity = terms_.base[alpha];
        if (follows(source_.alpha, changing) && opacity.factor < faintest_stand_in &&
            (opacity.is_constant() || opacity.factor > 0))
            opacity.factor = faintest_stand_in;
        const float peak = std::max({terms_.base[0].factor, terms_.base[1].factor, terms_.base[2].factor});
        if (terms_.state.blend == BlendMode::additive && follows(source_.color, changing) && peak > 0 &&
            peak < faintest_stand_in)
            for (int i = 0; i < alpha; ++i) terms_.base[i] = terms_.base[i] * (faintest_stand_in / peak);
    }

    /// `clip(x - cutoff)` keeps its cutoff. Any other test becomes an alpha of 0 or 1.
    void read_clip() {
        if (source_.clip == 0) return;
        const Term kept = values_.at(source_.clip, 0);
        const AffineTerm form = affine_form(kept);
        if (kept.is_unknown || kept.range().x >= 0) return;
        // A pattern on the screen, or all of a surface at one moment, is not cut out for good.
        if (follows(source_.clip, shading::depends::on_screen) ||
            (kept.is_constant() && follows(source_.clip, shading::depends::on_view | shading::depends::on_time)))
            return;
        terms_.state.clips = true;
        Term& opacity = terms_.base[alpha];
        const Term tested = form.base * form.scale;
        const bool has_cutoff = kept.function && form.scale > 0 && form.offset < 0 && form.offset >= -1;
        if (has_cutoff && (terms_.state.blend == BlendMode::opaque || opacity.is_same_as(tested))) {
            opacity = tested;
            terms_.cutoff = -form.offset;
        } else {
            opacity = opacity * combine(PixelOperation::step, 0, kept);
            if (terms_.state.blend != BlendMode::opaque) terms_.cutoff = 0;
        }
    }

    void factor_out_vertex_color() {
        constexpr uint8_t color = MeshAttribute::bit(MeshAttribute::Kind::color);
        if (std::ranges::none_of(std::span(terms_.base).first(alpha),
                                 [](const Term& term) { return term.reads(color); }))
            return;
        Terms rest = terms_.base;
        for (int i = 0; i < 4; ++i) {
            if (i == alpha && !rest[i].reads(color)) break;
            std::optional<Term> part = without_vertex_color(rest[i], i);
            if (part && i < alpha && terms_.state.blend == BlendMode::premultiplied)
                part = without_vertex_color(*part, alpha).value_or(*part);
            if (!part || part->reads(color)) return;
            rest[i] = *part;
        }
        terms_.base = rest;
        terms_.uses_vertex_colors = true;
    }

    /// A colour that is brighter than its alpha adds light, which more opacity imitates.
    void undo_premultiplication() {
        const Term opacity = maximum(terms_.base[alpha], saturated(brightest(terms_.base)));
        for (int i = 0; i < alpha; ++i) terms_.base[i] = terms_.base[i] / opacity;
        terms_.base[alpha] = opacity;
    }

    void read_normal() {
        shading::NodeId id = source_.normal;
        if (follows(id, shading::depends::on_derivative)) {
            values_.losses.insert("normals that it derives on the screen");
            return;
        }
        if (source_.graph[id].op == shading::Op::normalize) id = source_.graph[id].arguments[0];
        const AffineTerm x = affine_form(values_.at(id, 0));
        const AffineTerm y = affine_form(values_.at(id, 1));
        if (x.base.is_constant() && y.base.is_constant()) return;
        const Sample* red = x.base.as_sample();
        const Sample* green = y.base.as_sample();
        const bool is_one_map = red && green && red->source == green->source && red->placement == green->placement &&
                                red->channel == 0 && green->channel == 1;
        if (is_one_map && x.scale == y.scale && x.offset == y.offset && x.offset == -x.scale / 2)
            terms_.normal_map = x.base * (x.scale / 2);
        else
            terms_.normal = values_.all(id);
    }

    void read_lit_parts() {
        terms_.has_highlights = source_.has_highlights;
        terms_.specular = signal(source_.specular);
        terms_.smoothness = signal(source_.smoothness);
        terms_.occlusion = signal(source_.occlusion);
        if (source_.normal != 0) read_normal();
    }

    void note_moved_vertices() {
        bool moves = source_.clip_position != 0;
        if (source_.position != 0) {
            GraphValues placed(context_, source_.graph, properties_, stand_);
            for (int i = 0; i < 3; ++i)
                moves |=
                    !placed.at(source_.position, i).is_same_as(Term(MeshAttribute{MeshAttribute::Kind::position, i}));
            moves |= !placed.losses.empty() || !placed.notes.empty();
        }
        if (moves) values_.losses.insert("how it moves its vertices");
    }

    Context& context_;
    const ShadingPass& pass_;
    const shading::Surface& source_;
    Properties& properties_;
    GraphValues::Stand stand_;
    GraphValues values_;
    SurfaceTerms terms_;
};

} // namespace

GraphTerms graph_terms(Context& context, const ShadingPass& pass, Properties& properties) {
    return PassLowering(context, pass, properties).lower();
}

} // namespace unprefab
