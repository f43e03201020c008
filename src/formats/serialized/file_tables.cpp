#include "formats/serialized/file_tables.hpp"

#include "base/error.hpp"
#include "formats/serialized/serialized_file.hpp"
#include "formats/serialized/type_tree.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace unprefab {
namespace {

/// The first format that has each of these.
namespace since {
constexpr uint32_t external_prefix = 6;
constexpr uint32_t version_text = 7;
constexpr uint32_t platform = 8;
constexpr uint32_t leading_tables = 9;
constexpr uint32_t script_table = 11;
constexpr uint32_t type_hashes = 13;
constexpr uint32_t long_ids = 14;
constexpr uint32_t stripped_flag = 15;
constexpr uint32_t type_indices = 16;
constexpr uint32_t script_in_type = 17;
constexpr uint32_t referenced_types = 20;
constexpr uint32_t type_dependencies = 21;
constexpr uint32_t large_files = 22;
} // namespace since

constexpr uint32_t oldest_format = 5;
constexpr uint32_t newest_format = 23;
constexpr size_t short_header_size = 20;
constexpr size_t long_header_size = 48;
constexpr size_t hash_size = 16;

struct Header {
    uint32_t format = 0;
    uint32_t tables_size = 0;
    uint64_t file_size = 0;
    uint64_t data_offset = 0;
    uint32_t order_word = 0; ///< 0, or 1 in the top byte for big-endian
    size_t size = short_header_size;
};

Header read_header(ByteSpan head) {
    ByteReader reader(head, std::endian::big);
    Header header;
    header.tables_size = reader.read<uint32_t>();
    header.file_size = reader.read<uint32_t>();
    header.format = reader.read<uint32_t>();
    header.data_offset = reader.read<uint32_t>();
    header.order_word = reader.read<uint32_t>();
    if (header.format >= since::large_files && reader.remaining() >= long_header_size - short_header_size) {
        header.tables_size = reader.read<uint32_t>();
        header.file_size = reader.read<uint64_t>();
        header.data_offset = reader.read<uint64_t>();
        header.size = long_header_size;
    }
    return header;
}

class TableReader {
public:
    TableReader(ByteSpan bytes, uint64_t offset, const Header& header, Layouts& layouts, FileTables& tables)
        : reader_(bytes, tables.order, offset), format_(header.format), data_offset_(header.data_offset),
          layouts_(layouts), tables_(tables) {}

    void read() {
        if (format_ >= since::version_text) tables_.version_text = reader_.read_terminated();
        // Some builds add a line with the revision.
        tables_.version_text.resize(std::min(tables_.version_text.size(), tables_.version_text.find('\n')));
        if (format_ >= since::platform) tables_.platform = reader_.read<int32_t>();
        if (format_ >= since::type_hashes) tables_.has_trees = reader_.read<uint8_t>() != 0;
        read_types();
        long_ids_ = format_ >= since::long_ids || (format_ >= since::version_text && reader_.read<int32_t>() != 0);
        read_objects();
        if (format_ >= since::script_table) skip_scripts();
        read_externals();
        if (format_ >= since::referenced_types) read_referenced_types();
    }

private:
    /// Returns the type's number, which for a script was negative before format 16.
    int32_t read_type(FileTables::Type& type, bool referenced) {
        const auto number = reader_.read<int32_t>();
        type.key.class_id = number < 0 ? ClassId::mono_behaviour : ClassId{number};
        if (format_ >= since::type_indices) type.stripped = reader_.read<uint8_t>() != 0;
        const int script = format_ >= since::script_in_type ? reader_.read<int16_t>() : -1;
        if (format_ >= since::type_hashes) {
            const bool names_script =
                format_ >= since::type_indices ? ClassId{number} == ClassId::mono_behaviour || script >= 0 : number < 0;
            if (names_script) reader_.skip(hash_size);
            std::ranges::copy(reader_.take(hash_size), type.key.hash.begin());
        }
        if (!tables_.has_trees) return number;
        if (const ByteSpan tree = take_type_tree(reader_, format_); !tree.empty())
            type.tree = &layouts_.share(tree, format_, tables_.order == std::endian::big, referenced);
        return number;
    }

    void read_types() {
        tables_.types.resize(reader_.read_count(hash_size));
        for (uint32_t index = 0; FileTables::Type& type : tables_.types) {
            const int32_t number = read_type(type, false);
            if (format_ < since::type_indices) type_by_number_.emplace(number, index++);
            if (tables_.has_trees && format_ >= since::type_dependencies)
                reader_.skip(reader_.read_count(4) * uint64_t{4});
        }
    }

    void read_referenced_types() {
        for (uint32_t left = reader_.read_count(hash_size); left > 0; --left) {
            FileTables::Type type;
            read_type(type, true);
            if (!tables_.has_trees || format_ < since::type_dependencies) continue;
            tables_.referenced_types.push_back({std::string(reader_.read_terminated()),
                                                std::string(reader_.read_terminated()),
                                                std::string(reader_.read_terminated()), type.tree});
        }
    }

    int64_t read_id() {
        if (format_ >= since::long_ids) reader_.align(4);
        return long_ids_ ? reader_.read<int64_t>() : reader_.read<int32_t>();
    }

