#pragma once

#include "base/bytes.hpp"

#include <compare>
#include <optional>

// All calls to the operating system that the standard library lacks, or makes too slowly. Paths are UTF-8.
namespace unprefab {

/// An open file. Large reads are mapped, and stay valid after it is closed.
class File final : public ByteSource {
public:
    /// Throws Code::read_failed.
    static std::shared_ptr<File> open(const std::string& path);
    /// Null when the name is taken. This and all below throw Code::write_failed, as DiskFull where it is that.
    static std::shared_ptr<File> create_new(const std::string& path);
    /// Makes the file, or adds to it.
    static std::shared_ptr<File> open_to_append(const std::string& path);
    /// It has no name, so nothing is left behind however the program ends.
    static std::shared_ptr<File> create_temporary();

    File(intptr_t descriptor, uint64_t size) : descriptor_(descriptor), size_(size) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() override;

    uint64_t size() const override { return size_; }
    Bytes read(uint64_t offset, uint64_t size) const override;
    /// Never mapped: Windows does not replace a file that is.
    Bytes copy(uint64_t offset, uint64_t size) const;

    /// Not while another thread uses the file.
    void append(ByteSpan bytes);
    /// Some file systems tell only now that a write failed.
    void finish_writing();

private:
    static constexpr intptr_t closed = -1;

    std::optional<Bytes> map(uint64_t offset, uint64_t size) const;
    /// 0 at the end of the file.
    size_t read_some(uint64_t offset, std::span<uint8_t> into) const;

    intptr_t descriptor_;
    uint64_t size_;
};

/// The same for all paths that lead to one folder.
struct FileIdentity {
    uint64_t device = 0;
    uint64_t number = 0;
    friend auto operator<=>(const FileIdentity&, const FileIdentity&) = default;
};

/// Of what a path leads to, after links.
struct FileStatus {
    enum class Kind { missing, file, folder, special };

    Kind kind = Kind::missing;
    uint64_t size = 0;
    FileIdentity identity;
    /// When its content was last written, and when anything of it last changed, in nanoseconds.
    int64_t written = 0;
    int64_t changed = 0;
};

struct FolderEntry {
    std::string name;
    FileStatus status;
    bool is_link = false;
};

FileStatus status_of(const std::string& path);

/// Sorted by name. Throws Code::read_failed.
std::vector<FolderEntry> list_folder(const std::string& path);

bool is_link(const std::string& path);

/// With forward slashes, and without `.` or `..`. Links stay.
std::string absolute_path(const std::string& path);
/// The same after links. Empty if it leads nowhere.
std::string real_path(const std::string& path);

/// These two throw Code::write_failed.
void make_folders(const std::string& path);
void replace_file(const std::string& from, const std::string& to);
/// These two do nothing if they cannot.
void remove_file(const std::string& path);
void remove_empty_folder(const std::string& path);

/// Keeps other callers, in any process, from locking the folder until the result is gone or this process ends.
/// Null while another holds the lock. Where the file system has no locks, everyone gets one.
std::shared_ptr<void> try_to_lock_folder(const std::string& path);

/// A size that a file gives, as one in memory. Throws std::bad_alloc where 32 bits would cut it short.
size_t addressable(uint64_t size);

uint64_t physical_memory();

/// Says that all of `memory` is about to be written, which is faster in large pages.
void prepare_to_fill(std::span<uint8_t> memory);

} // namespace unprefab
