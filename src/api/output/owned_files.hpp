#pragma once

#include "base/report.hpp"
#include "storage/output_folder.hpp"

namespace unprefab {

enum class FileState {
    absent,
    foreign,  ///< no run wrote it
    unedited, ///< it holds what a run wrote
    edited,
    unverified, ///< a run wrote it, but left nothing by which to tell whether it was edited since
};

/// Knows which files of an output folder runs have written, and whether the user has edited one since. It knows
/// nothing of what they hold. Any thread may use it.
class OwnedFiles {
public:
    /// These stand for digests that were never taken.
    static constexpr FileDigest unverified{0, 0};
    static constexpr FileDigest known_to_be_edited{0, 1};

    explicit OwnedFiles(const OutputFolder& folder) : folder_(folder) {}

    void add(const std::string& path, FileDigest digest);
    void forget(const std::string& path);
    bool contains(const std::string& path) const;
    std::map<std::string, FileDigest> all() const;

    std::optional<FileDigest> digest_as_written(const std::string& path) const;
    /// Reads the file if it is one of these.
    FileState state_of(const std::string& path) const;
    /// The same question as `state_of(path) == FileState::foreign`, but faster.
    bool is_foreign(const std::string& path) const { return !contains(path) && state_of(path) == FileState::foreign; }

    /// Frees the name for a new file with that digest. A file that the user has edited is renamed, with a warning.
    /// Throws Error for a foreign file.
    void make_way(const std::string& path, FileDigest coming, Report& report) const;
    /// True, with a report line, if the user has edited the file and it is therefore to stay as it is.
    bool spare_edits(const std::string& path, FileDigest coming, Report& report) const;

private:
    const OutputFolder& folder_;
    mutable std::mutex mutex_;
    std::map<std::string, FileDigest> digests_;
    /// By the path in lower case: on Windows and macOS any spelling leads to the file.
    std::multimap<std::string, std::string> spellings_;
};

/// The two paths differ at most in letter case, and lead to one file.
bool are_one_file(const OutputFolder& folder, const std::string& first, const std::string& second);

} // namespace unprefab
