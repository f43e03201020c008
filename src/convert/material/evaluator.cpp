#include "convert/material/evaluator.hpp"

#include "base/geometry.hpp"
#include "base/text.hpp"
#include "convert/material/render_state.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Kind = Formula::Kind;

const Vec4 no_tiling(1, 1, 0, 0);

Signal truth(bool flag) {
    return Term(flag ? 1 : 0);
}

int uv_set_of(const Signal& signal, int fallback) {
    const float set = signal.terms[0].factor;
    return signal.is_present && set >= 0 && set < Geometry::uv_sets ? static_cast<int>(set) : fallback;
}

UvPlacement placement_of(Vec4 tiling, int uv_set) {
    return {{tiling.x, tiling.y}, {tiling.z, tiling.w}, uv_set};
}

/// Fewer than four channels repeat the last.
Signal swizzled(const Signal& signal, std::string_view channels) {
    Signal result = signal;
    for (size_t i = 0; i < 4; ++i)
        result.terms[i] = signal.terms[std::string_view("rgba").find(channels[std::min(i, channels.size() - 1)])];
    return result;
}

Term channel_of(Kind kind, std::span<const Signal> in, size_t channel) {
    const auto term = [&](size_t argument) -> const Term& { return in[argument].terms[channel]; };
    switch (kind) {
    case Kind::less: return combine(PixelOperation::less, term(0), term(1));
    case Kind::add: return term(0) + term(1);
    case Kind::subtract: return term(0) - term(1);
    case Kind::multiply: return term(0) * term(1);
    case Kind::divide: return term(0) / term(1);
    case Kind::minimum: return minimum(term(0), term(1));
    case Kind::maximum: return maximum(term(0), term(1));
    case Kind::power: return combine(PixelOperation::power, term(0), term(1));
    case Kind::mix: return mix(term(0), term(1), term(2));
    case Kind::vector: return in[channel].terms[0];
    default: {
        Term guessed = term(0);
        guessed.is_inexact = true;
        return guessed;
    }
    }
}

/// Whether `text` holds one of the words, and none of those that start with a minus.
bool is_like(const std::string& text, std::string_view words) {
    bool found = false;
    for (std::string_view word : split(words, ' ')) {
        const bool is_barred = word.starts_with('-');
        if (word.empty() || text.find(lower_case(word.substr(is_barred))) == std::string::npos) continue;
        if (is_barred) return false;
        found = true;
    }
    return found;
}

} // namespace

Evaluator::Evaluator(Properties& properties, const ShaderFamily& family, std::string_view shader_name)
    : properties_(properties), family_(family), shader_name_(lower_case(shader_name)) {
    const Signal tiling = data(Slot::tiling);
    if (tiling.is_present) shared_tiling_ = tiling.factors();
    uv_set_ = uv_set_of(data(Slot::uv_set), 0);
    known_.clear();
}

float Evaluator::number(Slot slot, float fallback) {
    const Signal signal = data(slot);
    const Term& term = signal.terms[0];
    return signal.is_present && !term.is_unknown && std::isfinite(term.factor) ? term.factor : fallback;
}

Signal Evaluator::evaluate(const FormulaPtr& formula, bool as_color) {
    as_color_ = as_color;
    return formula ? evaluate(formula) : Signal();
}

Signal Evaluator::evaluate(const FormulaPtr& formula) {
    if (formula->arguments.empty()) return compute(*formula);
    const std::pair key(formula.get(), as_color_);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    return known_[key] = compute(*formula);
}

Signal Evaluator::compute(const Formula& formula) {
    const auto argument = [&](size_t index) { return evaluate(formula.arguments[index]); };
    switch (formula.kind) {
    case Kind::constant: return Signal(formula.constant);
    case Kind::none: return {};
    case Kind::unknown: return Term::unknown();
    case Kind::vertex_color: {
        Term term;
        term.by_vertex_color = true;
        return term;
    }
    case Kind::property: return property(formula.text);
    case Kind::keyword: return truth(properties_.material().keywords.contains(formula.text));
    case Kind::state: return state(formula.text);
    case Kind::swizzle: return swizzled(argument(0), formula.text);
    case Kind::named: return truth(shader_name_.find(lower_case(formula.text)) != std::string::npos);
    case Kind::tagged: return truth(is_tagged(formula.text));
    case Kind::texture_like: return texture_like(formula.text);
    case Kind::tiling: return tiling(formula.text);
    case Kind::placed: {
        const bool as_color = std::exchange(as_color_, false);
        const Signal tiling = argument(0);
        const int uv_set = uv_set_of(argument(1), uv_set_);
        as_color_ = as_color;
        return texture(formula.text, placement_of(tiling.is_present ? tiling.factors() : no_tiling, uv_set));
    }
    case Kind::choose: {
        const Signal condition = argument(0);
        Signal chosen = argument(condition.is_true() ? 1 : 2);
        for (Term& term : chosen.terms) term.is_inexact |= condition.terms[0].is_inexact;
        return chosen;
    }
    case Kind::first_present: return first_present(formula);
    case Kind::either: return truth(argument(0).is_true() || argument(1).is_true());
    case Kind::both: return truth(argument(0).is_true() && argument(1).is_true());
    case Kind::negation: return truth(!argument(0).is_true());
    case Kind::presence: return truth(argument(0).is_present);
    case Kind::plain: {
        const Signal signal = argument(0);
        return signal.terms[0].is_constant() ? signal : Signal();
    }
    default: return arithmetic(formula);
    }
}

