#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace unprefab {

using ByteSpan = std::span<const uint8_t>;

inline std::string_view as_text(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ByteSpan as_bytes(std::string_view text) {
    return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

/// A read-only range together with a share in what owns it: a mapping, a cached block or a buffer.
class Bytes {
public:
    Bytes() = default;
    Bytes(ByteSpan span, std::shared_ptr<const void> owner) : span_(span), owner_(std::move(owner)) {}
    explicit Bytes(std::vector<uint8_t> buffer);
    explicit Bytes(std::string buffer);

    ByteSpan span() const { return span_; }
    operator ByteSpan() const { return span_; }
    std::string_view text() const { return as_text(span_); }
    const uint8_t* data() const { return span_.data(); }
    size_t size() const { return span_.size(); }
    bool empty() const { return span_.empty(); }
    const std::shared_ptr<const void>& owner() const { return owner_; }

    /// Throws Error when the range does not lie inside.
    Bytes slice(uint64_t offset, uint64_t size) const;

private:
    ByteSpan span_;
    std::shared_ptr<const void> owner_;
};

/// Uninitialised memory to fill and then share, for large results that zeroing would only slow down.
class Buffer {
public:
    explicit Buffer(size_t size) : data_(new uint8_t[size]), size_(size) {}

    uint8_t* data() { return data_.get(); }
    size_t size() const { return size_; }
    std::span<uint8_t> span() { return {data_.get(), size_}; }
    Bytes share() const { return {{data_.get(), size_}, data_}; }

private:
    std::shared_ptr<uint8_t[]> data_;
    size_t size_;
};

/// Bytes that are read on demand, from any thread.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    virtual uint64_t size() const = 0;

    /// Throws Error when the range does not lie inside, or cannot be unpacked.
    virtual Bytes read(uint64_t offset, uint64_t size) const = 0;

    /// Of a file on disk: a number that changes when the file does. 0 for any other source.
    virtual uint64_t stamp() const { return 0; }

    Bytes read_all() const { return read(0, size()); }

    /// The first bytes, or all if there are fewer.
    Bytes read_head(uint64_t most) const { return read(0, most < size() ? most : size()); }
};

using Source = std::shared_ptr<const ByteSource>;

Source source_of(Bytes bytes);

/// Throws Error unless `size` bytes from `offset` lie within `available`.
void require_range(uint64_t offset, uint64_t size, uint64_t available);

} // namespace unprefab
