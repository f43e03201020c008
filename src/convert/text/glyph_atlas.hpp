#pragma once

#include "convert/text/typeface.hpp"

namespace unprefab {

/// White glyphs on a clear ground.
struct GlyphAtlas {
    AttachmentPtr image;
    /// From 0 to 1, with V up.
    std::map<char32_t, Rectangle> regions;
};

/// One that has these characters. All texts in ASCII share one for each typeface. Throws Error.
const GlyphAtlas& glyph_atlas(Context& context, const Typeface& typeface, std::u32string_view characters);

/// The typeface as a file that an engine can set text with. Throws Error.
AttachmentPtr attach_font(Context& context, const Typeface& typeface);

} // namespace unprefab
