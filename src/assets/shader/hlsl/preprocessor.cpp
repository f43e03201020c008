#include "assets/shader/hlsl/preprocessor.hpp"

#include "assets/shader/hlsl/syntax.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab::hlsl {
namespace {

bool starts_directive(const Token& token) {
    return token.starts_line && token.text == "#";
}

/// Takes a directive, and returns it without its `#`.
std::span<const Token> take_directive(std::span<const Token>& rest) {
    const auto end = std::find_if(rest.begin() + 1, rest.end(), [](const Token& token) { return token.starts_line; });
    const std::span<const Token> line(rest.begin() + 1, end);
    rest = {end, rest.end()};
    return line;
}

std::span<const Token> take_code(std::span<const Token>& rest) {
    const std::span<const Token> code(rest.begin(), std::ranges::find_if(rest, starts_directive));
    rest = rest.subspan(code.size());
    return code;
}

/// A name that is left counts as 0.
double condition_value(const Expression& expression) {
    const auto operand = [&](size_t index) { return condition_value(expression.operands[index]); };
    switch (expression.kind) {
    case Expression::Kind::number: return expression.number;
    case Expression::Kind::prefix:
        return expression.text == "!" ? operand(0) == 0 : expression.text == "-" ? -operand(0) : operand(0);
    case Expression::Kind::binary: return integer_operation(expression.text, operand(0), operand(1));
    case Expression::Kind::conditional: return operand(operand(0) != 0 ? 1 : 2);
    default: return 0;
    }
}

} // namespace

Preprocessor::Preprocessor(const Macros* inherited, Keywords keywords, FindInclude find_include)
    : macros(inherited), keywords_(std::move(keywords)), find_include_(std::move(find_include)) {}

void Preprocessor::declare_keywords(Line pragma) {
    if (pragma.size() < 2) return;
    const std::string_view kind = pragma[0].text;
    const bool is_feature = kind.starts_with("shader_feature");
    const bool is_listed = kind == "multi_compile" || kind.starts_with("multi_compile_local") ||
                           kind == "multi_compile_fragment" || kind == "multi_compile_vertex";
    if (!is_feature && !is_listed) return;
    const Line options = pragma.subspan(1);
    const auto chosen =
        std::ranges::find_if(options, [&](const Token& option) { return keywords_.contains(option.text); });
    const bool may_be_none =
        (is_feature && options.size() == 1) || std::ranges::any_of(options, [](const Token& option) {
            return option.text.find_first_not_of('_') == std::string_view::npos;
        });
    if (chosen != options.end() || !may_be_none) macros.define((chosen != options.end() ? *chosen : options[0]).text);
}

void Preprocessor::declare_keywords(const SourceFile& file) {
    for (Line rest = file.tokens; take_code(rest), !rest.empty();)
        if (const Line line = take_directive(rest); !line.empty() && line[0].text == "pragma")
            declare_keywords(line.subspan(1));
}

bool Preprocessor::holds(Line condition) {
    const std::optional<Expression> expression = parse_expression(macros.expand_condition(condition));
    return expression && condition_value(*expression) != 0;
}

/// False for a directive that is no part of a conditional.
bool Preprocessor::follow_condition(Line line, std::vector<Branch>& branches) {
    const std::string_view word = line[0].text;
    const auto tested = [&] {
        const bool is_by_name = word == "ifdef" || word == "ifndef";
        const bool is_met = is_by_name ? (line.size() > 1 && macros.has(line[1].text)) == (word == "ifdef")
                                       : word == "else" || holds(line.subspan(1));
        return is_met ? Branch::taken : Branch::waiting;
    };
    if (word.starts_with("if")) {
        branches.push_back(branches.empty() || branches.back() == Branch::taken ? tested() : Branch::over);
    } else if (word == "elif" || word == "else") {
        if (!branches.empty()) branches.back() = branches.back() == Branch::waiting ? tested() : Branch::over;
    } else if (word == "endif") {
        if (!branches.empty()) branches.pop_back();
    } else {
        return false;
    }
    return true;
}

void Preprocessor::obey(Line line, const SourceFile& file, int depth) {
    if (line.size() < 2) return;
    const std::string_view word = line[0].text;
    if (word == "define") {
        macros.define(line.subspan(1));
    } else if (word == "undef") {
        macros.undefine(line[1].text);
    } else if (word == "pragma") {
        if (line[1].text == "once") only_once_.insert(&file);
        if (depth > 0) declare_keywords(line.subspan(1));
        pragmas_.push_back(line.subspan(1));
    } else if (word.starts_with("include")) {
        std::string path;
        for (const Token& part : line.subspan(1))
            if (part.text != "<" && part.text != ">") path += without_quotes(part.text);
        const SourceFile* included = find_include_ ? find_include_(file, path) : nullptr;
        if (!included || only_once_.contains(included)) return;
        if (depth >= deepest_include)
            fail(Code::limit_exceeded, "{}: includes nest deeper than {} levels", line[0].place.text(),
                 deepest_include);
        read(*included, depth + 1);
    }
}

void Preprocessor::read(const SourceFile& file, int depth) {
    tokens_read_ += file.tokens.size() + 1;
    if (tokens_read_ > Macros::most_tokens)
        fail(Code::limit_exceeded, "its code has more than {} tokens", Macros::most_tokens);
    std::vector<Branch> branches;
    for (Line rest = file.tokens; !rest.empty();) {
        const bool is_read = branches.empty() || branches.back() == Branch::taken;
        if (const Line code = take_code(rest); is_read) macros.expand(code, tokens);
        if (rest.empty()) break;
        const Line line = take_directive(rest);
        if (!line.empty() && !follow_condition(line, branches) && is_read) obey(line, file, depth);
    }
}

std::vector<std::string_view> Preprocessor::pragma(std::string_view name) const {
    std::vector<std::string_view> words;
    const auto found = std::ranges::find(pragmas_, name, [](Line line) { return line[0].text; });
    if (found != pragmas_.end())
        for (const Token& token : found->subspan(1)) words.push_back(token.text);
    return words;
}

} // namespace unprefab::hlsl
