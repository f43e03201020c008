#pragma once

#include "base/bytes.hpp"

// The tables of a zip file. minizip is not used: the release in Debian 12 misreads every zip64 size and offset.
namespace unprefab {

struct ZipEntry {
    std::string name;
    /// The archive says that the name is UTF-8. It may be that without saying so.
    bool is_name_utf8 = false;
    bool is_encrypted = false;
    bool is_link = false;
    uint16_t method = 0;
    uint32_t crc = 0;
    uint64_t packed_size = 0;
    uint64_t size = 0;
    uint64_t header_offset = 0;
};

/// Throws Error when the directory is missing or damaged.
std::vector<ZipEntry> read_zip_directory(const ByteSource& archive);

/// Where an entry's packed bytes start, which only its own header tells.
uint64_t zip_data_offset(const ByteSource& archive, const ZipEntry& entry);

} // namespace unprefab
