#pragma once

#include "assets/shader/hlsl/tokens.hpp"

#include <deque>
#include <map>
#include <optional>
#include <span>

namespace unprefab::hlsl {

enum class Scalar : uint8_t { boolean, integer, real };

struct Type {
    /// `any` takes a value as it is. It is the type of a name that is not declared, and of generic parameters.
    enum class Kind : uint8_t { any, numbers, matrix, record, texture };

    Kind kind = Kind::any;
    Scalar scalar = Scalar::real;
    uint8_t rows = 1;
    /// Also the width of a vector.
    uint8_t columns = 1;
    std::string_view name;
};

/// One of the language's own, such as `half3` or `sampler2D`.
std::optional<Type> built_in_type(std::string_view name);

struct Expression {
    enum class Kind : uint8_t {
        /// What could not be read.
        broken,
        number,
        string,
        name,
        prefix,
        postfix,
        binary,
        assignment,
        conditional,
        /// `text` is the function's name, or that of a method of the first operand.
        call,
        method,
        /// `text` is a field or a swizzle.
        member,
        index,
        /// A cast or a constructor.
        conversion,
        /// In braces.
        list,
    };

    Kind kind = Kind::broken;
    Place place;
    std::string_view text;
    std::vector<Expression> operands;
    /// Of a number or a conversion.
    Type type;
    double number = 0;
    int depth = 0;
};

struct Variable {
    Type type;
    std::string_view name;
    std::string_view semantic;
    /// Of an array, the outermost first. One that is left out is broken.
    std::vector<Expression> sizes;
    std::optional<Expression> initial;
    bool is_in = true;
    bool is_out = false;
    bool is_static = false;
};

struct Statement {
    enum class Kind : uint8_t {
        broken,
        block,
        declaration,
        expression,
        /// The body holds what is done if the value is true, and may hold what is done otherwise.
        branch,
        /// The body holds what starts it, what ends each round, and the round itself.
        loop,
        loop_tested_last,
        /// The body holds the statements, with labels among them. That of `default` has no value.
        choice,
        label,
        leave_function,
        leave_loop,
        leave_round,
        discard,
    };

    Kind kind = Kind::broken;
    Place place;
    std::optional<Expression> value;
    std::vector<Statement> body;
    std::vector<Variable> variables;
};

struct Function {
    /// Its type and semantic are those of the result.
    Variable signature;
    std::vector<Variable> parameters;
    Statement body;
};

/// The declarations of a program. It points into the tokens' text.
struct Program {
    std::map<std::string_view, std::vector<Variable>> records;
    std::map<std::string_view, Type> aliases;
    std::map<std::string_view, Variable> globals;
    /// Methods are among them, with their record as a first parameter named `this`.
    std::map<std::string_view, std::deque<Function>> functions;
};

/// Adds what the tokens declare. A statement or declaration that cannot be read costs only itself. The types of
/// `library` are known too.
void parse_program(std::span<const Token> tokens, const Program* library, Program& program);
std::optional<Expression> parse_expression(std::span<const Token> tokens);

/// A binary operator on whole numbers. Dividing by zero gives zero.
double integer_operation(std::string_view sign, double left, double right);

} // namespace unprefab::hlsl
