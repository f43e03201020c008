#include "dropped.hpp"

#include "paths.hpp"

#include <algorithm>

namespace unprefab::cli {

bool are_dropped_paths(const std::vector<std::string>& arguments) {
    return !arguments.empty() && std::ranges::all_of(arguments, [](const std::string& argument) {
        std::error_code unreadable;
        return !argument.starts_with('-') && std::filesystem::exists(path_from(argument), unreadable);
    });
}

std::string new_folder_beside(const std::string& input) {
    namespace fs = std::filesystem;
    std::error_code unreadable;
    fs::path path = path_from(input);
    if (!path.has_filename()) path = path.parent_path();
    if (path.filename() == "." || path.filename() == "..") path = fs::canonical(path, unreadable);
    if (!fs::is_directory(path, unreadable)) path.replace_extension();
    const std::string first = utf8_from(path) + " converted";
    std::string folder = first;
    for (int number = 2; fs::exists(fs::symlink_status(path_from(folder), unreadable)); ++number)
        folder = first + ' ' + std::to_string(number);
    return folder;
}

} // namespace unprefab::cli