    void read_objects() {
        constexpr size_t least_row_size = 20;
        const uint32_t count = reader_.read_count(least_row_size);
        tables_.objects.resize(count);
        tables_.locations.resize(count);
        for (size_t i = 0; i < count; ++i) {
            ObjectInfo& object = tables_.objects[i];
            FileTables::Location& location = tables_.locations[i];
            object.id = read_id();
            location.offset =
                data_offset_ + (format_ >= since::large_files ? reader_.read<uint64_t>() : reader_.read<uint32_t>());
            object.size = reader_.read<uint32_t>();
            location.type = reader_.read<uint32_t>();
            if (format_ < since::type_indices) {
                object.class_id = ClassId{reader_.read<uint16_t>()};
                location.type = type_of_number(static_cast<int32_t>(location.type), object.class_id);
            } else if (location.type < tables_.types.size()) {
                object.class_id = tables_.types[location.type].key.class_id;
                object.stripped = tables_.types[location.type].stripped;
            }
            if (format_ < since::script_in_type) reader_.skip(sizeof(int16_t)); // the script's index
            if (format_ >= since::stripped_flag && format_ < since::script_in_type)
                object.stripped = reader_.read<uint8_t>() != 0;
        }
    }

    /// An old file without trees lists no types at all.
    uint32_t type_of_number(int32_t number, ClassId class_id) {
        const auto [found, added] = type_by_number_.emplace(number, tables_.types.size());
        if (added) tables_.types.push_back({.key = {class_id}});
        return found->second;
    }

    void skip_scripts() {
        for (uint32_t left = reader_.read_count(8); left > 0; --left) {
            reader_.skip(sizeof(int32_t));
            read_id();
        }
    }

    void read_externals() {
        constexpr size_t least_row_size = 21;
        tables_.externals.resize(reader_.read_count(least_row_size));
        for (External& external : tables_.externals) {
            if (format_ >= since::external_prefix) reader_.read_terminated();
            std::array<uint32_t, 4> words{};
            for (uint32_t& word : words) word = reader_.read<uint32_t>();
            external.guid = Guid::of_binary(std::bit_cast<std::array<uint8_t, 16>>(words));
            reader_.skip(sizeof(int32_t)); // the kind of asset
            external.path = reader_.read_terminated();
        }
    }

    ByteReader reader_;
    uint32_t format_;
    uint64_t data_offset_;
    bool long_ids_ = false;
    std::map<int32_t, uint32_t> type_by_number_;
    Layouts& layouts_;
    FileTables& tables_;
};

} // namespace

bool is_serialized_file(ByteSpan head, uint64_t file_size) {

    constexpr uint32_t newest_plausible = 99;
    if (head.size() < short_header_size) return false;
    const Header header = read_header(head);
    if (header.format < oldest_format || header.format > newest_plausible) return false;
    if (header.format < since::leading_tables) return header.file_size == file_size && header.tables_size < file_size;
    if ((header.order_word & ~0x0100'0000U) != 0) return false;
    // The tables begin with Unity's version, which vouches for a file whose sizes are damaged.
    const std::string_view text = as_text(head.subspan(header.size));
    const size_t digits = text.find_first_not_of("0123456789");
    if (digits > 0 && digits < text.size() && text[digits] == '.') return true;
    return header.tables_size > 0 && header.tables_size <= header.data_offset && header.data_offset <= header.file_size;
}

FileTables read_file_tables(const ByteSource& source, Layouts& layouts) {
    const Header header = read_header(source.read_head(long_header_size));
    if (header.format < oldest_format || header.format > newest_format)
        fail(Code::unsupported,
             "offset 8: this is a SerializedFile of version {}, {}; only versions {} to {} can be read", header.format,
             header.format < oldest_format ? "from an earlier Unity" : "from a later Unity", oldest_format,
             newest_format);
    if ((header.format < since::leading_tables ? 0 : header.size) + uint64_t{header.tables_size} > source.size())
        fail(Code::damaged, "offset {}: the file ends inside its tables of {} bytes; it is cut short or damaged",
             source.size(), header.tables_size);
    FileTables tables{.format = header.format,
                      .order = header.order_word ? std::endian::big : std::endian::little,
                      .declared_size = header.file_size};
    uint64_t offset = header.size;
    uint64_t size = header.tables_size;
    if (header.format < since::leading_tables) {
        // The tables end the file, and their first byte gives the byte order.
        if (size == 0) fail(Code::damaged, "offset 0: the file has no tables");
        offset = source.size() - size;
        tables.order = source.read(offset++, 1).text()[0] != 0 ? std::endian::big : std::endian::little;
        --size;
    }
    const Bytes bytes = source.read(offset, size);
    TableReader(bytes, offset, header, layouts, tables).read();
    return tables;
}

std::pair<UnityVersion, UnityVersion> versions_of_format(uint32_t format) {
    constexpr int last = 99;
    constexpr std::pair<UnityVersion, UnityVersion> spans[] = {
        {{1, 2}, {2, 0, last}}, // 5
        {{2, 1}, {2, 6, last}}, // 6
        {{3, 0}, {3, 0}},       // 7
        {{3, 0}, {3, 4, last}}, // 8
        {{3, 5}, {4, 7, last}}, // 9
        {{5, 0}, {5, 0}},       // 10 to 14 are from the previews of Unity 5 and 5.0.0
        {{5, 0}, {5, 0}},
        {{5, 0}, {5, 0}},
        {{5, 0}, {5, 0}},
        {{5, 0}, {5, 0}},
        {{5, 0, 1}, {5, 4, last}},       // 15
        {{5, 5}, {5, 5}},                // 16
        {{5, 5}, {2018, 4, last}},       // 17
        {{2019, 1}, {2019, 1}},          // 18
        {{2019, 1}, {2019, 1, last}},    // 19
        {{2019, 2}, {2019, 2, last}},    // 20
        {{2019, 3}, {2019, 4, last}},    // 21
        {{2020, 1}, {6000, 4, last}},    // 22
        {{6000, 5}, {6000, last, last}}, // 23
    };
    static_assert(std::size(spans) == newest_format - oldest_format + 1);
    return spans[format - oldest_format];
}

} // namespace unprefab
