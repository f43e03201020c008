#include "served_files.hpp"

#include "../paths.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <fstream>

namespace unprefab::cli {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// The members that name a file which the viewer reads, from the output folder.
constexpr std::string_view side_file_keys[] = {"color", "color_map",    "cubemap", "font_file",
                                               "image", "light_probes", "mesh",    "weight_maps"};

/// The extension, in lower case.
std::string kind_of(const fs::path& file) {
    std::string extension = slashed_text_of(file.extension());
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    return extension;
}

bool is_binary_gltf(const fs::path& file) {
    return kind_of(file) == ".glb" || kind_of(file) == ".vrm";
}

bool is_viewable(const fs::path& file) {
    return is_binary_gltf(file) || kind_of(file) == ".gltf" || kind_of(file) == ".json";
}

/// Calls `visit` with each string of the file's JSON, up to any damage, and the key that it is under.
void for_each_string(const fs::path& file, const std::function<void(const std::string&, const std::string&)>& visit) {
    constexpr int json_chunk_start = 20;
    std::ifstream stream(file, std::ios::binary);
    if (is_binary_gltf(file)) stream.seekg(json_chunk_start);
    std::string key;
    const auto on_event = [&](int, Json::parse_event_t event, const Json& value) {
        if (event == Json::parse_event_t::key) key = value;
        if (event == Json::parse_event_t::value && value.is_string()) visit(key, value);
        // No finished item is kept: the parser searches all of a list each time that an object in it ends.
        return event != Json::parse_event_t::value && event != Json::parse_event_t::object_end;
    };
    std::ignore = Json::parse(stream, on_event, false);
}

/// The nearest folder above the file whose manifest lists it, or else its own.
fs::path output_folder_of(const fs::path& file) {
    for (fs::path folder = file; folder.has_relative_path();) {
        folder = folder.parent_path();
        if (!fs::is_regular_file(folder / "manifest.json")) continue;
        const std::string below = slashed_text_of(file.lexically_relative(folder));
        // The meshes of entity lists have no rows.
        bool is_listed = below.starts_with("meshes/");
        for_each_string(folder / "manifest.json",
                        [&](const auto& key, const auto& text) { is_listed |= key == "file" && text == below; });
        if (is_listed) return folder;
    }
    return file.parent_path();
}

} // namespace

std::string slashed_text_of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

bool is_output(const std::string& path) {
    const fs::path place = path_from(path);
    // An Addressables catalog is JSON, as an entity list is, and many a mod has a manifest of its own.
    if (!fs::is_directory(place))
        return is_viewable(place) && !slashed_text_of(place.filename()).starts_with("catalog");
    std::ifstream manifest(place / "manifest.json");
    const auto is_kept = [](int depth, Json::parse_event_t, const Json&) { return depth < 2; };
    return manifest && Json::parse(manifest, is_kept, false).contains("outputs");
}

std::string decoded(std::string_view uri) {
    std::string text;
    for (size_t i = 0; i < uri.size(); ++i) {
        auto byte = static_cast<unsigned char>(uri[i]);
        if (byte == '%') {
            const std::string_view digits = uri.substr(i + 1, 2);
            const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
            if (end - digits.data() != 2) return {};
            i += 2;
        }
        text += static_cast<char>(byte);
    }
    return text;
}

ServedFiles::ServedFiles(const std::string& path) {
    if (!fs::exists(path_from(path))) throw std::runtime_error("there is no such file or folder");
    const fs::path real = fs::canonical(path_from(path));
    folder_ = real;
    if (fs::is_directory(real)) return;
    folder_ = output_folder_of(real);
    lone_file_ = slashed_text_of(real.lexically_relative(folder_));
    only_ = with_references(lone_file_);
}

std::optional<std::string> ServedFiles::find(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    // Another conversion may have given the output other textures.
    if (path == lone_file_) only_ = with_references(lone_file_);
    const auto file = lone_file_.empty() || only_.contains(path) ? inside(path) : std::nullopt;
    return file ? std::optional(slashed_text_of(*file)) : std::nullopt;
}

std::string ServedFiles::description() const {
    Json json{{"name", slashed_text_of((lone_file_.empty() ? folder_ : path_from(lone_file_)).filename())}};
    if (!lone_file_.empty()) json["file"] = lone_file_;
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<fs::path> ServedFiles::inside(const std::string& path) const {
    // No output has these in its name. On Windows they would name another folder, drive or stream.
    if (path.find_first_of(std::string_view("\\:\0", 3)) != std::string::npos) return {};
    if (path.starts_with('/') || ("/" + path + "/").find("/../") != std::string::npos) return {};
    try {
        const fs::path real = fs::canonical(folder_ / path_from(path));
        const bool is_below = std::ranges::mismatch(folder_, real).in1 == folder_.end();
        return is_below && fs::is_regular_file(real) ? std::optional(real) : std::nullopt;
    } catch (const fs::filesystem_error&) {
        return {};
    }
}

std::set<std::string> ServedFiles::with_references(const std::string& path) const {
    std::set<std::string> paths;
    for (std::vector<std::string> waiting{path}; !waiting.empty();) {
        const std::string next = waiting.back();
        waiting.pop_back();
        const std::optional<fs::path> file = inside(next);
        if (!file || !paths.insert(next).second || !is_viewable(*file)) continue;
        for_each_string(*file, [&](const std::string& key, const std::string& text) {
            if (key == "uri")
                waiting.push_back(
                    slashed_text_of((path_from(next).parent_path() / path_from(decoded(text))).lexically_normal()));
            if (std::ranges::count(side_file_keys, key) != 0) waiting.push_back(text);
        });
    }
    return paths;
}

} // namespace unprefab::cli
