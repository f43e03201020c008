#pragma once

#include "assets/shader/hlsl/macros.hpp"

#include <functional>
#include <set>

namespace unprefab::hlsl {

using Keywords = std::set<std::string, std::less<>>;

/// The file that `#include "path"` means in `from`. Null for one that is absent, or one of Unity's own.
using FindInclude = std::function<const SourceFile*(const SourceFile& from, std::string_view path)>;

/// Turns files into the tokens of one variant of a program. All may throw Error, past the limits.
class Preprocessor {
public:
    static constexpr int deepest_include = 32;

    /// `keywords` are the material's. They count where a pragma declares them.
    Preprocessor(const Macros* inherited, Keywords keywords, FindInclude find_include);

    /// Defines the keywords that the file's pragmas declare, which also hold for code that comes before them.
    void declare_keywords(const SourceFile& file);
    /// Appends to `tokens`.
    void read(const SourceFile& file, int depth = 0);
    /// The words after the first `#pragma name`; empty if there is none.
    std::vector<std::string_view> pragma(std::string_view name) const;

    Macros macros;
    std::vector<Token> tokens;

private:
    using Line = std::span<const Token>;
    /// Of an `#if`: its code is read, a later branch may be, or none will.
    enum class Branch { taken, waiting, over };

    void declare_keywords(Line pragma);
    bool follow_condition(Line line, std::vector<Branch>& branches);
    void obey(Line line, const SourceFile& file, int depth);
    bool holds(Line condition);

    Keywords keywords_;
    FindInclude find_include_;
    std::vector<Line> pragmas_;
    std::set<const SourceFile*> only_once_;
    size_t tokens_read_ = 0;
};

} // namespace unprefab::hlsl
