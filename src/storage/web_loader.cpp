#include "storage/web_loader.hpp"

#include "base/text.hpp"
#include "storage/file_list.hpp"
#include "storage/sources.hpp"
#include "storage/storage_state.hpp"
#include "storage/unpack.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// The text between the next `before` and the `after` that follows it. `script` moves on past that text.
std::optional<std::string_view> take_between(std::string_view& script, std::string_view before, char after) {
    const size_t start = script.find(before);
    const size_t end = start == std::string_view::npos ? start : script.find(after, start + before.size());
    if (end == std::string_view::npos) return std::nullopt;
    const std::string_view text = script.substr(start + before.size(), end - start - before.size());
    script.remove_prefix(end);
    return text;
}

Source without_gzip(StorageState& state, const StoredFile& file) {
    return is_gzip(*file.source) ? unpack_download(state, file.path, file.source) : file.source;
}

/// From lines such as `new DataRequest(0, 20580, 0, 0).open('GET', '/mainData');`.
std::vector<StoredFile> requested_files(StorageState& state, std::string_view script, const StoredFile& packed) {
    const Source data = without_gzip(state, packed);
    std::vector<StoredFile> files;
    while (const auto first = take_between(script, "new DataRequest(", ',')) {
        const int64_t start = parse_integer(trim(*first)).value_or(-1);
        const int64_t end = parse_integer(trim(take_between(script, ",", ',').value_or(""))).value_or(-1);
        const std::string_view name = take_between(script, "'GET', '/", '\'').value_or("");
        if (start < 0 || end < start || static_cast<uint64_t>(end) > data->size())
            fail(Code::damaged, "it places {} outside the {} bytes of {}; download both again", name, data->size(),
                 packed.path);
        if (const std::string path = contained_path(name, packed.path, state.report); !path.empty())
            files.push_back({packed.path + '/' + path, slice_of(data, start, end - start)});
    }
    return files;
}

void follow_loader(StorageState& state, const StoredFile& loader, Volume& volume) {
    const Bytes text = without_gzip(state, loader)->read_all();
    std::string_view script = text.text();
    const auto name = take_between(script, "var PACKAGE_NAME = '", '\'');
    if (!name) return;
    const std::string path = loader.path.substr(0, loader.path.rfind('/') + 1).append(file_name_of(*name));
    const auto data = std::ranges::find_if(
        volume.files, [&](const StoredFile& file) { return file.path == path || file.path == path + "gz"; });
    if (data == volume.files.end()) return;
    std::vector<StoredFile> files = requested_files(state, script, *data);
    if (files.empty()) return;
    volume.files.erase(data);
    std::ranges::move(files, std::back_inserter(volume.files));
}

} // namespace

void open_loaded_web_data(StorageState& state, Volume& volume) {
    std::vector<StoredFile> loaders;
    std::ranges::copy_if(volume.files, std::back_inserter(loaders), [](const StoredFile& file) {
        return file_name_of(file.path) == "fileloader.js" || file_name_of(file.path) == "fileloader.jsgz";
    });
    for (const StoredFile& loader : loaders)
        state.report.attempt(Level::error, {loader.path}, [&] { follow_loader(state, loader, volume); });
    if (!loaders.empty()) sort_files(volume, state.report);
}

} // namespace unprefab
