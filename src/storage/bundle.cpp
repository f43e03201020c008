#include "storage/bundle.hpp"

#include "base/byte_reader.hpp"
#include "base/unity_version.hpp"
#include "storage/file_list.hpp"
#include "storage/sources.hpp"
#include "storage/storage_state.hpp"
#include "storage/unpack.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr uint32_t first_block_format = 6;
constexpr uint32_t first_aligned_format = 7;
constexpr uint32_t newest_format = 8;

// Flags of the header; the first is also a block's.
constexpr uint32_t compression_mask = 0x3F;
constexpr uint32_t table_at_end = 0x80;
constexpr uint32_t padded_or_encrypted = 0x200;
constexpr uint32_t encrypted_since_padding = 0x400 | 0x1000;
constexpr uint32_t encrypted_block = 0x100;

/// An encrypted bundle has its key check between header and table.
constexpr uint64_t key_check_size = 70;
constexpr uint64_t alignment = 16;
constexpr uint64_t longest_signature = 16;
/// Holds any real header: that of UnityWeb has eight bytes for each scene.
constexpr uint64_t longest_header = 8 << 10;
constexpr uint64_t longest_table = 64 << 20;

struct Node {
    std::string name;
    uint64_t offset = 0;
    uint64_t size = 0;
};

struct Header {
    std::string_view signature;
    uint32_t format = 0;
    UnityVersion version;
    // From format 6 on:
    uint64_t file_size = 0;
    Block table;
    uint32_t flags = 0;
    uint64_t end = 0;
};

struct Layout {
    std::vector<Block> blocks;
    std::vector<Node> nodes;
    bool is_encrypted = false;
    uint64_t unread_tail = 0;
};

uint64_t aligned(uint64_t offset) {
    return (offset + alignment - 1) / alignment * alignment;
}

Compression compression_of(uint32_t flags) {
    constexpr Compression methods[] = {Compression::none, Compression::lzma, Compression::lz4, Compression::lz4};
    const uint32_t method = flags & compression_mask;
    if (method >= std::size(methods))
        fail(Code::unsupported, "compression method {} is not one of Unity's; its game may use its own", method);
    return methods[method];
}

void require_whole(uint64_t declared, const ByteSource& file) {
    if (declared > file.size())
        fail(Code::damaged, "offset {}: the bundle is cut short: its header says {} bytes; download it again",
             file.size(), declared);
}

[[noreturn]] void fail_encrypted() {
    fail(Code::encrypted, "the bundle is encrypted, and unprefab does not decrypt; ask its maker for a plain one");
}

/// Whether flag 0x200 had its newer meaning in a version.
bool flag_means_padding(UnityVersion version) {
    constexpr UnityVersion firsts[] = {{2020, 3, 34}, {2021, 3, 2}, {2022, 1, 1}};
    for (const UnityVersion first : firsts) {
        if (version.major == first.major) return version >= first;
    }
    return version > firsts[2];
}

uint64_t start_after(const Header& header, uint64_t end, const ByteSource& file) {
    if (header.format >= first_aligned_format) return aligned(end);
    // Some late releases of 2019 align without saying so.
    if (header.version.major != 2019 || header.version < UnityVersion{2019, 4, 15}) return end;
    const Bytes padding = file.read(end, aligned(end) - end);
    return padding.text().find_first_not_of('\0') == std::string_view::npos ? aligned(end) : end;
}

Layout read_layout(const Header& header, const Source& file, bool has_key_check, bool is_padded) {
    uint64_t next = start_after(header, header.end + (has_key_check ? key_check_size : 0), *file);
    Block table = header.table;
    table.packed_offset =
        header.flags & table_at_end ? header.file_size - std::min(table.packed_size, header.file_size) : next;
    if (!(header.flags & table_at_end)) next += table.packed_size;
    if (is_padded) next = aligned(next);
    require_plausible(table, file->size());
    if (table.size > longest_table)
        fail(Code::damaged, "offset {}: the block table declares {} bytes", table.packed_offset, table.size);

    const Bytes content = unpack_block(file, table);
    ByteReader reader(content, std::endian::big, table.packed_offset);
    constexpr size_t hash_size = 16, block_record = 10, least_node_record = 21;
    reader.skip(hash_size);
    Layout layout{std::vector<Block>(reader.read_count(block_record))};
    for (Block& block : layout.blocks) {
        block.size = reader.read<uint32_t>();
        block.packed_size = reader.read<uint32_t>();
        const auto flags = reader.read<uint16_t>();
        block.compression = compression_of(flags);
        block.is_encrypted = (flags & encrypted_block) != 0;
        block.packed_offset = next;
        require_plausible(block, file->size());
        next += block.packed_size;
        layout.is_encrypted |= block.is_encrypted;
    }
    // With no blocks, the padding before them may be absent.
    layout.unread_tail = file->size() - std::clamp(next, header.file_size, file->size());
    layout.nodes.resize(reader.read_count(least_node_record));
    for (Node& node : layout.nodes) {
        node.offset = reader.read<uint64_t>();
        node.size = reader.read<uint64_t>();
        reader.skip(sizeof(uint32_t)); // flags
        node.name = reader.read_terminated();
    }
    return layout;
}

/// Without a version, flag 0x200 means whichever of its two meanings leads to a table that agrees with it.
bool stripped_is_encrypted(const Header& header, const Source& file) {
    for (const bool encrypted : {false, true}) {
        try {
            if (read_layout(header, file, encrypted, !encrypted).is_encrypted == encrypted) return encrypted;
        } catch (const Error&) {
            continue; // not this meaning; if it is neither, reading the table again says why
        }
    }
    return false;
}

