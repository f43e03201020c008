#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <string>

namespace unprefab::cli {

/// The files that `view` may hand out: all of an output folder, or one output and what it refers to.
class ServedFiles {
public:
    /// Throws std::runtime_error if nothing is there.
    explicit ServedFiles(const std::string& path);

    /// The file at that path below the output folder, with forward slashes, if it is one of them.
    std::optional<std::string> find(const std::string& path) const;

    /// Tells the viewer the `name` of what it shows and, for one output, its `file`.
    std::string description() const;

private:
    std::optional<std::filesystem::path> inside(const std::string& path) const;
    std::set<std::string> with_references(const std::string& path) const;

    std::filesystem::path folder_;
    /// Both are empty for a whole folder.
    std::string lone_file_;
    mutable std::set<std::string> only_;
    mutable std::mutex mutex_;
};

/// Whether it is a folder or file that `convert` wrote, and so no input.
bool is_output(const std::string& path);

/// As UTF-8, with forward slashes.
std::string slashed_text_of(const std::filesystem::path& path);

/// Undoes the percent-encoding of a URI's path. Empty if it is malformed.
std::string decoded(std::string_view uri);

} // namespace unprefab::cli
