#include "storage/surroundings.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "storage/platform.hpp"

#include <filesystem>
#include <optional>

namespace unprefab {
namespace {

// Paths are only taken apart with it: on Windows its calls know neither long paths nor network drives.
namespace fs = std::filesystem;

std::string utf8_text(const std::u8string& text) {
    return {text.begin(), text.end()};
}

bool is_there(const fs::path& path) {
    return status_of(utf8_text(path.u8string())).kind != FileStatus::Kind::missing;
}

bool has_meta(fs::path path) {
    return is_there(path += ".meta");
}

/// A folder inside a project may be called Assets too. It then has a .meta, as has the Assets of a package's
/// repository.
std::optional<fs::path> project_around(const fs::path& input) {
    if (is_there(input / "Assets") && !has_meta(input / "Assets")) return std::nullopt;
    std::optional<fs::path> outermost;
    for (fs::path inner = input; inner.has_relative_path(); inner = inner.parent_path()) {
        const fs::path name = inner.filename();
        const fs::path assets = inner.parent_path() / "Assets";
        if ((name != "Assets" && name != "Packages" && name != "Library") || !is_there(assets)) continue;
        outermost = inner.parent_path();
        if (!has_meta(assets)) break;
    }
    return outermost;
}

/// A file with no .meta may lie among all of someone's downloads, so only the usual places of textures are entered.
void add_neighbours(const fs::path& folder, Surroundings& found) {
    std::vector<FolderEntry> entries;
    try {
        entries = list_folder(utf8_text(folder.u8string()));
    } catch (const Error&) {
        // A file can be readable in a folder that is not.
        return;
    }
    for (const FolderEntry& entry : entries) {
        const std::string lower = lower_case(entry.name);
        if (entry.status.kind == FileStatus::Kind::file)
            found.files.push_back(entry.name);
        else if (lower == "textures" || lower == "materials" || lower == "resources" || lower == "managed" ||
                 lower.ends_with(".fbm"))
            found.folders.push_back(entry.name);
    }
}

} // namespace

Surroundings surroundings_of(const std::string& utf8_path) {
    const std::string absolute = absolute_path(utf8_path);
    fs::path input = std::u8string(absolute.begin(), absolute.end());
    if (!input.has_filename()) input = input.parent_path();
    const FileStatus::Kind kind = status_of(utf8_text(input.u8string())).kind;
    if (kind == FileStatus::Kind::missing) {
        std::error_code cause;
        static_cast<void>(fs::status(input, cause));
        fail(Code::read_failed, "it cannot be opened: {}", cause.message());
    }

    Surroundings found{.is_file = kind != FileStatus::Kind::folder};
    fs::path root = found.is_file ? input.parent_path() : input;
    if (const auto project = project_around(input)) {
        root = *project;
        for (const char* folder : {"Assets", "Library/PackageCache", "Library/metadata", "Packages", "ProjectSettings"})
            if (is_there(root / folder)) found.folders.emplace_back(folder);
    } else if (!found.is_file) {
        found.folders.emplace_back();
    } else if (has_meta(input)) {
        while (root.has_relative_path() && has_meta(root)) root = root.parent_path();
        found.folders.emplace_back();
    } else {
        add_neighbours(root, found);
    }
    found.root = utf8_text(root.u8string());
    if (root != input) found.input = utf8_text(input.lexically_relative(root).generic_u8string());
    return found;
}

} // namespace unprefab
