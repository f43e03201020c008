#pragma once

#include "base/bytes.hpp"

#include <atomic>
#include <functional>
#include <optional>

namespace unprefab {

class File;
struct FileStatus;

/// Tells whether a file still holds what was written to it.
struct FileDigest {
    uint64_t size = 0;
    uint64_t hash = 0;
    friend bool operator==(const FileDigest&, const FileDigest&) = default;
};

FileDigest digest_of(std::span<const ByteSpan> parts);

/// Where a run's files go. Any thread may write, even to the same name. Paths have forward slashes.
class OutputFolder {
public:
    /// Is asked to give a file that is whole its name, by calling `put_in_place`. It may throw Error instead.
    using Guard =
        std::function<void(const std::string& relative, FileDigest, const std::function<void()>& put_in_place)>;

    /// The folder is made by the first write.
    explicit OutputFolder(std::string utf8_path);

    const std::string& path() const { return path_; }

    /// The same folder, but each write through the result passes `guard`.
    OutputFolder guarded_by(Guard guard) const;

    /// Makes the folder, and waits until no other run holds its lock. Throws Error, or Cancelled.
    [[nodiscard]] std::shared_ptr<void> lock(const std::function<bool()>& is_cancelled) const;

    /// Makes the folders on the way. The file appears under its name only when it is whole. Throws Error:
    /// Code::unsafe_path for a path that leads out of this folder, else Code::write_failed.
    void write(std::string_view relative, std::span<const ByteSpan> parts) const;
    void write(std::string_view relative, ByteSpan content) const;
    /// For files that are of no use without each other: those that `write` writes, from this thread and to the folder
    /// that it is given, get their names only once all are whole.
    void write_together(const std::function<void(const OutputFolder&)>& write) const;
    /// A write has failed for lack of room.
    bool is_full() const { return *is_full_; }

    /// A file that is directly in the folder, and made if need be.
    std::shared_ptr<File> open_to_append(std::string_view name) const;
    void rename(std::string_view from, std::string_view to) const;
    /// Also removes the folders that this leaves empty. Does nothing if it cannot.
    void remove(std::string_view relative) const;
    /// Removes the temporary files that a killed run left. Only for the holder of the lock.
    void remove_unfinished() const;

    FileStatus status(std::string_view relative) const;
    /// Anything has that name, be it a link that leads nowhere.
    bool has(std::string_view relative) const;

    /// These two are empty when there is no such file.
    std::optional<Bytes> read(std::string_view relative) const;
    std::optional<FileDigest> digest(std::string_view relative) const;

private:
    class Unnamed;

    std::shared_ptr<File> open(std::string_view relative) const;
    void noting_full_disk(std::string_view relative, const std::function<void()>& work) const;
    void give_name(Unnamed& file) const;

    std::string path_;
    Guard guard_;
    std::shared_ptr<std::atomic<bool>> is_full_ = std::make_shared<std::atomic<bool>>();
    /// Within write_together: the files so far.
    std::vector<std::unique_ptr<Unnamed>>* held_back_ = nullptr;
};

} // namespace unprefab
