#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace unprefab::hlsl {

struct SourceFile;

struct Place {
    const SourceFile* file = nullptr;
    uint32_t line = 0;

    /// As `Assets/Water.shader:12`.
    std::string text() const;
};

struct Token {
    enum class Kind : uint8_t { end, word, number, string, sign };

    /// A string keeps its quotes.
    std::string_view text;
    Place place;
    Kind kind = Kind::end;
    bool starts_line = false;
    bool follows_space = false;
};

/// A file or a part of one, without its comments. Its tokens point into it.
struct SourceFile {
    static constexpr size_t longest = 4 << 20;

    /// Throws Error for one that is longer.
    SourceFile(std::string name, std::string text, uint32_t first_line = 1);
    SourceFile(const SourceFile&) = delete;
    SourceFile& operator=(const SourceFile&) = delete;

    const std::string name;
    const std::string text;
    std::vector<Token> tokens;
};

} // namespace unprefab::hlsl
