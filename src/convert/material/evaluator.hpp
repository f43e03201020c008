#pragma once

#include "convert/material/properties.hpp"
#include "convert/material/shader_table.hpp"

namespace unprefab {

/// The value of a formula for one material.
struct Signal {
    Terms terms;
    /// An absent one is white, or its texture's default, and false as a condition.
    bool is_present = false;
    /// A texture that it multiplies in is set, but could not be had.
    bool lacks_texture = false;

    Signal() = default;
    Signal(const Term& term) : terms{term, term, term, term}, is_present(true) {}
    explicit Signal(Vec4 value) : terms{value.r, value.g, value.b, value.a}, is_present(true) {}

    bool is_true() const { return is_present && terms[0].factor != 0 && !terms[0].is_unknown; }
    Vec4 factors() const { return {terms[0].factor, terms[1].factor, terms[2].factor, terms[3].factor}; }
};

/// Evaluates the formulas of one family for one material.
class Evaluator {
public:
    Evaluator(Properties& properties, const ShaderFamily& family, std::string_view shader_name);

    const ShaderFamily& family() const { return family_; }
    const Properties& properties() const { return properties_; }

    /// The first is for what ends up as a colour, the second for other numbers. A null formula is absent.
    Signal color(const FormulaPtr& formula) { return evaluate(formula, true); }
    Signal data(const FormulaPtr& formula) { return evaluate(formula, false); }
    Signal color(Slot slot) { return color(family_[slot]); }
    Signal data(Slot slot) { return data(family_[slot]); }
    bool holds(Slot slot) { return data(slot).is_true(); }
    /// The fallback stands in for one that is absent or not finite.
    float number(Slot slot, float fallback);

private:
    Signal evaluate(const FormulaPtr& formula, bool as_color);
    Signal evaluate(const FormulaPtr& formula);
    Signal compute(const Formula& formula);
    Signal first_present(const Formula& formula);
    Signal arithmetic(const Formula& formula);
    Signal property(std::string_view name);
    Signal texture(std::string_view name, const UvPlacement& placement);
    Signal texture_like(std::string_view words);
    Signal tiling(std::string_view name) const;
    Signal state(std::string_view name) const;
    bool is_tagged(std::string_view key_and_value) const;

    Properties& properties_;
    const ShaderFamily& family_;
    std::string shader_name_;
    std::optional<Vec4> shared_tiling_;
    int uv_set_ = 0;
    bool as_color_ = false;
    /// A graph's nodes are shared, and would otherwise be evaluated once for each path to them.
    std::map<std::pair<const Formula*, bool>, Signal> known_;
};

} // namespace unprefab
