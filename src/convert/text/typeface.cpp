#include "convert/text/typeface.hpp"

#include "assets/library.hpp"
#include "assets/media.hpp"
#include "assets/texture.hpp"
#include "convert/safe_numbers.hpp"

#include <algorithm>

namespace unprefab {
namespace embedded {
std::string_view liberation_sans();
}

namespace {

using TypefacePtr = std::shared_ptr<const Typeface>;

struct Typefaces {
    OnceMap<ObjectKey, TypefacePtr> by_key;
    Once<TypefacePtr> stand_in;
};

TypefacePtr read_font_file(const Library& library, ObjectKey key) {
    const MediaFile file = load_font(library, key);
    return std::make_shared<const Typeface>(file.name, Bytes(std::string(file.data.text())), file.extension, key);
}

/// Reads the glyphs of a font asset, whose atlas holds their distances from the outline in its alpha.
class AtlasReader {
public:
    AtlasReader(Context& context, const Object& asset) : context_(context), asset_(asset), fields_(asset.fields) {}

    TypefacePtr read() {
        const Value face = fields_["m_FaceInfo"];
        const Value old_face = fields_["m_fontInfo"];
        const bool is_old = fields_["m_GlyphTable"].size() == 0;
        const auto measure = [&](std::string_view name, std::string_view old_name, float fallback) {
            return bounded(is_old ? old_face[old_name] : face[name], fallback, -largest, largest);
        };
        em_ = measure("m_Scale", "Scale", 1) / std::max(measure("m_PointSize", "PointSize", 1), 1.0F);
        spread_ = 2 * (bounded(is_old ? old_face["Padding"] : fields_["m_AtlasPadding"], 5, 0, largest) + 1);
        is_old ? read_old_glyphs() : read_glyphs();
        if (glyphs_.empty())
            fail(Code::missing_asset, "the font asset has no characters, and no input holds its font file");
        const FontMetrics metrics{em_ * measure("m_AscentLine", "Ascender", 0),
                                  -em_ * measure("m_DescentLine", "Descender", 0),
                                  std::max(em_ * measure("m_LineHeight", "LineHeight", 0), 0.1F)};
        return std::make_shared<const Typeface>(std::string(asset_.name()), metrics, std::move(glyphs_));
    }

private:
    static constexpr float largest = 4096;

    static float number(Value field) { return bounded(field, 0, -largest, largest); }

    const Image& page(Value reference) {
        const std::optional<ObjectKey> key = context_.library.resolve(*asset_.key.asset, reference);
        if (!key) fail(Code::missing_asset, "the font asset has no atlas");
        Image& image = pages_[*key];
        if (image.width == 0) image = decode_pixels(load_texture(context_.library, *key), {.raw = true}, context_.pool);
        return image;
    }

    void read_glyphs() {
        std::map<int64_t, Value> by_index;
        for (const Value glyph : fields_["m_GlyphTable"]) by_index.emplace(glyph["m_Index"].integer(), glyph);
        for (const Value character : fields_["m_CharacterTable"]) {
            const Value glyph = by_index[character["m_GlyphIndex"].integer()];
            const Value metrics = glyph["m_Metrics"];
            const Value rect = glyph["m_GlyphRect"];
            const Image& atlas = page(fields_["m_AtlasTextures"].at(glyph["m_AtlasIndex"].integer()));
            const Vec2 size(number(rect["m_Width"]), number(rect["m_Height"]));
            add(character["m_Unicode"], atlas,
                {{number(rect["m_X"]), static_cast<float>(atlas.height) - number(rect["m_Y"]) - size.y}, size},
                {number(metrics["m_HorizontalBearingX"]), number(metrics["m_HorizontalBearingY"])},
                number(metrics["m_HorizontalAdvance"]));
        }
    }

    void read_old_glyphs() {
        for (const Value glyph : fields_["m_glyphInfoList"])
            add(glyph["id"], page(fields_["atlas"]),
                {{number(glyph["x"]), number(glyph["y"])}, {number(glyph["width"]), number(glyph["height"])}},
                {number(glyph["xOffset"]), number(glyph["yOffset"])}, number(glyph["xAdvance"]));
    }

