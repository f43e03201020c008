#pragma once

#include "storage/volume.hpp"

#include <functional>

// The rules for names that folders and containers share.
namespace unprefab {

class Report;

/// A path that a container gives, as StoredFile wants it. The report gets a warning if it led out of the container.
std::string contained_path(std::string_view path, std::string_view container, Report& report);

/// Whether a file or folder is no asset and holds none: version control, an archiver's leftovers, or a Unity
/// project's caches. `exists` is asked about other paths below the same root.
bool is_ignored(std::string_view path, bool is_folder, const std::function<bool(const std::string&)>& exists);

/// Of files with one path, the last is kept, and the report says so.
void sort_files(Volume& volume, Report& report);

constexpr std::string_view split_marker = ".split";

/// Replaces `NAME.split0`, `NAME.split1`... with `NAME`. The files are sorted before and after.
void join_split_files(Volume& volume, Report& report);

} // namespace unprefab
