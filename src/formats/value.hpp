#pragma once

#include "base/bytes.hpp"

#include <array>
#include <atomic>
#include <iterator>
#include <utility>

namespace unprefab {

/// How a binary file stores a number.
enum class Scalar : uint8_t { boolean, i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };

size_t size_of(Scalar scalar);

/// The key of a field whose use is being audited; see tests/audit/.
struct WatchedKey {
    /// First, so that a Value finds the flag from its key.
    std::array<char, 127> text{};
    mutable std::atomic<bool> is_read{false};
};

/// A view of one field of an object, the same for YAML and binary files. It is valid while its Arena is.
///
/// Nothing here throws for a field that is absent or of another kind: `fields["m_A"]["m_B"].real(1)` gives the
/// fallback. YAML scalars have no type, so the reader decides what the text is.
class Value {
public:
    enum class Kind : uint8_t {
        absent,
        plain,  ///< an unquoted YAML scalar: a number, a text or hex digits
        string, ///< certainly text
        number,
        map,
        list,
        packed, ///< little-endian numbers side by side, still in the file's bytes
    };

    Value() = default;
    static Value of_plain(std::string_view text) { return {Kind::plain, text.data(), text.size()}; }
    static Value of_string(std::string_view text) { return {Kind::string, text.data(), text.size()}; }
    static Value of_integer(int64_t number, Scalar scalar = Scalar::i64);
    static Value of_real(double number, Scalar scalar = Scalar::f32);
    /// The members carry their keys; see `named`.
    static Value of_map(std::span<const Value> members) { return {Kind::map, members.data(), members.size()}; }
    static Value of_list(std::span<const Value> items) { return {Kind::list, items.data(), items.size()}; }
    static Value of_packed(Scalar scalar, ByteSpan bytes);

    /// This value as a member of a map.
    Value named(std::string_view key) const {
        Value member = *this;
        member.key_ = key.data();
        member.key_size_ = static_cast<uint16_t>(key.size());
        member.is_watched_ = false;
        return member;
    }
    /// As `named`, and looking the member up sets the key's flag.
    Value watched(const WatchedKey& key) const {
        Value member = named(key.text.data());
        member.is_watched_ = true;
        return member;
    }

    Kind kind() const { return kind_; }
    /// Of a number, or of a packed array's items.
    Scalar scalar() const { return scalar_; }
    std::string_view key() const { return {key_, key_size_}; }
    explicit operator bool() const { return kind_ != Kind::absent; }

    /// The first member of that name.
    Value operator[](std::string_view key) const;
    /// The item of a list or packed array, or the member of a map, at that index.
    Value at(size_t index) const;
    /// How many items or members there are.
    size_t size() const { return kind_ >= Kind::map ? size_ : 0; }
    /// The members of a map or the items of a list, where they lie.
    std::span<const Value> children() const {
        if (kind_ != Kind::map && kind_ != Kind::list) return {};
        return {static_cast<const Value*>(data_), size_};
    }
    /// This value, or `other` if it is absent: for fields that Unity renamed.
    Value or_else(Value other) const { return *this ? *this : other; }

    std::string_view text() const;
    int64_t integer(int64_t fallback = 0) const;
    double number(double fallback = 0) const;
    float real(float fallback = 0) const { return static_cast<float>(number(fallback)); }
    bool flag(bool fallback = false) const { return integer(fallback) != 0; }

    /// The bytes of a packed array or string (not copied, so valid while the Arena is), or YAML's hex digits decoded.
    /// Throws Error for digits that are not hex.
    Bytes bytes() const;

    /// An array of numbers, whether it is a list, packed, or hex digits that spell little-endian T.
    /// T is float or a fixed-width integer.
    template <class T>
    std::vector<T> numbers() const;

    /// The keys and values of a dictionary, in any of the ways Unity has written one: `- key: value`,
    /// `- first: key  second: value`, `key: value`, and the repeated `data:` of Unity 5.
    std::vector<std::pair<Value, Value>> entries() const;

    class Iterator;
    Iterator begin() const;
    std::default_sentinel_t end() const { return {}; }

private:
    Value(Kind kind, const void* data, size_t size) : data_(data), size_(static_cast<uint32_t>(size)), kind_(kind) {}

    const Value& noted() const {
        if (is_watched_) [[unlikely]]
            reinterpret_cast<const WatchedKey*>(key_)->is_read = true;
        return *this;
    }

    const char* key_ = nullptr;
    union {
        const void* data_ = nullptr;
        int64_t integer_;
        double real_;
    };
    uint32_t size_ = 0;
    uint16_t key_size_ = 0;
    Kind kind_ = Kind::absent;
    Scalar scalar_ : 7 = Scalar::u8;
    bool is_watched_ : 1 = false;
};

class Value::Iterator {
public:
    explicit Iterator(Value container) : container_(container) {}
    Value operator*() const { return container_.at(index_); }
    Iterator& operator++() {
        ++index_;
        return *this;
    }
    bool operator==(std::default_sentinel_t) const { return index_ == container_.size(); }

private:
    Value container_;
    size_t index_ = 0;
};

inline Value::Iterator Value::begin() const {
    return Iterator(*this);
}

inline Value Value::of_integer(int64_t number, Scalar scalar) {
    Value value(Kind::number, nullptr, 0);
    value.integer_ = number;
    value.scalar_ = scalar;
    return value;
}

inline Value Value::of_real(double number, Scalar scalar) {
    Value value(Kind::number, nullptr, 0);
    value.real_ = number;
    value.scalar_ = scalar;
    return value;
}

} // namespace unprefab
