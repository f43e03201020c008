#include "storage/output_folder.hpp"

#include "base/error.hpp"
#include "base/task_pool.hpp"
#include "base/trace.hpp"
#include "storage/platform.hpp"
#include "storage/portable_path.hpp"

#include <xxhash.h>

#include <chrono>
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

class Digester {
public:
    Digester() {
        if (!state_) throw std::bad_alloc();
        XXH3_64bits_reset(state_.get());
    }

    void add(ByteSpan bytes) {
        XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
        size_ += bytes.size();
    }

    FileDigest result() const { return {size_, XXH3_64bits_digest(state_.get())}; }

private:
    std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_{XXH3_createState(), XXH3_freeState};
    uint64_t size_ = 0;
};

void remove_temporary_files(const std::string& folder) {
    std::vector<FolderEntry> entries;
    try {
        entries = list_folder(folder);
    } catch (const Error&) {
        // No run wrote into a folder that it cannot enter.
        return;
    }
    for (const auto& [name, status, is_link] : entries) {
        if (status.kind == FileStatus::Kind::folder && !is_link)
            remove_temporary_files(fmt::format("{}/{}", folder, name));
        else if (name.starts_with(temporary_start) && name.ends_with(temporary_end))
            remove_file(fmt::format("{}/{}", folder, name));
    }
}

} // namespace

FileDigest digest_of(std::span<const ByteSpan> parts) {
    Digester digester;
    for (const ByteSpan part : parts) digester.add(part);
    return digester.result();
}

/// A file under a temporary name, which is removed unless it gets its own.
class OutputFolder::Unnamed {
public:
    Unnamed(std::string_view relative, FileDigest digest) : relative(relative), digest(digest) {}
    Unnamed(const Unnamed&) = delete;
    Unnamed& operator=(const Unnamed&) = delete;
    ~Unnamed() {
        if (!temporary_.empty()) remove_file(temporary_);
    }

    void write(const std::string& folder, std::span<const ByteSpan> parts) {
        std::shared_ptr<File> file;
        for (size_t number = std::hash<std::thread::id>{}(std::this_thread::get_id()); !file; ++number) {
            std::string path = fmt::format("{}/{}{:x}{}", folder, temporary_start, number, temporary_end);
            file = File::create_new(path);
            if (file) temporary_ = std::move(path);
        }
        for (const ByteSpan part : parts) file->append(part);
        file->finish_writing();
    }

    void move_to(const std::string& path) {
        replace_file(temporary_, path);
        temporary_.clear();
    }

    const std::string relative;
    const FileDigest digest;

private:
    std::string temporary_;
};

OutputFolder::OutputFolder(std::string utf8_path) : path_(utf8_path.empty() ? "." : std::move(utf8_path)) {}

OutputFolder OutputFolder::guarded_by(Guard guard) const {
    OutputFolder guarded = *this;
    guarded.guard_ = std::move(guard);
    return guarded;
}

std::shared_ptr<void> OutputFolder::lock(const std::function<bool()>& is_cancelled) const {
    make_folders(path_);
    while (true) {
        if (std::shared_ptr<void> held = try_to_lock_folder(path_)) return held;
        if (is_cancelled && is_cancelled()) throw Cancelled();
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

void OutputFolder::noting_full_disk(std::string_view relative, const std::function<void()>& work) const {
    in_file(relative, [&] {
        try {
            work();
        } catch (const DiskFull&) {
            *is_full_ = true;
            throw;
        }
    });
}

void OutputFolder::give_name(Unnamed& file) const {
    noting_full_disk(file.relative, [&] {
        const auto put_in_place = [&] { file.move_to(path_ + checked(file.relative)); };
        guard_ ? guard_(file.relative, file.digest, put_in_place) : put_in_place();
    });
    trace::note_written(file.relative, file.digest.size);
}

void OutputFolder::write(std::string_view relative, std::span<const ByteSpan> parts) const {
    auto file = std::make_unique<Unnamed>(relative, digest_of(parts));
    noting_full_disk(relative, [&] {
        const std::string below = checked(relative);
        const std::string folder = below.substr(0, below.rfind('/'));
        // A link in the file's own place is replaced, not followed.
        require_inside(path_, folder);
        make_folders(path_ + folder);
        file->write(path_ + folder, parts);
    });
    held_back_ ? held_back_->push_back(std::move(file)) : give_name(*file);
}

void OutputFolder::write(std::string_view relative, ByteSpan content) const {
    write(relative, std::span<const ByteSpan>(&content, 1));
}

void OutputFolder::write_together(const std::function<void(const OutputFolder&)>& write) const {
    std::vector<std::unique_ptr<Unnamed>> files;
    OutputFolder holding_back = *this;
    holding_back.held_back_ = &files;
    write(holding_back);
    for (const std::unique_ptr<Unnamed>& file : files) give_name(*file);
}

std::shared_ptr<File> OutputFolder::open_to_append(std::string_view name) const {
    return File::open_to_append(path_ + checked(name));
}

void OutputFolder::rename(std::string_view from, std::string_view to) const {
    replace_file(path_ + checked(from), path_ + checked(to));
}

void OutputFolder::remove(std::string_view relative) const {
    std::string below = checked(relative);
    remove_file(path_ + below);
    for (below.resize(below.rfind('/')); !below.empty(); below.resize(below.rfind('/')))
        if (!is_link(path_ + below)) remove_empty_folder(path_ + below);
}

void OutputFolder::remove_unfinished() const {
    remove_temporary_files(path_);
}

FileStatus OutputFolder::status(std::string_view relative) const {
    return status_of(path_ + '/' + std::string(relative));
}

bool OutputFolder::has(std::string_view relative) const {
    return status(relative).kind != FileStatus::Kind::missing || is_link(path_ + '/' + std::string(relative));
}

std::shared_ptr<File> OutputFolder::open(std::string_view relative) const {
    const std::string below = checked(relative);
    if (status_of(path_ + below).kind != FileStatus::Kind::file) return nullptr;
    require_inside(path_, below);
    return File::open(path_ + below);
}

std::optional<Bytes> OutputFolder::read(std::string_view relative) const {
    return in_file(relative, [&] {
        const std::shared_ptr<File> file = open(relative);
        return file ? std::optional(file->copy(0, file->size())) : std::nullopt;
    });
}

std::optional<FileDigest> OutputFolder::digest(std::string_view relative) const {
    constexpr uint64_t piece = 256 << 10;
    return in_file(relative, [&]() -> std::optional<FileDigest> {
        const std::shared_ptr<File> file = open(relative);
        if (!file) return std::nullopt;
        Digester digester;
        for (uint64_t at = 0; at < file->size(); at += piece)
            digester.add(file->copy(at, std::min(piece, file->size() - at)));
        return digester.result();
    });
}

} // namespace unprefab
