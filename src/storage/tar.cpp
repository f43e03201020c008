#include "storage/tar.hpp"

#include "base/byte_reader.hpp"
#include "base/text.hpp"
#include "storage/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <utility>

namespace unprefab {
namespace {

struct Field {
    size_t offset;
    size_t size;

    ByteSpan bytes(ByteSpan header) const { return header.subspan(offset, size); }
    std::string_view text(ByteSpan header) const {
        const std::string_view padded = as_text(bytes(header));
        return padded.substr(0, padded.find('\0'));
    }
};

constexpr Field name_field{0, 100};
constexpr Field size_field{124, 12};
constexpr Field checksum_field{148, 8};
constexpr size_t type_offset = 156;
constexpr Field magic_field{257, 6};
constexpr Field prefix_field{345, 155};
constexpr uint64_t longest_extended_header = 1 << 20;

std::optional<uint64_t> number_in(ByteSpan header, Field field) {
    constexpr uint8_t binary_marker = 0x80; // for sizes from 8 GiB
    if (header[field.offset] == binary_marker)
        return load_big_endian<uint64_t>(field.bytes(header).last(sizeof(uint64_t)).data());
    const std::string_view digits = trim(field.text(header));
    uint64_t number = 0;
    const char* end = std::to_address(digits.end());
    if (std::from_chars(std::to_address(digits.begin()), end, number, 8).ptr != end) return std::nullopt;
    return number;
}

std::string name_in(ByteSpan header) {
    // GNU's form, whose magic ends in a space, keeps other things in the prefix's place.
    const std::string_view prefix = magic_field.text(header) == "ustar" ? prefix_field.text(header) : "";
    return std::string(prefix).append(prefix.empty() ? "" : "/").append(name_field.text(header));
}

/// What an extension member says about the member after it.
struct Overrides {
    std::optional<std::string> name;
    std::optional<uint64_t> size;

    /// Each record is "LENGTH key=value\n".
    void read_pax(std::string_view records) {
        while (!records.empty()) {
            const size_t space = records.find(' ');
            const auto length = static_cast<uint64_t>(parse_integer(records.substr(0, space)).value_or(0));
            if (space == std::string_view::npos || length < space + 2 || length > records.size()) return;
            const std::string_view record = records.substr(space + 1, length - space - 2);
            const std::string_view value = record.substr(record.find('=') + 1);
            if (record.starts_with("path=")) name = value;
            if (record.starts_with("size=")) size = parse_integer(value);
            records.remove_prefix(length);
        }
    }
};

TarMember::Kind kind_of(char type, std::string_view name) {
    if (type == '5' || name.ends_with('/')) return TarMember::Kind::folder;
    return type == '0' || type == '\0' || type == '7' ? TarMember::Kind::file : TarMember::Kind::link_or_device;
}

} // namespace

bool starts_with_tar_header(ByteSpan bytes) {
    if (bytes.size() < tar_block) return false;
    const auto sum = [](ByteSpan part) { return std::accumulate(part.begin(), part.end(), uint64_t{0}); };
    // The checksum's own place counts as spaces.
    const uint64_t checksum =
        sum(bytes.first(tar_block)) - sum(checksum_field.bytes(bytes)) + checksum_field.size * ' ';
    return number_in(bytes, checksum_field) == checksum && number_in(bytes, size_field);
}

TarContents read_tar(const Source& archive) {
    TarContents result;
    Overrides overrides;
    uint64_t at = 0;
    const auto note = [&](std::string_view fault) {
        if (result.fault.empty()) result.fault = fmt::format("offset {} of the tar archive: {}", at, fault);
    };
    for (; at + tar_block <= archive->size(); at += tar_block) {
        const Bytes header = archive->read(at, tar_block);
        result.marks_end = header.text().find_first_not_of('\0') == std::string_view::npos;
        if (result.marks_end) continue;
        if (!starts_with_tar_header(header)) {
            note("a member's header is damaged");
            overrides = {};
            continue;
        }
        const char type = header.text()[type_offset];
        const bool is_extension = std::string_view("LKxg").find(type) != std::string_view::npos;
        const Overrides given = is_extension ? Overrides{} : std::exchange(overrides, {});
        TarMember member{given.name.value_or(name_in(header))};
        member.kind = kind_of(type, member.name);
        const uint64_t size = type == '5' ? 0 : given.size.value_or(*number_in(header, size_field));
        if (size > archive->size() - at - tar_block) {
            if (!is_extension) result.members.push_back(std::move(member));
            break;
        }
        member.content = slice_of(archive, at + tar_block, size);
        if (is_extension) {
            const Bytes content = member.content->read_head(longest_extended_header);
            if (type == 'L') overrides.name = content.text().substr(0, content.text().find('\0'));
            if (type == 'x') overrides.read_pax(content.text());
        } else {
            result.members.push_back(std::move(member));
        }
        at += (size + tar_block - 1) / tar_block * tar_block;
    }
    if (!result.marks_end && at != archive->size()) note("it is cut short");
    return result;
}

} // namespace unprefab
