#pragma once

#include "base/bytes.hpp"

#include <optional>

namespace unprefab {

struct FileStatus;

/// Where a run's files go. Any thread may write, even to the same name. Paths have forward slashes.
class OutputFolder {
public:
    /// The folder is made by the first write.
    explicit OutputFolder(std::string utf8_path);

    const std::string& path() const { return path_; }

    /// Makes the folders on the way. The file appears under its name only when it is whole. Throws Error:
    /// Code::unsafe_path for a path that leads out of this folder, else Code::write_failed.
    void write(std::string_view relative, std::span<const ByteSpan> parts) const;
    void write(std::string_view relative, ByteSpan content) const;

    /// Adds to the end of a file that is directly in the folder, and made if need be. Not from two threads at once.
    void append(std::string_view name, ByteSpan content) const;
    /// Does nothing if it cannot.
    void remove(std::string_view relative) const;
    /// Removes the temporary files that a killed run left, last written before that time.
    void remove_unfinished(int64_t before) const;

    FileStatus status(std::string_view relative) const;

    /// Empty when there is no such file.
    std::optional<Bytes> read(std::string_view relative) const;

private:
    std::string path_;
};

} // namespace unprefab
