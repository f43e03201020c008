#include "assets/shader/hlsl/expression_parser.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <charconv>

namespace unprefab::hlsl {
namespace {

/// From 1, the loosest; 0 for what is no binary operator.
int level_of(const Token& token) {
    constexpr std::pair<std::string_view, int> levels[] = {
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
        {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    if (token.kind == Token::Kind::sign)
        for (const auto& [sign, level] : levels)
            if (sign[0] == token.text[0] && sign == token.text) return level;
    return 0;
}

Expression number_expression(const Token& token) {
    constexpr int hexadecimal = 16;
    Expression result{
        .kind = Expression::Kind::number, .place = token.place, .type = {Type::Kind::numbers, Scalar::integer}};
    const std::string text = lower_case(token.text);
    if (text.starts_with("0x")) {
        uint64_t bits = 0;
        std::from_chars(text.data() + 2, text.data() + text.size(), bits, hexadecimal);
        result.number = static_cast<double>(bits);
        return result;
    }
    if (text.find_first_of(".efh") != std::string::npos) result.type.scalar = Scalar::real;
    result.number = parse_real("0" + text.substr(0, text.find_first_of("fhlu"))).value_or(0);
    return result;
}

} // namespace

const Token& ExpressionParser::peek(size_t ahead) const {
    static constexpr Token end;
    return has_failed_ || position_ + ahead >= tokens_.size() ? end : tokens_[position_ + ahead];
}

const Token& ExpressionParser::next() {
    const Token& token = peek();
    position_ += token.kind != Token::Kind::end;
    return token;
}

bool ExpressionParser::accept(std::string_view text) {
    const bool matches = peek().text == text;
    position_ += matches;
    return matches;
}

std::string_view ExpressionParser::word() {
    has_failed_ |= peek().kind != Token::Kind::word;
    return next().text;
}

std::optional<Type> ExpressionParser::known_type(std::string_view name) const {
    for (const Program* program : programs_) {
        if (!program) continue;
        if (program->records.contains(name)) return Type{.kind = Type::Kind::record, .name = name};
        if (const auto alias = program->aliases.find(name); alias != program->aliases.end()) return alias->second;
    }
    return built_in_type(name);
}

Expression ExpressionParser::node(Expression::Kind kind, const Token& token,
                                  std::initializer_list<Expression*> operands) {
    Expression result{kind, token.place, token.text};
    for (Expression* operand : operands) {
        result.depth = std::max(result.depth, operand->depth + 1);
        result.operands.push_back(std::move(*operand));
    }
    has_failed_ |= result.depth > deepest;
    return result;
}

void ExpressionParser::read_list(Expression& parent, std::string_view end) {
    while (!at_end() && peek().text != end) {
        parent.depth = std::max(parent.depth, parent.operands.emplace_back(assignment()).depth + 1);
        if (!accept(",")) break;
    }
    expect(end);
    has_failed_ |= parent.depth > deepest;
}

Expression ExpressionParser::expression() {
    Expression left = assignment();
    while (peek().text == ",") {
        const Token& comma = next();
        Expression right = assignment();
        left = node(Expression::Kind::binary, comma, {&left, &right});
    }
    return left;
}

Expression ExpressionParser::assignment() {
    const Nesting nesting(*this);
    Expression left = binary(1);
    const Token& sign = peek();
    if (accept("?")) {
        Expression if_true = expression();
        expect(":");
        Expression if_false = assignment();
        return node(Expression::Kind::conditional, sign, {&left, &if_true, &if_false});
    }
    if (sign.kind != Token::Kind::sign || !sign.text.ends_with('=')) return left;
    next();
    Expression right = assignment();
    return node(Expression::Kind::assignment, sign, {&left, &right});
}

Expression ExpressionParser::binary(int lowest_level) {
    Expression left = unary();
    for (int level = level_of(peek()); level >= lowest_level; level = level_of(peek())) {
        const Token& sign = next();
        Expression right = binary(level + 1);
        left = node(Expression::Kind::binary, sign, {&left, &right});
    }
    return left;
}

/// Takes `(Type)` if it is next. A name that is not declared is a type when a value follows at once.
std::optional<Type> ExpressionParser::cast_type() {
    if (peek().text != "(" || peek(1).kind != Token::Kind::word || peek(2).text != ")") return std::nullopt;
    std::optional<Type> type = known_type(peek(1).text);
    if (!type && (peek(3).kind == Token::Kind::number || peek(3).kind == Token::Kind::word))
        type = Type{.name = peek(1).text};
    if (type) position_ += 3;
    return type;
}

Expression ExpressionParser::unary() {
    constexpr std::string_view prefixes[] = {"-", "+", "!", "~", "++", "--"};
    const Token& token = peek();
    const std::optional<Type> type = cast_type();
    if (!type && (token.kind != Token::Kind::sign || std::ranges::count(prefixes, token.text) == 0))
        return postfix(primary());
    if (!type) next();
    const Nesting nesting(*this);
    Expression operand = unary();
    Expression result = node(type ? Expression::Kind::conversion : Expression::Kind::prefix, token, {&operand});
    result.type = type.value_or(Type());
    return result;
}

Expression ExpressionParser::postfix(Expression operand) {
    while (true) {
        const Token& token = peek();
        if (accept(".")) {
            const Token& name = peek();
            word();
            const bool is_call = accept("(");
            operand = node(is_call ? Expression::Kind::method : Expression::Kind::member, name, {&operand});
            if (is_call) read_list(operand, ")");
        } else if (accept("[")) {
            Expression index = expression();
            expect("]");
            operand = node(Expression::Kind::index, token, {&operand, &index});
        } else if (accept("++") || accept("--")) {
            operand = node(Expression::Kind::postfix, token, {&operand});
        } else {
            return operand;
        }
    }
}

Expression ExpressionParser::primary() {
    const Token& token = peek();
    if (accept("(")) {
        Expression inner = expression();
        expect(")");
        return inner;
    }
    Expression result{Expression::Kind::list, token.place, token.text};
    if (accept("{")) {
        read_list(result, "}");
        return result;
    }
    if (token.kind == Token::Kind::number) return number_expression(next());
    if (token.kind == Token::Kind::string) return {Expression::Kind::string, token.place, without_quotes(next().text)};
    if (accept("true") || accept("false"))
        return {.kind = Expression::Kind::number,
                .type = {Type::Kind::numbers, Scalar::boolean},
                .number = token.text == "true" ? 1.0 : 0.0};
    word();
    result.kind = Expression::Kind::name;
    if (!accept("(")) return result;
    const std::optional<Type> type = known_type(token.text);
    result.kind = type ? Expression::Kind::conversion : Expression::Kind::call;
    result.type = type.value_or(Type());
    read_list(result, ")");
    return result;
}

std::optional<Expression> parse_expression(std::span<const Token> tokens) {
    ExpressionParser parser(tokens, nullptr, nullptr);
    Expression expression = parser.expression();
    return parser.has_failed() ? std::nullopt : std::optional(std::move(expression));
}

} // namespace unprefab::hlsl
