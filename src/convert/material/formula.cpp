#include "convert/material/formula.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace unprefab {
namespace {

using Kind = Formula::Kind;

struct Function {
    std::string_view name;
    Kind kind;
    size_t arguments;
    /// A quoted text or a property's name comes before the arguments.
    bool takes_text = false;
};

constexpr std::array functions{
    Function{"min", Kind::minimum, 2},
    Function{"max", Kind::maximum, 2},
    Function{"pow", Kind::power, 2},
    Function{"lerp", Kind::mix, 3},
    Function{"rgba", Kind::vector, 4},
    Function{"guess", Kind::guess, 1},
    Function{"named", Kind::named, 0, true},
    Function{"tagged", Kind::tagged, 0, true},
    Function{"tiling", Kind::tiling, 0, true},
    Function{"placed", Kind::placed, 2, true},
    Function{"plain", Kind::plain, 1},
    Function{"has", Kind::presence, 1},
    Function{"texture_like", Kind::texture_like, 0, true},
};

constexpr std::array<std::pair<std::string_view, Kind>, 3> words{
    {{"none", Kind::none}, {"unknown", Kind::unknown}, {"vertex_color", Kind::vertex_color}}};

constexpr std::array<std::string_view, 9> states{"declared", "source_blend", "destination_blend",
                                                 "cull",     "queue",        "lit",
                                                 "clips",    "vertex_color", "emission_keyword"};

struct Operator {
    std::string_view sign;
    int level;
    Kind kind;
    bool is_swapped = false;
    bool is_negated = false;
};

constexpr std::array operators{
    Operator{"||", 0, Kind::either},        Operator{"&&", 1, Kind::both},
    Operator{"==", 2, Kind::equal},         Operator{"!=", 2, Kind::equal, false, true},
    Operator{"<", 2, Kind::less},           Operator{">", 2, Kind::less, true},
    Operator{"??", 3, Kind::first_present}, Operator{"+", 4, Kind::add},
    Operator{"-", 4, Kind::subtract},       Operator{"*", 5, Kind::multiply},
    Operator{"/", 5, Kind::divide},
};

class Parser {
public:
    Parser(std::string_view text, const std::vector<FormulaPtr>& inputs) : text_(text), rest_(text), inputs_(inputs) {}

    FormulaPtr parse() {
        FormulaPtr formula = choice();
        if (!trim(rest_).empty()) refuse("an operator");
        return formula;
    }

private:
    [[noreturn]] void refuse(std::string_view wanted) const {
        fail(Code::damaged, "column {}: expected {}", text_.size() - rest_.size() + 1, wanted);
    }

    bool is_next(std::string_view sign) {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
        // Nearly every try fails at the first character, and each run parses the whole table.
        return rest_.starts_with(sign.front()) && rest_.starts_with(sign);
    }
    bool accept(std::string_view sign) { return is_next(sign) && !take(sign.size()).empty(); }
    void expect(std::string_view sign) {
        if (!accept(sign)) refuse(sign);
    }

    std::string_view take(size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view name() {
        if (accept("'")) {
            const std::string_view quoted = take(rest_.find('\''));
            expect("'");
            return quoted;
        }
        const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
        const std::string_view word = take(std::ranges::find_if_not(rest_, is_letter) - rest_.begin());
        if (word.empty()) refuse("a name, a number or a bracket");
        return word;
    }

    /// Counting the parts bounds the depth, of this parser and of whatever walks its result.
    void count_part() {
        if (++parts_ > limits::nesting)
            fail(Code::limit_exceeded, "a formula may have at most {} parts", limits::nesting);
    }

    FormulaPtr choice() {
        FormulaPtr condition = binary(0);
        if (!accept("?")) return condition;
        FormulaPtr if_true = choice();
        return make_formula(Kind::choose, {condition, if_true, accept(":") ? choice() : make_formula(Kind::none)});
    }

    FormulaPtr binary(int lowest_level) {
        FormulaPtr left = unary();
        while (true) {
            const auto found = std::ranges::find_if(operators, [&](const Operator& op) { return is_next(op.sign); });
            if (found == operators.end() || found->level < lowest_level) return left;
            take(found->sign.size());
            FormulaPtr right = binary(found->level + 1);
            if (found->is_swapped) std::swap(left, right);
            left = make_formula(found->kind, {left, right});
            if (found->is_negated) left = make_formula(Kind::negation, {left});
        }
    }

    FormulaPtr unary() {
        count_part();
        if (accept("!")) return make_formula(Kind::negation, {unary()});
        if (accept("-")) return make_formula(Kind::multiply, {unary(), constant_formula(Vec4(-1))});
        FormulaPtr formula = primary();
        if (!accept(".")) return formula;
        const std::string_view channels = name();
        if (channels.empty() || channels.size() > 4 || channels.find_first_not_of("rgba") != std::string_view::npos)
            refuse("up to four of r, g, b and a");
        return make_formula(Kind::swizzle, {formula}, channels);
    }

    FormulaPtr primary() {
        if (accept("(")) {
            FormulaPtr inner = choice();
            expect(")");
            return inner;
        }
        if (accept("#")) return make_formula(Kind::keyword, {}, name());
        if (accept("$")) {
            const std::string_view state = name();
            if (std::ranges::count(states, state) == 0) refuse("the name of a state, such as $cull");
            return make_formula(Kind::state, {}, state);
        }
        if (!inputs_.empty() && accept("%")) return inputs_.at(parse_integer(name()).value_or(0));
        if (!rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9') {
            const auto number = parse_real(take(rest_.find_first_not_of("0123456789.")));
            if (!number) refuse("a number");
            return constant_formula(Vec4(static_cast<float>(*number)));
        }
        const std::string_view word = name();
        if (accept("(")) return call(word);
        for (const auto& [spelling, kind] : words)
            if (word == spelling) return make_formula(kind);
        return make_formula(Kind::property, {}, word);
    }

    FormulaPtr call(std::string_view word) {
        const auto function = std::ranges::find(functions, word, &Function::name);
        if (function == functions.end()) fail(Code::damaged, "there is no function {}", word);
        const std::string_view text = function->takes_text ? name() : std::string_view();
        std::vector<FormulaPtr> arguments;
        while (arguments.size() < function->arguments) {
            if (function->takes_text || !arguments.empty()) expect(",");
            arguments.push_back(choice());
        }
        expect(")");
        return make_formula(function->kind, std::move(arguments), text);
    }

    std::string_view text_;
    std::string_view rest_;
    const std::vector<FormulaPtr>& inputs_;
    int parts_ = 0;
};

} // namespace

FormulaPtr make_formula(Kind kind, std::vector<FormulaPtr> arguments, std::string_view text) {
    const auto formula = std::make_shared<Formula>(Formula{kind, std::move(arguments), std::string(text)});
    for (const FormulaPtr& argument : formula->arguments)
        formula->depth = std::max(formula->depth, argument->depth + 1);
    return formula;
}

FormulaPtr constant_formula(Vec4 value) {
    return std::make_shared<Formula>(Formula{Kind::constant, {}, {}, value});
}

FormulaPtr parse_formula(std::string_view text, const std::vector<FormulaPtr>& inputs) {
    return Parser(text, inputs).parse();
}

} // namespace unprefab
