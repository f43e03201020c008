#include "storage/zip_directory.hpp"

#include "base/byte_reader.hpp"
#include "base/error.hpp"

#include <algorithm>
#include <libdeflate.h>

namespace unprefab {
namespace {

struct Record {
    std::string_view signature;
    /// Without the names and comments that follow.
    size_t size;
};

constexpr Record entry_header{"PK\3\4", 30};
constexpr Record directory_record{"PK\1\2", 46};
constexpr Record end_record{"PK\5\6", 22};
constexpr Record zip64_end_record{"PK\6\6", 56};
constexpr Record zip64_locator{"PK\6\7", 20};

void require_signature(ByteReader& reader, Record record) {
    const uint64_t offset = reader.file_offset();
    if (as_text(reader.take(record.signature.size())) != record.signature)
        fail(Code::damaged, "offset {}: the zip file's tables are damaged; download or make it again", offset);
}

/// A record's fixed part, whose last fields are the ones that matter.
Bytes read_record(const ByteSource& archive, uint64_t offset, Record record) {
    Bytes bytes = archive.read(offset, record.size);
    ByteReader reader(bytes, std::endian::little, offset);
    require_signature(reader, record);
    return bytes;
}

/// The field that starts `distance` bytes before a record's end.
template <class T>
T from_end(const Bytes& record, size_t distance) {
    return load<T>(record.span().last(distance).data());
}

struct Range {
    uint64_t offset;
    uint64_t size;
};

Range find_directory(const ByteSource& archive) {
    // A comment of up to 64 KiB may follow the end record.
    const uint64_t tail_size = std::min<uint64_t>(archive.size(), zip64_locator.size + end_record.size + UINT16_MAX);
    const Bytes tail = archive.read(archive.size() - tail_size, tail_size);
    const size_t at = tail.text().rfind(end_record.signature, tail.size() - end_record.size);
    if (tail.size() < end_record.size || at == std::string_view::npos)
        fail(Code::damaged, "offset {}: the zip file is cut short; download or make it again", archive.size());
    if (at >= zip64_locator.size && tail.text().substr(at - zip64_locator.size).starts_with(zip64_locator.signature)) {
        const Bytes locator = tail.slice(at - zip64_locator.size, zip64_locator.size);
        const Bytes end = read_record(archive, from_end<uint64_t>(locator, 12), zip64_end_record);
        return {.offset = from_end<uint64_t>(end, 8), .size = from_end<uint64_t>(end, 16)};
    }
    const Bytes end = tail.slice(at, end_record.size);
    return {.offset = from_end<uint32_t>(end, 6), .size = from_end<uint32_t>(end, 10)};
}

/// A 32-bit field that is all ones has its value here.
void read_zip64_field(ZipEntry& entry, ByteReader field) {
    for (uint64_t* value : {&entry.size, &entry.packed_size, &entry.header_offset})
        if (*value == UINT32_MAX) *value = field.read<uint64_t>();
}

/// Info-ZIP's second name is out of date if a tool has since changed the first, whose checksum it holds.
void read_unicode_path_field(ZipEntry& entry, ByteSpan field) {
    constexpr size_t name_offset = 5;
    if (field.size() <= name_offset || field[0] != 1) return;
    if (load<uint32_t>(&field[1]) != libdeflate_crc32(0, entry.name.data(), entry.name.size())) return;
    entry.name = as_text(field.subspan(name_offset));
    entry.is_name_utf8 = true;
}

void read_extra_fields(ZipEntry& entry, ByteReader extra) {
    constexpr uint16_t zip64_tag = 1;
    constexpr uint16_t unicode_path_tag = 0x7075;
    while (extra.remaining() >= 2 * sizeof(uint16_t)) {
        const auto tag = extra.read<uint16_t>();
        const size_t size = extra.read<uint16_t>();
        const ByteSpan field = extra.take(std::min(size, extra.remaining()));
        if (tag == zip64_tag) read_zip64_field(entry, ByteReader(field));
        if (tag == unicode_path_tag) read_unicode_path_field(entry, field);
    }
}

ZipEntry read_entry(ByteReader& reader) {
    constexpr unsigned encrypted_flag = 1, utf8_flag = 0x800, unix_system = 3, link_type = 0xA;
    require_signature(reader, directory_record);
    ZipEntry entry;
    const bool from_unix = reader.read<uint16_t>() >> 8 == unix_system;
    reader.skip(sizeof(uint16_t)); // version needed
    const auto flags = reader.read<uint16_t>();
    entry.is_encrypted = (flags & encrypted_flag) != 0;
    entry.is_name_utf8 = (flags & utf8_flag) != 0;
    entry.method = reader.read<uint16_t>();
    reader.skip(sizeof(uint32_t)); // time and date
    entry.crc = reader.read<uint32_t>();
    entry.packed_size = reader.read<uint32_t>();
    entry.size = reader.read<uint32_t>();
    const auto name_size = reader.read<uint16_t>();
    const auto extra_size = reader.read<uint16_t>();
    const auto comment_size = reader.read<uint16_t>();
    reader.skip(2 * sizeof(uint16_t)); // disk, internal attributes
    entry.is_link = reader.read<uint32_t>() >> 28 == link_type && from_unix;
    entry.header_offset = reader.read<uint32_t>();
    entry.name = as_text(reader.take(name_size));
    read_extra_fields(entry, ByteReader(reader.take(extra_size)));
    reader.skip(comment_size);
    return entry;
}

} // namespace

std::vector<ZipEntry> read_zip_directory(const ByteSource& archive) {
    const Range range = find_directory(archive);
    const Bytes directory = archive.read(range.offset, range.size);
    ByteReader reader(directory, std::endian::little, range.offset);
    // The stated count is not used, since some writers let it wrap at 65,536.
    std::vector<ZipEntry> entries;
    while (reader.remaining() > 0) entries.push_back(read_entry(reader));
    return entries;
}

uint64_t zip_data_offset(const ByteSource& archive, const ZipEntry& entry) {
    const Bytes header = read_record(archive, entry.header_offset, entry_header);
    const auto name_size = from_end<uint16_t>(header, 4);
    const auto extra_size = from_end<uint16_t>(header, 2);
    return entry.header_offset + entry_header.size + name_size + extra_size;
}

} // namespace unprefab
