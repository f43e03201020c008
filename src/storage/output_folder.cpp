#include "storage/output_folder.hpp"

#include "base/error.hpp"
#include "base/trace.hpp"
#include "storage/platform.hpp"
#include "storage/portable_path.hpp"

#include <thread>

namespace unprefab {
namespace {

constexpr std::string_view temporary_start = ".unprefab-";
constexpr std::string_view temporary_end = ".tmp";

/// With a slash in front, to follow the folder's path.
std::string checked(std::string_view relative) {
    const RelativePath plain = relative_path(relative);
    if (plain.led_outside || plain.text.empty() || plain.text.find('\0') != std::string::npos)
        fail(Code::unsafe_path, "the path does not name a file inside the output folder");
    return '/' + plain.text;
}

/// Folder by folder, since most are not links and so need no closer look.
void require_inside(const std::string& root, const std::string& below) {
    for (size_t start = 0, end = 0; start < below.size(); start = end) {
        end = below.find('/', start + 1);
        const std::string path = root + below.substr(0, end);
        if (!is_link(path)) continue;
        const std::string real_root = real_path(root);
        const std::string target = real_path(path);
        if (target.empty() || !(target + '/').starts_with(real_root.ends_with('/') ? real_root : real_root + '/'))
            fail(Code::unsafe_path, "the link {} leads out of the output folder; remove it",
                 path.substr(root.size() + start + 1));
    }
}

void write_whole(const std::string& folder, const std::string& path, std::span<const ByteSpan> parts) {
    std::string temporary;
    std::shared_ptr<File> file;
    for (size_t number = std::hash<std::thread::id>{}(std::this_thread::get_id()); !file; ++number) {
        temporary = fmt::format("{}/{}{:x}{}", folder, temporary_start, number, temporary_end);
        file = File::create_new(temporary);
    }
    try {
        for (const ByteSpan part : parts) file->append(part);
        file->finish_writing();
        replace_file(temporary, path);
    } catch (...) {
        remove_file(temporary);
        throw;
    }
}

void remove_temporary_files(const std::string& folder, int64_t before) {
    std::vector<FolderEntry> entries;
    try {
        entries = list_folder(folder);
    } catch (const Error&) {
        // No run wrote into a folder that it cannot enter.
        return;
    }
    for (const auto& [name, status, is_link] : entries) {
        if (status.kind == FileStatus::Kind::folder && !is_link)
            remove_temporary_files(fmt::format("{}/{}", folder, name), before);
        else if (name.starts_with(temporary_start) && name.ends_with(temporary_end) && status.written < before)
            remove_file(fmt::format("{}/{}", folder, name));
    }
}

} // namespace

OutputFolder::OutputFolder(std::string utf8_path) : path_(utf8_path.empty() ? "." : std::move(utf8_path)) {}

void OutputFolder::write(std::string_view relative, std::span<const ByteSpan> parts) const {
    in_file(relative, [&] {
        const std::string file = checked(relative);
        const std::string folder = file.substr(0, file.rfind('/'));
        // A link in the file's own place is replaced, not followed.
        require_inside(path_, folder);
        make_folders(path_ + folder);
        write_whole(path_ + folder, path_ + file, parts);
    });
    uint64_t size = 0;
    for (const ByteSpan part : parts) size += part.size();
    trace::note_written(relative, size);
}

void OutputFolder::write(std::string_view relative, ByteSpan content) const {
    write(relative, std::span<const ByteSpan>(&content, 1));
}

void OutputFolder::append(std::string_view name, ByteSpan content) const {
    in_file(name, [&] { File::open_to_append(path_ + checked(name))->append(content); });
}

void OutputFolder::remove(std::string_view relative) const {
    remove_file(path_ + checked(relative));
}

void OutputFolder::remove_unfinished(int64_t before) const {
    remove_temporary_files(path_, before);
}

FileStatus OutputFolder::status(std::string_view relative) const {
    return status_of(path_ + '/' + std::string(relative));
}

std::optional<Bytes> OutputFolder::read(std::string_view relative) const {
    return in_file(relative, [&]() -> std::optional<Bytes> {
        const std::string below = checked(relative);
        if (status_of(path_ + below).kind != FileStatus::Kind::file) return std::nullopt;
        require_inside(path_, below);
        const auto file = File::open(path_ + below);
        return file->copy(0, file->size());
    });
}

} // namespace unprefab
