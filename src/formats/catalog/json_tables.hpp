#pragma once

#include "base/byte_reader.hpp"

#include <map>

/// A JSON catalog is tens of megabytes in a few huge members, and one key needs a few bytes of each. These find those
/// bytes without parsing or decoding the rest. All throw Error.
namespace unprefab::catalogs {

/// A member of the catalog's object.
struct JsonMember {
    /// The value, still as JSON.
    std::string_view json;
    /// The items of an array, each still as JSON.
    std::vector<std::string_view> items;
};

std::map<std::string_view, JsonMember> split_members(std::string_view json);

/// The text that a JSON string spells.
std::string unquote(std::string_view json);

/// The bytes that a string of base64 spells, read at any offset.
class Base64Table {
public:
    /// `json` must outlive the table.
    Base64Table(std::string_view name, std::string_view json);

    size_t size() const { return size_; }
    std::vector<uint8_t> read(uint64_t offset, uint64_t size) const;
    uint8_t byte_at(uint64_t offset) const;

    template <class T>
    T at(uint64_t offset) const {
        return load<T>(read(offset, sizeof(T)).data());
    }

private:
    void require(uint64_t offset, uint64_t size) const;
    uint32_t group(size_t index) const;

    std::string_view name_;
    Bytes digits_;
    size_t size_ = 0;
};

} // namespace unprefab::catalogs
