// Statements and declarations.
#include "assets/shader/hlsl/expression_parser.hpp"

#include <algorithm>

namespace unprefab::hlsl {
namespace {

constexpr std::string_view qualifiers[] = {"const",         "static",          "uniform",   "inline",       "in",
                                           "out",           "inout",           "precise",   "extern",       "volatile",
                                           "noperspective", "nointerpolation", "row_major", "column_major", "linear",
                                           "centroid",      "sample",          "unsigned",  "point",        "line",
                                           "triangle",      "groupshared",     "lineadj",   "triangleadj"};

class ProgramParser : ExpressionParser {
public:
    ProgramParser(std::span<const Token> tokens, const Program* library, Program& program)
        : ExpressionParser(tokens, library, &program), program_(program) {}

    void parse() {
        while (!at_end()) {
            const size_t start = position_;
            top_level();
            if (has_failed_) recover(start, true);
        }
    }

private:
    using Kind = Statement::Kind;

    /// Goes past the statement that holds the fault. Outside of functions, an unknown macro often lacks its semicolon,
    /// so a new line that starts with a type also ends it.
    void recover(size_t start, bool stops_at_type) {
        has_failed_ = false;
        // What lies before the fault is not read again, which would take quadratic time.
        int brackets = 0;
        for (size_t i = start; i < position_; ++i) brackets += bracket_change(tokens_[i]);
        for (; !at_end(); ++position_) {
            const Token& token = peek();
            if (brackets <= 0 && position_ > start &&
                (token.text == "}" || (stops_at_type && token.starts_line && starts_known_declaration())))
                return;
            brackets += bracket_change(token);
            if (brackets <= 0 && (token.text == ";" || token.text == "}")) break;
        }
        next();
    }

    static int bracket_change(const Token& token) { return token.text == "{" ? 1 : token.text == "}" ? -1 : 0; }

    bool is_qualifier() const {
        return peek(1).kind == Token::Kind::word && std::ranges::count(qualifiers, peek().text) != 0;
    }

    bool starts_known_declaration() const {
        return is_qualifier() || peek().text == "struct" || peek().text == "void" || known_type(peek().text);
    }

    void skip_to(std::string_view end) {
        while (!at_end() && peek().text != ";" && !accept(end)) next();
    }

    void skip_attributes() {
        while (accept("[")) skip_to("]");
    }

    /// The qualifiers and the type. A template such as `InputPatch<T, 3>` counts as an array of T.
    Variable typed() {
        Variable variable;
        for (bool says_in = false; is_qualifier();) {
            const std::string_view qualifier = next().text;
            says_in |= qualifier == "in";
            if (qualifier == "out") variable.is_in = says_in;
            variable.is_out |= qualifier.ends_with("out");
            variable.is_static |= qualifier == "static";
        }
        const std::string_view name = word();
        variable.type = known_type(name).value_or(Type{.name = name});
        if (!accept("<")) return variable;
        if (name.ends_with("Patch")) {
            variable.type = known_type(peek().text).value_or(Type());
            variable.sizes.push_back({.kind = Expression::Kind::number, .number = 4});
        }
        skip_to(">");
        return variable;
    }

    void read_semantic(Variable& variable) {
        while (accept(":")) {
            const std::string_view semantic = word();
            if (accept("("))
                skip_to(")");
            else
                variable.semantic = semantic;
        }
    }

    /// The name and what follows it.
    Variable declarator(Variable variable) {
        variable.name = word();
        while (accept("[")) {
            variable.sizes.push_back(peek().text == "]" ? Expression() : expression());
            has_failed_ |= variable.sizes.size() > 4;
            expect("]");
        }
        read_semantic(variable);
        if (accept("=")) variable.initial = assignment();
        return variable;
    }

    void read_declarators(const Variable& type, std::vector<Variable>& variables) {
        do variables.push_back(declarator(type));
        while (accept(","));
        expect(";");
    }

    void function(Variable signature, std::string_view record) {
        Function function{std::move(signature)};
        function.signature.name = word();
        if (!record.empty())
            function.parameters.push_back(
                {.type = {.kind = Type::Kind::record, .name = record}, .name = "this", .is_out = true});
        expect("(");
        if (peek().text == "void" && peek(1).text == ")") next();
        while (!at_end() && peek().text != ")") {
            function.parameters.push_back(declarator(typed()));
            if (!accept(",")) break;
        }
        expect(")");
        read_semantic(function.signature);
        if (accept(";")) return;
        has_failed_ |= peek().text != "{";
        function.body = statement();
        if (!has_failed_) program_.functions[function.signature.name].push_back(std::move(function));
    }

