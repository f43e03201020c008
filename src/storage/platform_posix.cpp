#include "storage/platform.hpp"

#include "base/error.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

namespace unprefab {
namespace {

constexpr mode_t read_and_write = 0666;
constexpr size_t large_page = 2 << 20;

[[noreturn]] void fail_with_errno(Code code, std::string_view what, int number = errno) {
    const std::string message = fmt::format("{}: {}", what, std::generic_category().message(number));
    if (number == ENOMEM) throw std::bad_alloc();
    if (number == ENOSPC || number == EDQUOT || number == EFBIG) throw DiskFull(message);
    throw Error(code, message);
}

uint64_t page_size() {
    return static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
}

int64_t nanoseconds(const timespec& time) {
    return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

FileStatus status_from(const struct stat& status) {
    using enum FileStatus::Kind;
    const auto other = S_ISDIR(status.st_mode) ? folder : special;
    return {S_ISREG(status.st_mode) ? file : other,
            static_cast<uint64_t>(status.st_size),
            {static_cast<uint64_t>(status.st_dev), static_cast<uint64_t>(status.st_ino)},
            nanoseconds(status.st_mtim),
            nanoseconds(status.st_ctim)};
}

} // namespace

std::shared_ptr<File> File::open(const std::string& path) {
    // Without O_NONBLOCK, a named pipe would wait for a writer.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) fail_with_errno(Code::read_failed, "cannot open the file");
    auto file = std::make_shared<File>(descriptor, 0);
    struct stat status{};
    if (fstat(descriptor, &status) != 0) fail_with_errno(Code::read_failed, "cannot open the file");
    if (!S_ISREG(status.st_mode)) fail(Code::read_failed, "this is a folder, a pipe or a device, not a file");
    file->size_ = static_cast<uint64_t>(status.st_size);
    return file;
}

std::shared_ptr<File> File::create_new(const std::string& path) {
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, read_and_write);
    if (descriptor >= 0) return std::make_shared<File>(descriptor, 0);
    if (errno == EEXIST) return nullptr;
    fail_with_errno(Code::write_failed, "cannot create the file");
}

std::shared_ptr<File> File::open_to_append(const std::string& path) {
    const int descriptor =
        ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, read_and_write);
    if (descriptor < 0) fail_with_errno(Code::write_failed, "cannot create the file");
    return std::make_shared<File>(descriptor, status_of(path).size);
}

std::shared_ptr<File> File::create_temporary() {
    const char* chosen = std::getenv("TMPDIR");
    std::string path = std::string(chosen && *chosen ? chosen : P_tmpdir) + "/unprefab-XXXXXX";
    const int descriptor = mkostemp(path.data(), O_CLOEXEC);
    if (descriptor < 0) fail_with_errno(Code::write_failed, "cannot create a temporary file (TMPDIR says where)");
    unlink(path.c_str());
    return std::make_shared<File>(descriptor, 0);
}

File::~File() {
    if (descriptor_ != closed) close(descriptor_);
}

std::optional<Bytes> File::map(uint64_t offset, uint64_t size) const {
    const uint64_t lead = offset % page_size();
    const size_t length = lead + size;
    void* start = mmap(nullptr, length, PROT_READ, MAP_PRIVATE, descriptor_, static_cast<off_t>(offset - lead));
    if (start == MAP_FAILED) return std::nullopt;
    std::shared_ptr<void> owner(start, [length](void* mapping) { munmap(mapping, length); });
    return Bytes({static_cast<const uint8_t*>(start) + lead, static_cast<size_t>(size)}, std::move(owner));
}

size_t File::read_some(uint64_t offset, std::span<uint8_t> into) const {
    while (true) {
        const ssize_t count = pread(descriptor_, into.data(), into.size(), static_cast<off_t>(offset));
        if (count >= 0) return static_cast<size_t>(count);
        if (errno != EINTR) fail_with_errno(Code::read_failed, "cannot read the file");
    }
}

void File::append(ByteSpan bytes) {
    while (!bytes.empty()) {
        const ssize_t count = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(size_));
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) fail_with_errno(Code::write_failed, "cannot write");
        bytes = bytes.subspan(static_cast<size_t>(count));
        size_ += static_cast<uint64_t>(count);
    }
}

void File::finish_writing() {
    if (close(std::exchange(descriptor_, closed)) != 0) fail_with_errno(Code::write_failed, "cannot write");
}

FileStatus status_of(const std::string& path) {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? status_from(status) : FileStatus{};
}

std::vector<FolderEntry> list_folder(const std::string& path) {
    DIR* folder = opendir(path.c_str());
    if (!folder) fail_with_errno(Code::read_failed, "cannot list the folder");
    const std::shared_ptr<DIR> closer(folder, closedir);
    std::vector<FolderEntry> entries;
    while (const dirent* found = readdir(folder)) {
        const std::string_view name = found->d_name;
        if (name == "." || name == "..") continue;
        struct stat status{};
        bool exists = fstatat(dirfd(folder), found->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0;
        const bool is_link = exists && S_ISLNK(status.st_mode);
        if (is_link) exists = fstatat(dirfd(folder), found->d_name, &status, 0) == 0;
        entries.push_back({std::string(name), exists ? status_from(status) : FileStatus{}, is_link});
    }
    std::ranges::sort(entries, {}, &FolderEntry::name);
    return entries;
}

bool is_link(const std::string& path) {
    struct stat status{};
    return lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

std::string absolute_path(const std::string& path) {
    std::error_code empty;
    return std::filesystem::absolute(path, empty).lexically_normal();
}

std::string real_path(const std::string& path) {
    std::error_code absent;
    return std::filesystem::canonical(path, absent);
}

void make_folders(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) fail_with_errno(Code::write_failed, "cannot write into the output folder", error.value());
}

void replace_file(const std::string& from, const std::string& to) {
    if (rename(from.c_str(), to.c_str()) != 0)
        fail_with_errno(Code::write_failed, "cannot write into the output folder");
}

void remove_file(const std::string& path) {
    unlink(path.c_str());
}

void remove_empty_folder(const std::string& path) {
    rmdir(path.c_str());
}

std::shared_ptr<void> try_to_lock_folder([[maybe_unused]] const std::string& path) {
#ifndef __EMSCRIPTEN__
    if (const int descriptor = ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); descriptor >= 0) {
        auto folder = std::make_shared<File>(descriptor, 0);
        const bool is_held = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        return is_held ? nullptr : folder;
    }
#endif
    return std::make_shared<bool>();
}

uint64_t physical_memory() {
    return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
}

void prepare_to_fill([[maybe_unused]] std::span<uint8_t> memory) {
#ifdef MADV_HUGEPAGE
    void* start = memory.data();
    size_t space = memory.size();
    if (std::align(large_page, large_page, start, space)) madvise(start, space - space % large_page, MADV_HUGEPAGE);
#endif
}

} // namespace unprefab
