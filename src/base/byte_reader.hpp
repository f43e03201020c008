#pragma once

#include "base/bytes.hpp"

#include <bit>
#include <cstring>

namespace unprefab {

static_assert(std::endian::native == std::endian::little);

/// A little-endian value at any alignment. The caller has checked the bounds.
template <class T>
T load(const uint8_t* at) {
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
}

template <class T>
T load_big_endian(const uint8_t* at) {
    uint8_t reversed[sizeof(T)];
    for (size_t i = 0; i < sizeof(T); ++i) reversed[i] = at[sizeof(T) - 1 - i];
    return load<T>(reversed);
}

/// Reads values in order, and throws Error with the offset rather than pass the end.
class ByteReader {
public:
    /// `origin` is where `bytes` starts in its file, for messages.
    explicit ByteReader(ByteSpan bytes, std::endian order = std::endian::little, uint64_t origin = 0)
        : bytes_(bytes), order_(order), origin_(origin) {}

    size_t position() const { return position_; }
    uint64_t file_offset() const { return origin_ + position_; }
    size_t remaining() const { return bytes_.size() - position_; }
    std::endian order() const { return order_; }

    ByteSpan take(uint64_t size) {
        if (size > remaining()) fail_short(size);
        position_ += size;
        return bytes_.subspan(position_ - size, size);
    }

    template <class T>
    T read() {
        const uint8_t* at = take(sizeof(T)).data();
        return order_ == std::endian::little ? load<T>(at) : load_big_endian<T>(at);
    }

    void skip(uint64_t size) { take(size); }
    void seek(uint64_t position);

    /// Moves to the next multiple of `alignment`, or to the end if that comes first.
    void align(size_t alignment) {
        const size_t next = (position_ + alignment - 1) / alignment * alignment;
        position_ = next < bytes_.size() ? next : bytes_.size();
    }

    /// A 32-bit count of items that take at least `item_size` bytes each; refused if they cannot all follow.
    uint32_t read_count(size_t item_size) {
        const auto count = read<uint32_t>();
        if (uint64_t{count} * item_size > remaining()) fail_count(count);
        return count;
    }

    /// Text up to a zero byte, which is consumed.
    std::string_view read_terminated();

private:
    [[noreturn]] void fail_short(uint64_t size) const;
    [[noreturn]] void fail_count(uint32_t count) const;

    ByteSpan bytes_;
    std::endian order_;
    uint64_t origin_;
    size_t position_ = 0;
};

} // namespace unprefab
