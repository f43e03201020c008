#include "storage/storage.hpp"

#include "storage/bundle.hpp"
#include "storage/file_list.hpp"
#include "storage/folder.hpp"
#include "storage/package.hpp"
#include "storage/platform.hpp"
#include "storage/sources.hpp"
#include "storage/storage_state.hpp"
#include "storage/web_data.hpp"
#include "storage/zip.hpp"

namespace unprefab {

Storage::Storage(uint64_t memory_budget, Report& report, NameEncoding name_encoding)
    : state_(std::make_unique<StorageState>(memory_budget ? memory_budget : physical_memory() / 2, report)) {
    state_->name_encoding = std::move(name_encoding);
}

Storage::~Storage() = default;

const NameEncoding& Storage::name_encoding() const {
    return state_->name_encoding;
}

Volume Storage::open_folder(const std::string& utf8_path) {
    return in_file(utf8_path, [&] { return read_folder(*state_, utf8_path); });
}

Source Storage::open_file(const std::string& utf8_path) {
    const auto open = [&](const std::string& path) {
        // Opened only to name the cause now, if it cannot be.
        in_file(path, [&] { File::open(path); });
        return file_source(*state_, path, status_of(path));
    };
    if (!utf8_path.ends_with(std::string(split_marker) + '0')) return open(utf8_path);
    std::vector<Source> parts{open(utf8_path)};
    const auto next = [&] { return utf8_path.substr(0, utf8_path.size() - 1) + std::to_string(parts.size()); };
    while (status_of(next()).kind == FileStatus::Kind::file) parts.push_back(open(next()));
    return joined(std::move(parts));
}

Volume Storage::open_container(ContainerFormat format, const std::string& name, Source source) {
    Volume volume{.name = name, .container = std::move(source)};
    BlockDecryptor decrypt;
    if (decrypt_block) decrypt = [this, name](size_t index, auto block) { decrypt_block(name, index, block); };
    in_file(name, [&] {
        switch (format) {
        case ContainerFormat::zip: volume.kind = Volume::Kind::zip; return read_zip(*state_, volume);
        case ContainerFormat::package: volume.kind = Volume::Kind::package; return read_package(*state_, volume);
        case ContainerFormat::bundle: volume.kind = Volume::Kind::bundle; return read_bundle(*state_, volume, decrypt);
        case ContainerFormat::web_data: volume.kind = Volume::Kind::web_data; return read_web_data(*state_, volume);
        case ContainerFormat::none: fail(Code::unrecognised, "this is not a zip file, a package or a bundle");
        }
    });
    return volume;
}

} // namespace unprefab