    /// A function, or variables.
    void member(std::vector<Variable>& variables, std::string_view record) {
        skip_attributes();
        if (accept(";")) return;
        // A macro of Unity's that is not known, alone on its line.
        if (!starts_known_declaration() && (peek(1).text == "(" || peek(1).starts_line)) {
            word();
            if (accept("(")) skip_to(")");
            return;
        }
        const Variable type = typed();
        if (peek(1).text == "(")
            function(type, record);
        else
            read_declarators(type, variables);
    }

    void record() {
        const std::string_view name = word();
        std::vector<Variable> fields;
        if (accept(":"))
            if (const auto base = program_.records.find(word()); base != program_.records.end()) fields = base->second;
        expect("{");
        while (!at_end() && peek().text != "}") {
            const size_t start = position_;
            member(fields, name);
            if (has_failed_) recover(start, true);
        }
        expect("}");
        if (!has_failed_) program_.records.try_emplace(name, std::move(fields));
    }

    void top_level() {
        if (accept("}")) return;
        if (accept("struct")) return record();
        if (accept("cbuffer") || accept("namespace")) return skip_to("{");
        if (accept("typedef")) {
            const Variable alias = declarator(typed());
            if (!has_failed_) program_.aliases[alias.name] = alias.type;
            return;
        }
        std::vector<Variable> variables;
        member(variables, {});
        for (Variable& variable : variables)
            if (!variable.name.empty()) program_.globals[variable.name] = std::move(variable);
    }

    /// With its semicolon.
    Statement simple_statement() {
        Statement result{Kind::block, peek().place};
        if (accept(";")) return result;
        if (peek().kind == Token::Kind::word && peek(1).kind == Token::Kind::word) {
            result.kind = Kind::declaration;
            read_declarators(typed(), result.variables);
            return result;
        }
        result.kind = Kind::expression;
        result.value = expression();
        // Many of Unity's macros bring their own semicolon.
        if (!accept(";")) has_failed_ |= result.value->kind != Expression::Kind::call;
        return result;
    }

    Expression bracketed() {
        expect("(");
        Expression inner = expression();
        expect(")");
        return inner;
    }

    void read_loop(std::string_view keyword, Statement& loop) {
        loop.kind = keyword == "do" ? Kind::loop_tested_last : Kind::loop;
        loop.body.assign(2, {Kind::block, loop.place});
        if (keyword == "for") {
            expect("(");
            loop.body[0] = simple_statement();
            if (peek().text != ";") loop.value = expression();
            expect(";");
            if (peek().text != ")") loop.body[1] = {Kind::expression, loop.place, expression()};
            expect(")");
        }
        if (keyword == "while") loop.value = bracketed();
        loop.body.push_back(statement());
        if (keyword != "do") return;
        expect("while");
        loop.value = bracketed();
    }

    Statement unchecked_statement() {
        skip_attributes();
        const Token& token = peek();
        Statement result{Kind::block, token.place};
        if (accept("{")) {
            while (!at_end() && peek().text != "}") result.body.push_back(statement());
            expect("}");
        } else if (accept("if")) {
            result = {Kind::branch, token.place, bracketed()};
            result.body.push_back(statement());
            if (accept("else")) result.body.push_back(statement());
        } else if (accept("for") || accept("while") || accept("do")) {
            read_loop(token.text, result);
        } else if (accept("switch")) {
            result = {Kind::choice, token.place, bracketed()};
            result.body = statement().body;
        } else if (accept("case") || accept("default")) {
            result.kind = Kind::label;
            if (token.text == "case") result.value = assignment();
            expect(":");
        } else if (accept("return")) {
            result.kind = Kind::leave_function;
            if (peek().text != ";") result.value = expression();
            expect(";");
        } else if (accept("break") || accept("continue") || accept("discard")) {
            result.kind = token.text == "break"     ? Kind::leave_loop
                          : token.text == "discard" ? Kind::discard
                                                    : Kind::leave_round;
            expect(";");
        } else if (accept("struct")) {
            record();
        } else {
            return simple_statement();
        }
        return result;
    }

    Statement statement() {
        if (at_end()) {
            has_failed_ = true;
            return {};
        }
        const size_t start = position_;
        const Nesting nesting(*this);
        Statement result = unchecked_statement();
        if (!has_failed_) return result;
        recover(start, false);
        return {Kind::broken, tokens_[start].place};
    }

    Program& program_;
};

} // namespace

void parse_program(std::span<const Token> tokens, const Program* library, Program& program) {
    ProgramParser(tokens, library, program).parse();
}

} // namespace unprefab::hlsl
