#pragma once

#include "convert/text/typeface.hpp"

namespace unprefab {

struct TextLine {
    std::u32string characters;
    /// In ems.
    float width = 0;
};

/// Breaks at newlines and, past a `width` in ems, at spaces or else anywhere.
std::vector<TextLine> break_lines(const Typeface& typeface, std::string_view text, std::optional<float> width);

/// In ems.
float advance_of(const Typeface& typeface, char32_t character);
Vec2 extent_of(const Typeface& typeface, std::span<const TextLine> lines, float line_spacing);

/// Takes out the tags of Unity's and TextMesh Pro's rich text. `<br>` becomes a newline.
std::string without_tags(std::string_view text);

} // namespace unprefab
