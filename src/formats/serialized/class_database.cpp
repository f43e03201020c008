#include "base/error.hpp"
#include "base/limits.hpp"
#include "formats/serialized/layout_table.hpp"
#include "formats/serialized/type_tree.hpp"
#include "storage/decoder.hpp"

#include <brotli/decode.h>
#include <lz4.h>

#include <algorithm>

namespace unprefab {
namespace {

constexpr std::string_view signature = "TPK*";

enum class Compression : uint8_t { none, lz4, lzma, brotli };

bool unpack_lzma(ByteSpan packed, std::span<uint8_t> plain) {
    if (packed.size() < lzma_properties_size) return false;
    const Source stream = source_of({packed.subspan(lzma_properties_size), nullptr});
    return lzma_decoder(packed.first(lzma_properties_size), stream, plain.size())->decode(plain) == plain.size();
}

bool unpack(Compression compression, ByteSpan packed, std::span<uint8_t> plain) {
    size_t size = plain.size();
    switch (compression) {
    case Compression::lz4:
        return LZ4_decompress_safe(reinterpret_cast<const char*>(packed.data()), reinterpret_cast<char*>(plain.data()),
                                   static_cast<int>(packed.size()), static_cast<int>(size)) == static_cast<int>(size);
    case Compression::lzma: return unpack_lzma(packed, plain);
    case Compression::brotli:
        return BrotliDecoderDecompress(packed.size(), packed.data(), &size, plain.data()) ==
                   BROTLI_DECODER_RESULT_SUCCESS &&
               size == plain.size();
    default: return false;
    }
}

/// Nodes are shared between trees, so each lists its children.
struct Database {
    struct Node {
        uint16_t type = 0;
        uint16_t name = 0;
        TreeNode properties;
        ByteSpan children; ///< 16-bit indices
    };

    Bytes bytes;
    std::vector<Node> nodes;
    std::vector<std::string_view> names;

    void append_tree(size_t index, int depth, std::vector<TreeNode>& tree) const {
        if (depth > limits::nesting || tree.size() > most_layout_fields)
            fail(Code::limit_exceeded, "a tree of the class database passes the limit of {} levels or {} fields",
                 limits::nesting, most_layout_fields);
        if (index >= nodes.size() || std::max(nodes[index].type, nodes[index].name) >= names.size())
            fail(Code::damaged, "the class database lacks node {} or its name", index);
        const Node& node = nodes[index];
        TreeNode& line = tree.emplace_back(node.properties);
        line.type = names[node.type];
        line.name = names[node.name];
        line.depth = depth;
        for (size_t i = 0; i < node.children.size(); i += 2)
            append_tree(load<uint16_t>(&node.children[i]), depth + 1, tree);
    }
};

UnityVersion read_version(ByteReader& reader) {
    reader.skip(2); // the letter and number after the patch
    const int patch = reader.read<uint16_t>();
    const int minor = reader.read<uint16_t>();
    return {reader.read<uint16_t>(), minor, patch};
}

/// The root node of the class's tree in builds, if it has one.
std::optional<uint16_t> read_class(ByteReader& reader) {
    constexpr uint8_t has_editor_tree = 0x40;
    constexpr uint8_t has_build_tree = 0x80;
    if (reader.read<uint8_t>() == 0) return std::nullopt;
    reader.skip(4); // its name and its base's
    const auto flags = reader.read<uint8_t>();
    if (flags & has_editor_tree) reader.skip(2);
    return flags & has_build_tree ? std::optional(reader.read<uint16_t>()) : std::nullopt;
}

/// Each entry of a class holds until the next.
void read_classes(ByteReader& reader, UnityVersion last, const std::shared_ptr<const Database>& database,
                  LayoutTable& table) {
    constexpr int last_patch = 999;
    for (uint32_t classes = reader.read_count(8); classes > 0; --classes) {
        const ClassId class_id{reader.read<int32_t>()};
        bool open = false;
        for (uint32_t entries = reader.read_count(9); entries > 0; --entries) {
            const UnityVersion version = read_version(reader);
            if (open)
                table.rows.back().newest =
                    version.patch > 0   ? UnityVersion{version.major, version.minor, version.patch - 1}
                    : version.minor > 0 ? UnityVersion{version.major, version.minor - 1, last_patch}
                                        : UnityVersion{version.major - 1, 4, last_patch};
            const std::optional<uint16_t> root = read_class(reader);
            open = root.has_value();
            if (!root) continue;
            table.rows.push_back({{class_id}, version, last, &table.layouts.emplace_back([=] {
                                      std::vector<TreeNode> tree;
                                      database->append_tree(*root, 0, tree);
                                      return field_of(tree);
                                  })});
        }
    }
}

void skip_common_names(ByteReader& reader, int format) {
    for (uint32_t versions = reader.read_count(9); versions > 0; --versions) {
        read_version(reader);
        reader.skip(format == 1 ? 1 : reader.read_count(4) * uint64_t{4});
    }
    if (format == 1) reader.skip(reader.read_count(2) * uint64_t{2});
}

void read_nodes(ByteReader& reader, Database& database) {
    database.nodes.resize(reader.read_count(17));
    for (Database::Node& node : database.nodes) {
        node.type = reader.read<uint16_t>();
        node.name = reader.read<uint16_t>();
        node.properties.byte_size = reader.read<int32_t>();
        reader.skip(2); // the type's version
        node.properties.is_array = reader.read<uint8_t>() & 1;
        node.properties.meta_flags = reader.read<uint32_t>();
        node.children = reader.take(reader.read<uint16_t>() * uint64_t{2});
    }
    database.names.resize(reader.read_count(1));
    for (std::string_view& name : database.names) {
        // The length has seven bits a byte, and no name needs a third.
        size_t length = reader.read<uint8_t>();
        if (length & 0x80) length = (length & 0x7f) | size_t{reader.read<uint8_t>()} << 7;
        name = as_text(reader.take(length));
    }
}

} // namespace

bool is_class_database(ByteSpan bytes) {
    return as_text(bytes).starts_with(signature);
}

LayoutTable read_class_database(const Bytes& tpk) {
    constexpr uint64_t greatest_ratio = 100; // real ones unpack to about eight times their size
    ByteReader header(tpk);
    header.skip(signature.size());
    const int format = header.read<uint8_t>();
    const Compression compression{header.read<uint8_t>()};
    if (format != 1 && format != 2)
        fail(Code::unsupported, "offset 4: this .tpk is of version {}; only 1 and 2 can be read", format);
    if (header.read<uint8_t>() != 0)
        fail(Code::unsupported, "offset 6: this .tpk holds something other than type trees");
    header.skip(5);
    const auto packed_size = header.read<uint32_t>();
    const auto plain_size = header.read<uint32_t>();
    const auto database = std::make_shared<Database>(Database{{header.take(packed_size), tpk.owner()}});
    if (compression != Compression::none) {
        if (plain_size > greatest_ratio * packed_size)
            fail(Code::damaged, "offset 16: {} bytes cannot unpack to {}", packed_size, plain_size);
        Buffer plain(plain_size);
        if (!unpack(compression, database->bytes, plain.span()))
            fail(Code::damaged, "offset 20: the .tpk cannot be unpacked");
        database->bytes = plain.share();
    }

    ByteReader reader(database->bytes);
    reader.skip(8); // when it was made
    UnityVersion last;
    for (uint32_t versions = reader.read_count(8); versions > 0; --versions)
        last = std::max(last, read_version(reader));
    LayoutTable table;
    read_classes(reader, last, database, table);
    skip_common_names(reader, format);
    read_nodes(reader, *database);
    return table;
}

} // namespace unprefab