Layout read_block_format(Header header, ByteReader& reader, const Source& file, bool can_decrypt) {
    header.file_size = reader.read<uint64_t>();
    require_whole(header.file_size, *file);
    header.table.packed_size = reader.read<uint32_t>();
    header.table.size = reader.read<uint32_t>();
    header.flags = reader.read<uint32_t>();
    header.table.compression = compression_of(header.flags);
    if (header.signature != "UnityFS") reader.skip(1);
    header.end = reader.position();

    bool is_encrypted = (header.flags & encrypted_since_padding) != 0;
    bool is_padded = (header.flags & padded_or_encrypted) != 0;
    if (is_padded && !is_encrypted) {
        is_encrypted = header.version ? !flag_means_padding(header.version) : stripped_is_encrypted(header, file);
        is_padded = !is_encrypted;
    }
    if (is_encrypted && !can_decrypt) fail_encrypted();
    Layout layout = read_layout(header, file, is_encrypted, is_padded);
    if (layout.is_encrypted && !can_decrypt) fail_encrypted();
    if (is_encrypted && !layout.is_encrypted) {
        for (Block& block : layout.blocks) block.is_encrypted = true;
    }
    return layout;
}

/// UnityWeb and UnityRaw before format 6 are one block, which starts with the list of files.
Block read_stream_format(const Header& header, ByteReader& reader, const ByteSource& file) {
    constexpr uint32_t first_hashed_format = 4;
    constexpr size_t hash_and_crc = 20, level_record = 8;
    if (header.format >= first_hashed_format) reader.skip(hash_and_crc);
    reader.skip(sizeof(uint32_t)); // bytes to download before playing
    Block block{.packed_offset = reader.read<uint32_t>()};
    reader.skip(sizeof(uint32_t)); // levels to download before playing
    // Each level's sizes include those before it.
    for (uint32_t levels = reader.read_count(level_record); levels > 0; --levels) {
        block.packed_size = reader.read<uint32_t>();
        block.size = reader.read<uint32_t>();
    }
    if (header.signature == "UnityWeb") block.compression = Compression::lzma_with_size;
    require_whole(block.packed_offset + block.packed_size, file);
    require_plausible(block, file.size());
    return block;
}

std::vector<Node> read_leading_nodes(const ByteSource& content) {
    constexpr uint64_t least_record = 9, longest_record = 1024;
    const uint64_t count = load_big_endian<uint32_t>(content.read(0, sizeof(uint32_t)).data());
    const Bytes table = content.read_head(std::min(sizeof(uint32_t) + count * longest_record, longest_table));
    ByteReader reader(table, std::endian::big);
    std::vector<Node> nodes(reader.read_count(least_record));
    for (Node& node : nodes) {
        node.name = reader.read_terminated();
        node.offset = reader.read<uint32_t>();
        node.size = reader.read<uint32_t>();
    }
    return nodes;
}

} // namespace

bool starts_like_bundle(ByteSpan head) {
    const std::string_view signature = as_text(head).substr(0, as_text(head).find('\0'));
    return signature == "UnityFS" || signature == "UnityWeb" || signature == "UnityRaw" || signature == "UnityArchive";
}

void read_bundle(StorageState& state, Volume& volume, const BlockDecryptor& decrypt) {
    const bool is_plain = starts_like_bundle(volume.container->read_head(longest_signature));
    const Source file = is_plain ? volume.container : unpack_download(state, volume.name, volume.container);
    const Bytes head = file->read_head(longest_header);
    if (!starts_like_bundle(head)) fail(Code::unrecognised, "offset 0: this is not an AssetBundle");
    ByteReader reader(head, std::endian::big);
    Header header{reader.read_terminated(), reader.read<uint32_t>()};
    const bool has_blocks = header.format >= first_block_format;
    if (header.signature == "UnityArchive" || header.format > newest_format ||
        (header.signature == "UnityFS" && !has_blocks))
        fail(Code::unsupported, "{} format {} is not known to this version", header.signature, header.format);
    reader.read_terminated(); // the oldest player that can load it, such as "5.x.x"
    volume.unity_version = reader.read_terminated();
    header.version = UnityVersion::parse(volume.unity_version);

    Layout layout = has_blocks ? read_block_format(header, reader, file, decrypt != nullptr)
                               : Layout{{read_stream_format(header, reader, *file)}};
    // The WebGL builds of Unity 5.5 and older append Unity's own files, which only their script lists.
    if (layout.unread_tail > 0)
        state.report.inform(Code::not_converted, {volume.name},
                            fmt::format("{} bytes that follow the bundle are not read", layout.unread_tail));
    const bool decrypts = std::ranges::any_of(layout.blocks, &Block::is_encrypted);
    const Source content = blocks_source(state, volume.name, file, layout.blocks, decrypts ? decrypt : nullptr);
    if (!has_blocks) layout.nodes = read_leading_nodes(*content);
    for (const Node& node : layout.nodes) {
        state.report.attempt(Level::error, {volume.name, node.name}, [&] {
            std::string path = contained_path(node.name, volume.name, state.report);
            if (path.empty()) fail(Code::damaged, "a file in the bundle has no name");
            volume.files.push_back({std::move(path), slice_of(content, node.offset, node.size)});
        });
    }
    sort_files(volume, state.report);
}

} // namespace unprefab
