#pragma once

#include "assets/shader/hlsl/syntax.hpp"

#include <array>

namespace unprefab::hlsl {

/// Reads types and expressions. After a fault it seems to be at the end, until `has_failed_` is cleared.
class ExpressionParser {
public:
    /// The programs, which may be null, give the names of types.
    ExpressionParser(std::span<const Token> tokens, const Program* library, const Program* program)
        : tokens_(tokens), programs_{program, library} {}

    Expression expression();
    bool has_failed() const { return has_failed_; }

protected:
    /// Bounds the depth of this parser, and of whatever walks its result.
    static constexpr int deepest = 128;

    /// Counts a level while it lives.
    class Nesting {
    public:
        explicit Nesting(ExpressionParser& parser) : parser_(parser) {
            parser.has_failed_ |= ++parser.depth_ > deepest;
        }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --parser_.depth_; }

    private:
        ExpressionParser& parser_;
    };

    const Token& peek(size_t ahead = 0) const;
    const Token& next();
    bool at_end() const { return peek().kind == Token::Kind::end; }
    bool accept(std::string_view text);
    void expect(std::string_view text) { has_failed_ |= !accept(text); }
    std::string_view word();

    std::optional<Type> known_type(std::string_view name) const;
    /// Without a comma at its top.
    Expression assignment();

    std::span<const Token> tokens_;
    size_t position_ = 0;
    bool has_failed_ = false;

private:
    /// Takes the operands out of the list.
    Expression node(Expression::Kind kind, const Token& token, std::initializer_list<Expression*> operands);
    void read_list(Expression& parent, std::string_view end);
    Expression binary(int lowest_level);
    Expression unary();
    std::optional<Type> cast_type();
    Expression postfix(Expression operand);
    Expression primary();

    std::array<const Program*, 2> programs_;
    int depth_ = 0;
};

} // namespace unprefab::hlsl