    /// `place` counts from the atlas's top left corner, and `bearing` leads to the glyph's.
    void add(Value character, const Image& atlas, Rectangle place, Vec2 bearing, float advance) {
        const glm::ivec2 start =
            glm::clamp(glm::ivec2(place.corner), glm::ivec2(0), glm::ivec2(atlas.width, atlas.height));
        const glm::ivec2 size =
            glm::clamp(glm::ivec2(glm::ceil(place.size)), glm::ivec2(0), glm::ivec2(atlas.width, atlas.height) - start);
        pixel_count_ += static_cast<size_t>(size.x) * size.y;
        if (pixel_count_ > 4 * pages_.size() * atlas.pixel_count())
            fail(Code::damaged, "the font asset's characters take more room than its atlas has");
        Glyph glyph{em_ * advance, em_ * Vec2(bearing.x, bearing.y - static_cast<float>(size.y)), em_ * Vec2(size),
                    size};
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x) {
                const float distance =
                    (static_cast<float>(atlas.at(start.x + x, start.y + y)[3]) / UINT8_MAX - 0.5F) * spread_;
                glyph.coverage.push_back(static_cast<uint8_t>(UINT8_MAX * std::clamp(0.5F + distance, 0.0F, 1.0F)));
            }
        glyphs_.emplace(static_cast<char32_t>(character.integer()), std::move(glyph));
    }

    Context& context_;
    const Object& asset_;
    Value fields_;
    /// Ems in a pixel, and the pixels that the alpha's whole range stands for.
    float em_ = 1;
    float spread_ = 1;
    size_t pixel_count_ = 0;
    std::map<ObjectKey, Image> pages_;
    std::map<char32_t, Glyph> glyphs_;
};

/// The font file that it was made from is sharper, and has more characters.
TypefacePtr read_font_asset(Context& context, const Object& asset) {
    const Library& library = context.library;
    TypefacePtr typeface;
    Report().attempt(Level::info, {}, [&] {
        std::optional<ObjectKey> key = library.resolve(*asset.key.asset, asset.fields["m_SourceFontFile"]);
        const std::optional<Guid> guid = Guid::parse(asset.fields["m_SourceFontFileGUID"].text());
        if (const Asset* file = key || !guid || asset.key.asset->is_built ? nullptr : library.find(*guid))
            key = ObjectKey{file};
        if (key) typeface = read_font_file(library, *key);
    });
    return typeface ? typeface : AtlasReader(context, asset).read();
}

} // namespace

Typeface::Typeface(std::string name, const Bytes& file, std::string extension, ObjectKey source)
    : name(std::move(name)), file(file), extension(std::move(extension)), source(source),
      outlines_(std::make_unique<FontFile>(file)) {
    metrics = outlines_->metrics();
}

Typeface::Typeface(std::string name, FontMetrics metrics, std::map<char32_t, Glyph> glyphs)
    : name(std::move(name)), metrics(metrics) {
    for (auto& [character, glyph] : glyphs) glyphs_.emplace(character, std::move(glyph));
}

const Glyph* Typeface::glyph(char32_t character) const {
    const std::scoped_lock lock(mutex_);
    auto found = glyphs_.find(character);
    if (found == glyphs_.end() && outlines_) found = glyphs_.emplace(character, outlines_->draw(character)).first;
    if (found == glyphs_.end()) return nullptr;
    const std::optional<Glyph>& glyph = found->second;
    return glyph ? &*glyph : nullptr;
}

std::u32string Typeface::characters() const {
    std::u32string all;
    for (const auto& entry : glyphs_) all += entry.first;
    return all;
}

const Typeface& load_typeface(Context& context, ObjectKey key) {
    return *context.cache<Typefaces>().by_key.get(key, [&] {
        return in_file(key.asset->source, [&] {
            const Library& library = context.library;
            const bool is_script =
                library.format(*key.asset) != AssetFormat::other && library.class_of(key) == ClassId::mono_behaviour;
            return is_script ? read_font_asset(context, library.read(key)) : read_font_file(library, key);
        });
    });
}

const Typeface& stand_in_typeface(Context& context) {
    return *context.cache<Typefaces>().stand_in.get([] {
        return std::make_shared<const Typeface>("Liberation Sans", Bytes(std::string(embedded::liberation_sans())),
                                                ".ttf", ObjectKey());
    });
}

} // namespace unprefab
