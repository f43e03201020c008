#include "assets/shader/hlsl/tokens.hpp"

#include "base/error.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace unprefab::hlsl {
namespace {

bool is_decimal(char c) {
    return c >= '0' && c <= '9';
}

bool is_in_word(char c) {
    return is_decimal(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

size_t number_length(std::string_view rest) {
    const bool is_hex = rest.starts_with("0x") || rest.starts_with("0X");
    bool has_point = false;
    size_t length = 0;
    for (; length < rest.size(); ++length) {
        const char c = rest[length];
        // In `1.0.xxx` and `1.xxx`, the last point starts a swizzle.
        if (c == '.' &&
            (has_point || rest.substr(length + 1).starts_with('x') || rest.substr(length + 1).starts_with('r')))
            break;
        has_point |= c == '.';
        const bool is_exponent_sign = (c == '-' || c == '+') && !is_hex && (rest[length - 1] | ' ') == 'e';
        if (!is_in_word(c) && c != '.' && !is_exponent_sign) break;
    }
    return length;
}

std::pair<Token::Kind, size_t> first_token(std::string_view rest) {
    constexpr std::string_view signs[] = {"<<=", ">>=", "...", "##", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=",
                                          "|=",  "^=",  "==",  "!=", "<=", ">=", "&&", "||", "<<", ">>", "::"};
    if (is_decimal(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_decimal(rest[1])))
        return {Token::Kind::number, number_length(rest)};
    if (is_in_word(rest[0])) return {Token::Kind::word, std::ranges::find_if_not(rest, is_in_word) - rest.begin()};
    if (rest[0] == '"')
        if (const size_t end = rest.find_first_of("\"\n", 1); end != std::string_view::npos && rest[end] == '"')
            return {Token::Kind::string, end + 1};
    for (const std::string_view sign : signs)
        if (sign[0] == rest[0] && rest.starts_with(sign)) return {Token::Kind::sign, sign.size()};
    return {Token::Kind::sign, 1};
}

/// Of a comment, a space or a line's continuation; 0 at a token.
size_t blank_length(std::string_view rest) {
    if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
    if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
    if (rest[0] == '\\') {
        const size_t end = rest.find_first_not_of(" \t\r", 1);
        return end != std::string_view::npos && rest[end] == '\n' ? end + 1 : 1;
    }
    return rest[0] > ' ' && rest[0] <= '~' ? 0 : 1;
}

} // namespace

std::string Place::text() const {
    return !file ? std::string() : line == 0 ? file->name : fmt::format("{}:{}", file->name, line);
}

SourceFile::SourceFile(std::string file_name, std::string content, uint32_t first_line)
    : name(std::move(file_name)), text(std::move(content)) {
    if (text.size() > longest) fail(Code::limit_exceeded, "{} has more than {} MB of code", name, longest >> 20);
    Token next{.place = {this, first_line}, .starts_line = true};
    for (std::string_view rest = text; !rest.empty();) {
        size_t length = blank_length(rest);
        if (length > 0) {
            next.starts_line |= rest[0] == '\n';
            next.follows_space = true;
            next.place.line += static_cast<uint32_t>(std::ranges::count(rest.substr(0, length), '\n'));
        } else {
            std::tie(next.kind, length) = first_token(rest);
            next.text = rest.substr(0, length);
            tokens.push_back(next);
            next.starts_line = next.follows_space = false;
        }
        rest.remove_prefix(length);
    }
}

} // namespace unprefab::hlsl
