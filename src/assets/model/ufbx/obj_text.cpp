#include "assets/model/ufbx/obj_text.hpp"

#include "base/error.hpp"
#include "base/name_encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/image_file.hpp"

#include <algorithm>
#include <vector>

namespace unprefab {
namespace {

// Control characters that no name holds.
constexpr char masked_space = '\x1E';
constexpr char masked_hash = '\x1F';

/// Takes the first word from `rest`.
std::string_view next_word(std::string_view& rest) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
    rest = trim(rest.substr(word.size()));
    return word;
}

template <class Change>
std::string with_changed_lines(std::string_view text, Change change) {
    std::string result;
    for (const std::string_view line : split(without_bom(text), '\n')) result.append(change(line)).push_back('\n');
    return result;
}

/// Before parsing, since a character whose second byte is 0x5C would join its line to the next.
Bytes in_utf8(const Bytes& file, const NameEncoding& encoding, bool& has_escaped) {
    if (is_utf8(file.text())) return file;
    return Bytes(with_changed_lines(file.text(), [&](std::string_view line) {
        if (is_utf8(line)) return std::string(line);
        NameEncoding::Decoded decoded = encoding.decode(line);
        has_escaped |= decoded.is_escaped;
        return std::move(decoded.text);
    }));
}

/// The file name in `-bm 1 -s 2 2 old wall.png # a comment`.
std::string_view map_file_name(std::string_view rest) {
    while (rest.starts_with('-')) {
        std::string_view after = rest;
        const std::string_view option = next_word(after);
        const int most_values = option == "-o" || option == "-s" || option == "-t" ? 3 : option == "-mm" ? 2 : 1;
        next_word(after);
        for (int values = 1; values < most_values; ++values)
            if (std::string_view ahead = after; parse_real(next_word(ahead))) after = ahead;
        if (after.empty()) break;
        rest = after;
    }
    for (size_t at = rest.find(" #"); at != std::string_view::npos; at = rest.find(" #", at + 1))
        if (const std::string_view name = trim(rest.substr(0, at)); is_image_name(name)) return name;
    return rest;
}

/// 3ds Max calls materials `Material #25`, which is no comment.
std::string with_masked_material_name(std::string_view line) {
    std::string result(line);
    std::string_view rest = trim(line);
    if (const std::string_view keyword = next_word(rest); keyword != "newmtl" && keyword != "usemtl") return result;
    for (size_t at = 0; at + 1 < result.size(); ++at)
        if (result[at] == '#' && result[at + 1] >= '0' && result[at + 1] <= '9') result[at] = masked_hash;
    return result;
}

std::string masked_mtl_line(std::string_view line) {
    std::string_view rest = trim(line);
    const std::string_view keyword = next_word(rest);
    if (!keyword.starts_with("map_") && keyword != "bump" && keyword != "disp" && keyword != "norm")
        return with_masked_material_name(line);
    const std::string_view name = map_file_name(rest);
    if (name.empty()) return std::string(line);
    std::string masked(name);
    std::ranges::replace(masked, ' ', masked_space);
    std::ranges::replace(masked, '#', masked_hash);
    return std::string(line.substr(0, name.data() - line.data())) + masked;
}

/// What follows `mtllib` on each line that starts with it.
std::vector<std::string_view> mtllib_lines(std::string_view obj) {
    constexpr std::string_view keyword = "mtllib";
    std::vector<std::string_view> lines;
    for (size_t at = obj.find(keyword); at != std::string_view::npos; at = obj.find(keyword, at)) {
        const size_t before = obj.substr(0, at).find_last_not_of(" \t");
        const size_t end = std::min(obj.find_first_of("\r\n", at), obj.size());
        if (before == std::string_view::npos || obj[before] == '\n')
            lines.push_back(trim(obj.substr(at + keyword.size(), end - at - keyword.size())));
        at = end;
    }
    return lines;
}

/// By its path, or else beside the model, since the path may be one of the artist's machine.
const Asset* find_mtl(const Library& library, const Asset& model, std::string_view name) {
    name = without_quotes(name);
    const Asset* found = library.find_beside(model, name);
    return found ? found : library.find_beside(model, name.substr(name.find_last_of("/\\") + 1));
}

/// The MTL files that an OBJ names, or else the one of the model's own name.
std::vector<const Asset*> mtl_files(const Library& library, const Asset& model,
                                    std::span<const std::string_view> lines) {
    constexpr std::string_view extension = ".mtl";
    std::vector<const Asset*> files;
    const auto add = [&](const Asset* file) {
        if (file && std::ranges::count(files, file) == 0) files.push_back(file);
        return file != nullptr;
    };
    for (std::string_view line : lines) {
        if (add(find_mtl(library, model, line))) continue;
        // A line may name several files, and each name may hold spaces, so only the extension tells where one ends.
        const std::string lower = lower_case(line);
        for (size_t start = 0, end = 0; (end = lower.find(extension, start)) != std::string::npos; start = end) {
            end += extension.size() + (line.substr(end + extension.size()).starts_with('"') ? 1 : 0);
            add(find_mtl(library, model, trim(line.substr(start, end - start))));
        }
    }
    if (files.empty() && !lines.empty()) add(library.find_beside(model, std::string(stem_of(model.source)) + ".mtl"));
    return files;
}

} // namespace

ObjText read_obj_text(const Library& library, const Asset& model, const Bytes& obj, Report& report) {
    ObjText text;
    text.geometry = in_utf8(obj, library.name_encoding(), text.has_escaped_names);
    const std::vector<std::string_view> lines = mtllib_lines(without_bom(text.geometry.text()));
    const std::vector<const Asset*> files = mtl_files(library, model, lines);
    if (files.empty() && !lines.empty())
        report.inform(Code::missing_asset, {model.source},
                      fmt::format("no input holds the file \"{}\" with the model's own materials", lines.front()));
    for (const Asset* file : files)
        report.attempt(Level::warning, {file->source}, [&] {
            const Bytes mtl = library.contents(*file);
            if (starts_like_utf16(mtl.text()))
                fail(Code::unsupported, "the file is saved as UTF-16, so its materials are not read; save it as UTF-8");
            text.materials += with_changed_lines(in_utf8(mtl, library.name_encoding(), text.has_escaped_names).text(),
                                                 masked_mtl_line);
        });
    if (text.materials.find(masked_hash) != std::string::npos)
        text.geometry = Bytes(with_changed_lines(text.geometry.text(), with_masked_material_name));
    return text;
}

std::string unmasked(std::string_view name) {
    std::string result(name);
    std::ranges::replace(result, masked_space, ' ');
    std::ranges::replace(result, masked_hash, '#');
    return result;
}

} // namespace unprefab
