#include "assets/shader/hlsl/macros.hpp"

#include "base/error.hpp"

#include <algorithm>

namespace unprefab::hlsl {

const Macros::Macro* Macros::find(std::string_view name) const {
    if (const auto found = own_.find(name); found != own_.end())
        return found->second.is_defined ? &found->second : nullptr;
    return inherited_ ? inherited_->find(name) : nullptr;
}

void Macros::define(std::span<const Token> line) {
    if (line.empty()) return;
    Macro macro{.is_function = line.size() > 1 && line[1].text == "(" && !line[1].follows_space};
    size_t next = 1;
    if (macro.is_function) {
        for (next = 2; next < line.size() && line[next].text != ")"; ++next)
            if (line[next].text != ",")
                macro.parameters.push_back(line[next].text == "..." ? "__VA_ARGS__" : line[next].text);
        next = std::min(next + 1, line.size());
    }
    macro.body.assign(line.begin() + static_cast<ptrdiff_t>(next), line.end());
    own_[std::string(line[0].text)] = std::move(macro);
}

void Macros::define(std::string_view name) {
    own_[std::string(name)] = {.body = {{.text = "1", .kind = Token::Kind::number}}};
}

void Macros::undefine(std::string_view name) {
    own_[std::string(name)] = {.is_defined = false};
}

void Macros::spend(size_t tokens) {
    spent_ += tokens;
    if (spent_ > most_tokens) fail(Code::limit_exceeded, "its code expands to more than {} tokens", most_tokens);
}

/// False, and nothing is taken, unless a bracket follows. A token of the kind `end` closes the innermost open macro.
bool Macros::take_arguments(const Macro& macro, std::vector<Token>& pending, Arguments& arguments) {
    const auto next = std::find_if(pending.rbegin(), pending.rend(),
                                   [](const Token& token) { return token.kind != Token::Kind::end; });
    if (next == pending.rend() || next->text != "(") return false;
    const bool is_variadic = !macro.parameters.empty() && macro.parameters.back() == "__VA_ARGS__";
    for (int brackets = 0; !pending.empty();) {
        const Token token = pending.back();
        pending.pop_back();
        if (token.kind == Token::Kind::end) {
            open_.pop_back();
            continue;
        }
        brackets += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
        if (brackets == 0) break;
        const bool takes_rest = is_variadic && arguments.size() == macro.parameters.size();
        if (arguments.empty() || (token.text == "," && brackets == 1 && !takes_rest))
            arguments.emplace_back();
        else
            arguments.back().push_back(token);
    }
    arguments.resize(macro.parameters.size());
    return true;
}

void Macros::paste(Token& left, std::string_view right) {
    spend(left.text.size() + right.size());
    left.text = pasted_.emplace_back(std::string(left.text).append(right));
}

std::vector<Token> Macros::replacement(const Macro& macro, const Arguments& arguments, int depth) {
    std::vector<Token> result;
    bool joins = false;
    for (size_t i = 0; i < macro.body.size(); ++i) {
        const Token& token = macro.body[i];
        spend(1 + macro.parameters.size() / 8);
        if (token.text == "##") {
            joins = true;
            continue;
        }
        const size_t start = result.size();
        const auto parameter = std::ranges::find(macro.parameters, token.text);
        if (parameter == macro.parameters.end()) {
            result.push_back(token);
        } else {
            const std::vector<Token>& argument = arguments[parameter - macro.parameters.begin()];
            spend(argument.size());
            if (joins || (i + 1 < macro.body.size() && macro.body[i + 1].text == "##"))
                result.insert(result.end(), argument.begin(), argument.end());
            else
                expand(argument, result, depth + 1);
        }
        // Unity's compiler lets `a.##b` pass, which joins nothing.
        if (joins && start > 0 && start < result.size() && result[start - 1].kind != Token::Kind::sign &&
            result[start].kind != Token::Kind::sign) {
            paste(result[start - 1], result[start].text);
            result.erase(result.begin() + static_cast<ptrdiff_t>(start));
        }
        joins = false;
    }
    return result;
}

/// Takes what follows `defined`.
Token Macros::take_defined(std::vector<Token>& pending) const {
    const auto take = [&](bool is_wanted) {
        const std::string_view text = is_wanted ? pending.back().text : "";
        if (is_wanted) pending.pop_back();
        return text;
    };
    const bool has_brackets = !take(!pending.empty() && pending.back().text == "(").empty();
    const bool is_defined = has(take(!pending.empty() && pending.back().kind == Token::Kind::word));
    take(has_brackets && !pending.empty() && pending.back().text == ")");
    return {is_defined ? "1" : "0", {}, Token::Kind::number};
}

std::vector<Token> Macros::expand_condition(std::span<const Token> tokens) {
    std::vector<Token> result;
    is_in_condition_ = true;
    expand(tokens, result);
    is_in_condition_ = false;
    return result;
}

void Macros::expand(std::span<const Token> tokens, std::vector<Token>& result, int depth) {
    constexpr size_t deepest = 64;
    spend(tokens.size());
    // The next token is the last.
    std::vector<Token> pending(tokens.rbegin(), tokens.rend());
    while (!pending.empty()) {
        const Token token = pending.back();
        pending.pop_back();
        if (token.kind == Token::Kind::end) {
            open_.pop_back();
            continue;
        }
        if (is_in_condition_ && token.text == "defined") {
            result.push_back(take_defined(pending));
            continue;
        }
        const Macro* macro = token.kind == Token::Kind::word ? find(token.text) : nullptr;
        Arguments arguments;
        if (!macro || std::ranges::count(open_, token.text) != 0 ||
            (macro->is_function && !take_arguments(*macro, pending, arguments))) {
            result.push_back(token);
            continue;
        }
        if (open_.size() + depth > deepest)
            fail(Code::limit_exceeded, "{}: macros nest deeper than {} levels", token.place.text(), deepest);
        std::vector<Token> replaced = replacement(*macro, arguments, depth);
        for (Token& part : replaced) part.place = token.place;
        open_.push_back(token.text);
        pending.emplace_back();
        pending.insert(pending.end(), replaced.rbegin(), replaced.rend());
    }
}

} // namespace unprefab::hlsl
