#include "storage/output_folder.hpp"

#include "base/error.hpp"
#include "base/trace.hpp"
#include "storage/platform.hpp"
#include "storage/portable_path.hpp"

#include <algorithm>
#include <filesystem>
#include <thread>

namespace unprefab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_start = ".unprefab-";
constexpr std::string_view temporary_end = ".tmp";

fs::path native(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string utf8_of(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

fs::path checked(std::string_view relative) {
    const RelativePath plain = relative_path(relative);
    if (plain.led_outside || plain.text.empty() || plain.text.find('\0') != std::string::npos)
        fail(Code::unsafe_path, "the path does not name a file inside the output folder");
    return native(plain.text);
}

/// Folder by folder, since most are not links and so need no closer look.
void require_inside(const fs::path& root, const fs::path& relative) {
    fs::path path = root;
    for (const fs::path& part : relative) {
        path /= part;
        std::error_code absent;
        if (!fs::is_symlink(path, absent)) continue;
        const fs::path real_root = fs::canonical(root);
        const fs::path target = fs::canonical(path, absent);
        if (std::ranges::mismatch(real_root, target).in1 != real_root.end())
            fail(Code::unsafe_path, "the link {} leads out of the output folder; remove it", utf8_of(part));
    }
}

void write_whole(const fs::path& path, std::span<const ByteSpan> parts) {
    fs::path temporary;
    std::shared_ptr<File> file;
    for (size_t number = std::hash<std::thread::id>{}(std::this_thread::get_id()); !file; ++number) {
        temporary = path.parent_path() / fmt::format("{}{:x}{}", temporary_start, number, temporary_end);
        file = File::create_new(utf8_of(temporary));
    }
    try {
        for (const ByteSpan part : parts) file->append(part);
        file->finish_writing();
        fs::rename(temporary, path);
    } catch (...) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        throw;
    }
}

/// Runs `work`, and makes any failure of it an Error about `relative`.
template <class Work>
auto at_path(std::string_view relative, Code code, std::string_view doing, Work&& work) {
    return in_file(relative, [&] {
        try {
            return work();
        } catch (const fs::filesystem_error& error) {
            fail(code, "cannot {} the output folder: {}", doing, error.code().message());
        }
    });
}

} // namespace

OutputFolder::OutputFolder(std::string utf8_path) : path_(utf8_path.empty() ? "." : std::move(utf8_path)) {}

void OutputFolder::write(std::string_view relative, std::span<const ByteSpan> parts) const {
    at_path(relative, Code::write_failed, "write into", [&] {
        const fs::path root = native(path_);
        const fs::path file = checked(relative);
        // A link in the file's own place is replaced, not followed.
        require_inside(root, file.parent_path());
        fs::create_directories((root / file).parent_path());
        write_whole(root / file, parts);
    });
    uint64_t size = 0;
    for (const ByteSpan part : parts) size += part.size();
    trace::note_written(relative, size);
}

void OutputFolder::write(std::string_view relative, ByteSpan content) const {
    write(relative, std::span<const ByteSpan>(&content, 1));
}

void OutputFolder::append(std::string_view name, ByteSpan content) const {
    at_path(name, Code::write_failed, "write into",
            [&] { File::open_to_append(utf8_of(native(path_) / checked(name)))->append(content); });
}

void OutputFolder::remove(std::string_view relative) const {
    std::error_code ignored;
    fs::remove(native(path_) / checked(relative), ignored);
}

void OutputFolder::remove_unfinished(int64_t before) const {
    std::error_code ignored;
    for (fs::recursive_directory_iterator entry(native(path_), ignored), end; entry != end; entry.increment(ignored)) {
        const std::string name = utf8_of(entry->path().filename());
        if (name.starts_with(temporary_start) && name.ends_with(temporary_end) &&
            status_of(utf8_of(entry->path())).written < before)
            fs::remove(entry->path(), ignored);
    }
}

FileStatus OutputFolder::status(std::string_view relative) const {
    return status_of(path_ + '/' + std::string(relative));
}

std::optional<Bytes> OutputFolder::read(std::string_view relative) const {
    return at_path(relative, Code::read_failed, "read from", [&]() -> std::optional<Bytes> {
        const fs::path root = native(path_);
        const fs::path file = checked(relative);
        const std::string path = utf8_of(root / file);
        if (status_of(path).kind != FileStatus::Kind::file) return std::nullopt;
        require_inside(root, file);
        return File::open(path)->read_all();
    });
}

} // namespace unprefab
