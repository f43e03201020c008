#pragma once

#include "base/once.hpp"
#include "codecs/font_file.hpp"
#include "convert/context.hpp"
#include "scene/text.hpp"

namespace unprefab {

/// A font's characters, from its file or from an atlas of TextMesh Pro. Any thread may use it.
class Typeface {
public:
    /// Throws Error.
    Typeface(std::string name, const Bytes& file, std::string extension, ObjectKey source);
    Typeface(std::string name, FontMetrics metrics, std::map<char32_t, Glyph> glyphs);

    const std::string name;
    FontMetrics metrics;
    /// Empty for an atlas.
    const Bytes file;
    const std::string extension;
    const ObjectKey source;

    /// Null if it lacks the character.
    const Glyph* glyph(char32_t character) const;
    /// Of an atlas: all that it has.
    std::u32string characters() const;

private:
    mutable std::mutex mutex_;
    std::unique_ptr<FontFile> outlines_;
    /// Those of a file are drawn when they are first asked for.
    mutable std::map<char32_t, std::optional<Glyph>> glyphs_;
};

/// A Font, a font file, or a font asset of TextMesh Pro; read once for a run. Throws Error.
const Typeface& load_typeface(Context& context, ObjectKey key);

/// Liberation Sans, which has the measures of Unity's own Arial.
const Typeface& stand_in_typeface(Context& context);

} // namespace unprefab
