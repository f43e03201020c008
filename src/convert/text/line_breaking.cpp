#include "convert/text/line_breaking.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <utf8cpp/utf8.h>

namespace unprefab {
namespace {

bool is_rich_text_tag(std::string_view inside) {
    constexpr std::string_view names[] = {
        "a",         "align",       "allcaps",  "alpha",    "b",         "br",          "color",       "cspace",
        "font",      "font-weight", "gradient", "i",        "indent",    "line-height", "line-indent", "link",
        "lowercase", "margin",      "mark",     "material", "mspace",    "nobr",        "noparse",     "page",
        "pos",       "quad",        "rotate",   "s",        "size",      "smallcaps",   "space",       "sprite",
        "style",     "sub",         "sup",      "u",        "uppercase", "voffset",     "width"};
    if (inside.starts_with('/')) inside.remove_prefix(1);
    return inside.starts_with('#') ||
           std::ranges::count(names, lower_case(inside.substr(0, inside.find_first_of("= ")))) != 0;
}

} // namespace

float advance_of(const Typeface& typeface, char32_t character) {
    constexpr float spaces_in_a_tab = 4;
    constexpr float of_missing_glyph = 0.5F;
    if (character == '\t') return spaces_in_a_tab * advance_of(typeface, ' ');
    const Glyph* glyph = typeface.glyph(character);
    return glyph ? glyph->advance : of_missing_glyph;
}

std::vector<TextLine> break_lines(const Typeface& typeface, std::string_view text, std::optional<float> width) {
    std::vector<TextLine> lines(1);
    float used = 0;
    for (const char32_t character : utf8::utf8to32(text)) {
        std::u32string& line = lines.back().characters;
        const float advance = advance_of(typeface, character);
        if (character != '\n' && (!width || character == ' ' || line.empty() || used + advance <= *width + 1e-3F)) {
            line += character;
            used += advance;
            continue;
        }
        const size_t space = character == '\n' ? std::u32string::npos : line.rfind(' ');
        std::u32string rest = space == std::u32string::npos ? U"" : line.substr(space + 1);
        line.resize(std::min(space, line.size()));
        if (character != '\n') rest += character;
        used = 0;
        for (const char32_t moved : rest) used += advance_of(typeface, moved);
        lines.push_back({std::move(rest)});
    }
    for (TextLine& line : lines)
        for (const char32_t character : line.characters.substr(0, line.characters.find_last_not_of(' ') + 1))
            line.width += advance_of(typeface, character);
    return lines;
}

Vec2 extent_of(const Typeface& typeface, std::span<const TextLine> lines, float line_spacing) {
    const FontMetrics& metrics = typeface.metrics;
    return {std::ranges::max(lines, {}, &TextLine::width).width,
            metrics.ascent + metrics.descent +
                static_cast<float>(lines.size() - 1) * metrics.line_height * line_spacing};
}

std::string without_tags(std::string_view text) {
    constexpr size_t longest_tag = 128;
    std::string plain;
    for (size_t at = 0; at < text.size(); ++at) {
        const size_t length = text[at] == '<' ? text.substr(at, longest_tag).find('>') : std::string_view::npos;
        const std::string_view inside = length == std::string_view::npos ? "" : text.substr(at + 1, length - 1);
        if (inside.empty() || !is_rich_text_tag(inside)) {
            plain += text[at];
            continue;
        }
        if (inside == "br") plain += '\n';
        at += length;
    }
    return plain;
}

} // namespace unprefab
