#include "convert/text/glyph_atlas.hpp"

#include "base/text.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/drawings/shelf_packing.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

struct GlyphFiles {
    OnceMap<std::pair<const Typeface*, std::u32string>, GlyphAtlas> atlases;
    OnceMap<const Typeface*, AttachmentPtr> fonts;
};

struct DrawnGlyphs {
    std::vector<std::pair<char32_t, const Glyph*>> glyphs;
    Packing packing;
    Bytes png;
};

DrawnGlyphs draw_glyphs(Context& context, const Typeface& typeface, std::u32string_view characters) {
    // Wide enough that the first mipmaps do not mix neighbours.
    constexpr int margin = 2;
    DrawnGlyphs drawn;
    std::vector<glm::ivec2> sizes;
    for (const char32_t character : characters)
        if (const Glyph* glyph = typeface.glyph(character))
            sizes.push_back(drawn.glyphs.emplace_back(character, glyph).second->resolution);
    drawn.packing = pack_in_shelves(sizes, margin);
    Image image(drawn.packing.size.x, drawn.packing.size.y);
    for (size_t i = 0; i < image.span().size(); ++i) image.channels[i] = i % 4 == 3 ? 0 : UINT8_MAX;
    for (size_t i = 0; i < sizes.size(); ++i) {
        const glm::ivec2 corner = drawn.packing.corners[i];
        const uint8_t* coverage = drawn.glyphs[i].second->coverage.data();
        for (int y = 0; y < sizes[i].y; ++y)
            for (int x = 0; x < sizes[i].x; ++x) image.at(corner.x + x, corner.y + y)[3] = *coverage++;
    }
    drawn.png = encode_png(image, context.pool);
    return drawn;
}

AttachmentPtr attach_bitmap_font(Context& context, const Typeface& typeface) {
    const DrawnGlyphs drawn = draw_glyphs(context, typeface, typeface.characters());
    const auto largest = std::ranges::max_element(drawn.glyphs, {}, [](const auto& entry) {
                             return entry.second->resolution.y;
                         })->second;
    const float em = largest->size.y > 0 ? static_cast<float>(largest->resolution.y) / largest->size.y : 1;
    const auto pixels = [&](float ems) { return std::lround(em * ems); };
    const FontMetrics& metrics = typeface.metrics;
    std::string text = fmt::format(
        "info face=\"atlas\" size={} unicode=1\ncommon lineHeight={} base={} scaleW={} scaleH={} pages=1 packed=0 "
        "alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4\npage id=0 file=\"{}\"\nchars count={}\n",
        pixels(1), pixels(metrics.line_height), pixels(metrics.ascent), drawn.packing.size.x, drawn.packing.size.y,
        file_name_of(context.attach("fonts", typeface.name, ".png", drawn.png)->path), drawn.glyphs.size());
    for (size_t i = 0; i < drawn.glyphs.size(); ++i) {
        const auto& [character, glyph] = drawn.glyphs[i];
        text +=
            fmt::format("char id={} x={} y={} width={} height={} xoffset={} yoffset={} xadvance={} page=0 chnl=15\n",
                        uint32_t{character}, drawn.packing.corners[i].x, drawn.packing.corners[i].y,
                        glyph->resolution.x, glyph->resolution.y, pixels(glyph->corner.x),
                        pixels(metrics.ascent - glyph->corner.y - glyph->size.y), pixels(glyph->advance));
    }
    return context.attach("fonts", typeface.name, ".fnt", Bytes(std::move(text)));
}

} // namespace

const GlyphAtlas& glyph_atlas(Context& context, const Typeface& typeface, std::u32string_view characters) {
    std::set<char32_t> wanted(characters.begin(), characters.end());
    for (char32_t character = ' '; character <= '~'; ++character) wanted.insert(character);
    const std::u32string all(wanted.lower_bound(' '), wanted.end());
    return context.cache<GlyphFiles>().atlases.get({&typeface, all}, [&] {
        const DrawnGlyphs drawn = draw_glyphs(context, typeface, all);
        GlyphAtlas atlas{context.attach_image(typeface.name, ".png", drawn.png)};
        const Vec2 whole(drawn.packing.size);
        for (size_t i = 0; i < drawn.glyphs.size(); ++i) {
            const Vec2 corner(drawn.packing.corners[i]);
            const Vec2 size(drawn.glyphs[i].second->resolution);
            atlas.regions[drawn.glyphs[i].first] = {Vec2(corner.x, whole.y - corner.y - size.y) / whole, size / whole};
        }
        return atlas;
    });
}

AttachmentPtr attach_font(Context& context, const Typeface& typeface) {
    return context.cache<GlyphFiles>().fonts.get(&typeface, [&] {
        return typeface.file.empty()
                   ? attach_bitmap_font(context, typeface)
                   : context.attach("fonts", typeface.name, typeface.extension, typeface.file, {typeface.source});
    });
}

} // namespace unprefab
