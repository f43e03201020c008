#pragma once

#include "base/bytes.hpp"
#include "base/math.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace unprefab {

/// The picture of a character. Its measures are in ems, from the pen on the baseline, with Y up.
struct Glyph {
    float advance = 0;
    /// The lower left corner of its pixels, and their extent.
    Vec2 corner{0};
    Vec2 size{0};
    glm::ivec2 resolution{0};
    /// A byte for each pixel, top row first.
    std::vector<uint8_t> coverage;
};

/// In ems.
struct FontMetrics {
    float ascent = 0.9F;
    /// Below the baseline, as a positive number.
    float descent = 0.2F;
    float line_height = 1.15F;
};

/// A TrueType or OpenType font. Only one thread may use it at a time.
class FontFile {
public:
    static constexpr int pixels_per_em = 48;

    /// Throws Error.
    explicit FontFile(Bytes file);
    ~FontFile();

    FontMetrics metrics() const;
    /// Nothing if the font lacks it.
    std::optional<Glyph> draw(char32_t character);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace unprefab
