#include "codecs/font_file.hpp"

#include "base/error.hpp"

#include <algorithm>
#include <freetype/freetype.h>

namespace unprefab {

struct FontFile::State {
    Bytes file;
    FT_Library library = nullptr;
    FT_Face face = nullptr;

    ~State() { FT_Done_FreeType(library); }
};

FontFile::FontFile(Bytes file) : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.file = std::move(file);
    if (FT_Init_FreeType(&state.library) != 0) throw std::bad_alloc();
    if (FT_New_Memory_Face(state.library, state.file.data(), static_cast<FT_Long>(state.file.size()), 0, &state.face) !=
            0 ||
        !FT_IS_SFNT(state.face) || !FT_IS_SCALABLE(state.face) || FT_Set_Pixel_Sizes(state.face, 0, pixels_per_em) != 0)
        fail(Code::damaged, "the font is damaged, or is no TrueType or OpenType font with outlines");
}

FontFile::~FontFile() = default;

FontMetrics FontFile::metrics() const {
    const FT_FaceRec& face = *state_->face;
    const auto in_ems = [&](int units) { return static_cast<float>(units) / static_cast<float>(face.units_per_EM); };
    return {in_ems(face.ascender), in_ems(-face.descender), std::max(in_ems(face.height), 0.1F)};
}

std::optional<Glyph> FontFile::draw(char32_t character) {
    constexpr unsigned most_pixels = 8 * pixels_per_em;
    constexpr float fixed_point_one = 65536;
    FT_Face face = state_->face;
    const FT_UInt index = FT_Get_Char_Index(face, character);
    if (index == 0 || FT_Load_Glyph(face, index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) return std::nullopt;
    FT_GlyphSlotRec& slot = *face->glyph;
    if (slot.bitmap.width > most_pixels || slot.bitmap.rows > most_pixels ||
        FT_Render_Glyph(&slot, FT_RENDER_MODE_NORMAL) != 0)
        return std::nullopt;
    const glm::ivec2 resolution(slot.bitmap.width, slot.bitmap.rows);
    Glyph glyph{static_cast<float>(slot.linearHoriAdvance) / fixed_point_one / pixels_per_em,
                Vec2(slot.bitmap_left, slot.bitmap_top - resolution.y) / float{pixels_per_em},
                Vec2(resolution) / float{pixels_per_em}, resolution};
    for (ptrdiff_t row = 0; row < resolution.y; ++row)
        std::copy_n(slot.bitmap.buffer + row * slot.bitmap.pitch, resolution.x, std::back_inserter(glyph.coverage));
    return glyph;
}

} // namespace unprefab
