#include "storage/zip.hpp"

#include "base/once.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "storage/file_list.hpp"
#include "storage/sources.hpp"
#include "storage/storage_state.hpp"
#include "storage/unpack.hpp"
#include "storage/web_loader.hpp"
#include "storage/zip_directory.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

constexpr uint16_t stored_method = 0;
constexpr uint16_t deflate_method = 8;
/// A read that ends before this only asks what kind of file it is.
constexpr uint64_t entry_glance = 4 << 10;

struct Archive {
    StorageState& state;
    std::string name;
    Source bytes;
};

class EntrySource final : public ByteSource {
public:
    EntrySource(std::shared_ptr<Archive> archive, ZipEntry entry)
        : archive_(std::move(archive)), entry_(std::move(entry)), key_{archive_->state.new_owner()} {}

    uint64_t size() const override { return entry_.size; }

    Bytes read(uint64_t offset, uint64_t size) const override {
        require_range(offset, size, entry_.size);
        if (size == 0) return {};
        return in_file(archive_->name, [&] {
            return entry_.method == stored_method ? packed()->read(offset, size) : inflate(offset, size);
        });
    }

private:
    uint64_t origin() const {
        return origin_.get([&] { return zip_data_offset(*archive_->bytes, entry_); });
    }

    Source packed() const { return slice_of(archive_->bytes, origin(), entry_.packed_size); }

    Bytes inflate(uint64_t offset, uint64_t size) const {
        StorageState& state = archive_->state;
        if (const Source kept = state.streams.find(key_)) return kept->read(offset, size);
        const auto decoder = [&] { return deflate_decoder(packed(), entry_.size, entry_.crc); };
        const bool is_whole = size == entry_.size;
        if (!is_whole && offset + size <= entry_glance) {
            const Bytes head = decoder()->take(offset + size);
            if (head.size() == offset + size) return head.slice(offset, size);
        } else if (entry_.size <= (is_whole ? state.streams.capacity() : state.longest_stream_in_memory)) {
            if (const auto whole = inflate_whole(packed()->read_all(), entry_.size, entry_.crc)) {
                if (!is_whole) state.streams.keep(key_, source_of(*whole), entry_.size);
                return whole->slice(offset, size);
            }
        }
        // Also for a damaged entry: this way says what is wrong, and gives what comes before it.
        return unpack_on_demand(state, key_, decoder(), entry_.size, origin())->read(offset, size);
    }

    std::shared_ptr<Archive> archive_;
    ZipEntry entry_;
    SourceCache::Key key_;
    mutable Once<uint64_t> origin_;
};

void require_readable(const ZipEntry& entry) {
    if (entry.is_encrypted) fail(Code::encrypted, "a file needs a password; unpack the zip file first");
    if (entry.method != stored_method && entry.method != deflate_method)
        fail(Code::unsupported, "a file has compression method {}; unpack the zip file first", entry.method);
    const uint64_t ratio = entry.method == stored_method ? 1 : greatest_deflate_ratio;
    if (entry.size / ratio > entry.packed_size)
        fail(Code::damaged, "a file declares more bytes than its packed ones can hold");
}

/// Entries that share their packed bytes could unpack to any size.
void require_no_overlap(const std::vector<ZipEntry>& entries, uint64_t archive_size) {
    for (const ZipEntry& entry : entries) {
        if (entry.packed_size > archive_size)
            fail(Code::damaged, "offset {}: the entries declare more bytes than the file has", entry.header_offset);
        archive_size -= entry.packed_size;
    }
}

/// One tool wrote all names, so if one that is not marked is no UTF-8, the others are only that by chance.
void decode_names(std::vector<ZipEntry>& entries, StorageState& state, std::string_view archive) {
    const bool is_legacy =
        std::ranges::any_of(entries, [](const ZipEntry& entry) { return !entry.is_name_utf8 && !is_utf8(entry.name); });
    for (ZipEntry& entry : entries)
        if (entry.is_name_utf8 ? !is_utf8(entry.name) : is_legacy)
            entry.name = state.name_encoding.decode(entry.name, state.report, archive);
}

/// The files and folders that a walk over the unpacked zip would leave out, or find below those.
std::set<std::string_view> ignored_among(const std::vector<std::string>& files) {
    std::map<std::string_view, bool> is_folder;
    for (const std::string_view file : files) {
        is_folder.emplace(file, false);
        for (auto folder = folder_of(file); !folder.empty() && !is_folder[folder]; folder = folder_of(folder))
            is_folder[folder] = true;
    }
    const std::function exists = [&](const std::string& path) { return is_folder.contains(path); };
    std::set<std::string_view> ignored;
    for (const auto& [path, folder] : is_folder) {
        if (ignored.contains(folder_of(path)) || is_ignored(path, folder, exists)) ignored.insert(path);
    }
    return ignored;
}

} // namespace

void read_zip(StorageState& state, Volume& volume) {
    const std::shared_ptr<Archive> archive(new Archive{state, volume.name, volume.container});
    std::vector<ZipEntry> entries = read_zip_directory(*volume.container);
    require_no_overlap(entries, volume.container->size());
    decode_names(entries, state, volume.name);
    std::erase_if(entries,
                  [](const ZipEntry& entry) { return entry.name.ends_with('/') || entry.name.ends_with('\\'); });
    std::vector<std::string> paths;
    paths.reserve(entries.size());
    for (const ZipEntry& entry : entries) paths.push_back(contained_path(entry.name, volume.name, state.report));

    const std::set<std::string_view> ignored = ignored_among(paths);
    for (size_t i = 0; i < entries.size(); ++i) {
        if (paths[i].empty() || ignored.contains(paths[i])) continue;
        const Subject subject{volume.name, paths[i]};
        if (entries[i].is_link)
            state.report.inform(Code::not_converted, subject, "a link in a zip file is not followed");
        else if (state.report.attempt(Level::error, subject, [&] { require_readable(entries[i]); }))
            volume.files.push_back({paths[i], std::make_shared<EntrySource>(archive, std::move(entries[i]))});
    }
    join_split_files(volume, state.report);
    open_loaded_web_data(state, volume);
}

} // namespace unprefab
