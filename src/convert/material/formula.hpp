#pragma once

#include "base/math.hpp"

#include <memory>
#include <string>
#include <vector>

namespace unprefab {

/// How a shader computes one thing from a material's properties. The shader table spells these as text, which
/// docs/materials.md describes, and a Shader Graph is turned into them.
struct Formula {
    enum class Kind {
        constant,
        none,
        unknown,
        vertex_color,
        // These have a text.
        property,
        keyword,
        state,
        swizzle,
        named,
        tagged,
        texture_like,
        // These take a texture's name as their text.
        tiling,
        placed,
        // These evaluate only the arguments that they need.
        choose,
        first_present,
        either,
        both,
        // The others evaluate all.
        negation,
        presence,
        plain,
        equal,
        less,
        add,
        subtract,
        multiply,
        divide,
        minimum,
        maximum,
        power,
        mix,
        vector,
        guess,
    };

    Kind kind = Kind::none;
    std::vector<std::shared_ptr<const Formula>> arguments;
    std::string text;
    Vec4 constant{0};
    /// Of the longest way down its arguments.
    int depth = 0;
};

using FormulaPtr = std::shared_ptr<const Formula>;

FormulaPtr make_formula(Formula::Kind kind, std::vector<FormulaPtr> arguments = {}, std::string_view text = {});
FormulaPtr constant_formula(Vec4 value);

/// `inputs` are what `%0`, `%1` and so on stand for. Throws Error with the column.
FormulaPtr parse_formula(std::string_view text, const std::vector<FormulaPtr>& inputs = {});

} // namespace unprefab
