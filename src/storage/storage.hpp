#pragma once

#include "base/name_encoding.hpp"
#include "storage/container_format.hpp"
#include "storage/volume.hpp"

#include <functional>

namespace unprefab {

struct StorageState;

/// Opens the inputs of one run, and holds what they share: the block cache, the memory budget and temporary files.
/// Any thread may use it. It must outlive every Source that it hands out.
class Storage {
public:
    /// `memory_budget` bounds the unpacked data that is kept in memory; 0 means half of the machine's.
    Storage(uint64_t memory_budget, Report& report, NameEncoding name_encoding = {});
    ~Storage();

    const NameEncoding& name_encoding() const;

    /// Every file below a folder, but for dot-folders and a Unity project's caches. `NAME.split0`, `NAME.split1`...
    /// are joined into `NAME`. No file is opened yet. The volume's name is empty.
    Volume open_folder(const std::string& utf8_path);

    /// Given `NAME.split0`, the result holds all the parts.
    Source open_file(const std::string& utf8_path);

    /// Throws Error with the offset and the cause. Of a damaged package the whole files are returned, and the report
    /// gets an error about `name`.
    Volume open_container(ContainerFormat format, const std::string& name, Source source);

    /// For those who hold the key to an encrypted bundle: changes a block, as it is stored, in place before it is
    /// unpacked. Only for blocks that their bundle marks as encrypted; from any thread, perhaps more than once for a
    /// block. Set it before opening anything.
    std::function<void(std::string_view bundle_name, size_t block_index, std::span<uint8_t> block)> decrypt_block;

private:
    std::unique_ptr<StorageState> state_;
};

} // namespace unprefab
