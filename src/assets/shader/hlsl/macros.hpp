#pragma once

#include "assets/shader/hlsl/tokens.hpp"

#include <deque>
#include <map>
#include <span>

namespace unprefab::hlsl {

/// The preprocessor's macros. Tokens that come out of them take the place of the macro's use.
class Macros {
public:
    static constexpr size_t most_tokens = 2'000'000;

    /// It starts with those of `inherited`, which must outlive it.
    explicit Macros(const Macros* inherited = nullptr) : inherited_(inherited) {}

    /// From what follows `#define`.
    void define(std::span<const Token> line);
    /// As 1.
    void define(std::string_view name);
    void undefine(std::string_view name);
    bool has(std::string_view name) const { return find(name) != nullptr; }

    /// Appends the tokens to `result`, with their macros replaced. Throws Error past the limits.
    void expand(std::span<const Token> tokens, std::vector<Token>& result, int depth = 0);
    /// The same for the condition of an `#if`, in which `defined` gives 0 or 1, even if it comes out of a macro.
    std::vector<Token> expand_condition(std::span<const Token> tokens);

private:
    struct Macro {
        bool is_defined = true;
        bool is_function = false;
        std::vector<std::string_view> parameters;
        std::vector<Token> body;
    };
    using Arguments = std::vector<std::vector<Token>>;

    const Macro* find(std::string_view name) const;
    bool take_arguments(const Macro& macro, std::vector<Token>& pending, Arguments& arguments);
    std::vector<Token> replacement(const Macro& macro, const Arguments& arguments, int depth);
    void paste(Token& left, std::string_view right);
    Token take_defined(std::vector<Token>& pending) const;
    void spend(size_t tokens);

    const Macros* inherited_;
    std::map<std::string, Macro, std::less<>> own_;
    /// Those whose replacement is being read, and which so stand for themselves.
    std::vector<std::string_view> open_;
    std::deque<std::string> pasted_;
    size_t spent_ = 0;
    bool is_in_condition_ = false;
};

} // namespace unprefab::hlsl
