#include "assets/shader/includes.hpp"

#include "assets/library.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

const Asset* included_by(const Library& library, const Asset& file, std::string_view line) {
    if (!trim(line).starts_with("#include")) return nullptr;
    const std::vector<std::string_view> parts = split(line, '"');
    if (parts.size() < 3) return nullptr;
    return parts[1].starts_with("Assets/") ? library.find(parts[1], &file) : library.find_beside(file, parts[1]);
}

/// A package's folder need not have the name under which it is included, and the project may lie below the input's top.
const Asset* find_by_path_end(const Library& library, std::string_view path) {
    if (path.starts_with("Packages/"))
        path.remove_prefix(std::min(path.find('/', path.find('/') + 1) + 1, path.size()));
    else if (!path.starts_with("Assets/"))
        return nullptr;
    for (const Asset* asset : library.find_by_stem(stem_of(path)))
        if (lower_case('/' + asset->source).ends_with('/' + lower_case(path))) return asset;
    return nullptr;
}

/// `open` holds the file to append, last, and those that include it.
void append_with_includes(const Library& library, std::vector<const Asset*>& open, std::string& text) {
    // Include guards are not read, so files may be included over and over.
    constexpr size_t deepest = 8;
    constexpr size_t longest = 4 << 20;
    const Asset& file = *open.back();
    const Bytes content = library.contents(file);
    for (const std::string_view line : split(without_bom(content.text()), '\n')) {
        text.append(line).push_back('\n');
        const Asset* included = included_by(library, file, line);
        if (!included || open.size() > deepest || text.size() > longest || std::ranges::count(open, included) != 0)
            continue;
        open.push_back(included);
        append_with_includes(library, open, text);
        open.pop_back();
    }
}

} // namespace

std::string shader_with_includes(const Library& library, const Asset& shader) {
    std::vector open{&shader};
    std::string text;
    append_with_includes(library, open, text);
    return text;
}

hlsl::FindInclude IncludeFiles::finder(const Library& library, const Asset& shader) {
    return [this, &library, &shader](const hlsl::SourceFile& from, std::string_view path) -> const hlsl::SourceFile* {
        if (path.starts_with("Packages/com.unity.")) return nullptr;
        const Asset* includer = library.find(from.name, &shader);
        const Asset* asset = includer ? library.find_beside(*includer, path) : nullptr;
        if (!asset) asset = library.find(path, &shader);
        if (!asset) asset = library.find_beside(shader, path);
        if (!asset) asset = find_by_path_end(library, path);
        if (!asset) return nullptr;
        const auto read = [&] {
            return std::make_unique<const hlsl::SourceFile>(asset->source,
                                                            std::string(library.contents(*asset).text()));
        };
        return files_.get(asset, read).get();
    };
}

} // namespace unprefab