Signal Evaluator::first_present(const Formula& formula) {
    Signal first = evaluate(formula.arguments[0]);
    // Without the shader to say which slots are its own, one whose texture is gone is likely a leftover.
    if (first.is_present || (first.lacks_texture && properties_.shader())) return first;
    Signal second = evaluate(formula.arguments[1]);
    return first.lacks_texture && second.terms[0].is_constant() ? first : second;
}

Signal Evaluator::arithmetic(const Formula& formula) {
    std::vector<Signal> in;
    Signal result;
    for (const FormulaPtr& argument : formula.arguments) {
        in.push_back(evaluate(argument));
        result.is_present |= in.back().is_present;
        result.lacks_texture |= in.back().lacks_texture;
    }
    if (formula.kind == Kind::equal || formula.kind == Kind::less) {
        if (!in[0].is_present || !in[1].is_present) return truth(false);
        if (formula.kind == Kind::equal) return truth(in[0].terms[0].factor == in[1].terms[0].factor);
    }
    for (size_t channel = 0; channel < 4; ++channel) result.terms[channel] = channel_of(formula.kind, in, channel);
    return result;
}

Signal Evaluator::property(std::string_view name) {
    std::optional<Vec4> value = properties_.value(name);
    if (!value) {
        const Signal own = tiling(name);
        return texture(name,
                       placement_of(shared_tiling_.value_or(own.is_present ? own.factors() : no_tiling), uv_set_));
    }
    const ShaderProperty* declared = properties_.declared(name);
    const bool is_srgb = declared ? declared->kind == ShaderProperty::Kind::color && !declared->is_hdr
                                  : properties_.has_color(name) && !family_.hdr_colors.contains(name);
    const bool is_gamma = declared ? declared->is_gamma : family_.gamma_numbers.contains(name);
    if (is_gamma && !properties_.is_gamma_space() && !properties_.has_color(name))
        return Term(srgb_to_linear(value->x));
    if (is_srgb && as_color_) value = Vec4(srgb_to_linear(Vec3(*value)), value->a);
    return Signal(*value);
}

Signal Evaluator::texture(std::string_view name, const UvPlacement& placement) {
    const std::optional<const SourceTexture*> source = properties_.texture(name);
    Signal signal;
    if (!source || !*source || (*source)->texture.shape != TextureShape::flat) {
        if (const ShaderProperty* declared = properties_.declared(name)) {
            const Vec4 color = declared->value;
            signal.terms = Signal(as_color_ ? Vec4(srgb_to_linear(Vec3(color)), color.a) : color).terms;
        }
        signal.lacks_texture = source.has_value();
        return signal;
    }
    const Texture& texture = (*source)->texture;
    // A build in the gamma colour space marks no texture as sRGB, and a lone bundle does not tell its colour space.
    const bool is_gamma = properties_.is_gamma_space();
    const bool is_color =
        as_color_ ? texture.is_srgb || texture.is_hdr || is_gamma || texture.format != 0 : texture.is_srgb && !is_gamma;
    for (int channel = 0; channel < (texture.has_alpha ? 4 : 3); ++channel)
        signal.terms[channel] = Term(Sample{*source, channel, is_color && channel != alpha, placement});
    signal.is_present = true;
    return signal;
}

Signal Evaluator::texture_like(std::string_view words) {
    Signal lost;
    for (const auto& [name, slot] : properties_.material().textures) {
        if (!properties_.slot(name) || Reference::of(slot.reference).is_null()) continue;
        const ShaderProperty* declared = properties_.declared(name);
        std::string text = lower_case(name) + ' ' + lower_case(declared ? declared->label : "");
        // A graph's own name for a property, such as Texture2D_4F2A, says nothing; its texture's may.
        if (name.starts_with("Texture2D_") || name.starts_with("_SampleTexture2D_"))
            if (const SourceTexture* source = *properties_.texture(name))
                text += ' ' + lower_case(source->texture.name) + (source->texture.is_normal_map ? " normal" : "");
        if (!is_like(text, words)) continue;
        Signal found = property(name);
        if (!found.lacks_texture || properties_.shader()) return found;
        lost = found;
    }
    return lost;
}

Signal Evaluator::tiling(std::string_view name) const {
    const SavedMaterial::TextureSlot* slot = properties_.slot(name);
    return slot ? Signal(Vec4(slot->scale, slot->offset)) : Signal();
}

Signal Evaluator::state(std::string_view name) const {
    const Shader* shader = properties_.shader();
    if (name == "declared") return truth(shader != nullptr);
    if (name == "queue") {
        const std::optional<int> queue = stated_queue(properties_);
        return queue ? Signal(Term(*queue)) : Signal();
    }
    if (!shader) return {};

    if (name == "lit") return truth(shader->is_lit);
    if (name == "clips") return truth(shader->clips);
    if (name == "vertex_color") return truth(shader->reads_vertex_colors);
    if (name == "emission_keyword") return truth(shader->has_emission_keyword);
    const StateValue& value = name == "cull"           ? shader->cull
                              : name == "source_blend" ? shader->source_blend
                                                       : shader->destination_blend;
    const std::optional<float> number = properties_.state(value);
    return number ? Signal(Term(*number)) : Signal();
}

bool Evaluator::is_tagged(std::string_view key_and_value) const {
    const auto matches = [&](const auto& tag) {
        return equal_ignoring_case(fmt::format("{}={}", tag.first, tag.second), key_and_value);
    };
    const Shader* shader = properties_.shader();
    return std::ranges::any_of(properties_.material().tags, matches) ||
           (shader && std::ranges::any_of(shader->tags, matches));
}

} // namespace unprefab
