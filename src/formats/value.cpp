#include "formats/value.hpp"

#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

#include <array>
#include <charconv>

namespace unprefab {
namespace {

bool is_real(Scalar scalar) {
    return scalar == Scalar::f32 || scalar == Scalar::f64;
}

Value load_scalar(Scalar scalar, const uint8_t* at) {
    switch (scalar) {
    case Scalar::boolean:
    case Scalar::u8: return Value::of_integer(*at, scalar);
    case Scalar::i8: return Value::of_integer(load<int8_t>(at), scalar);
    case Scalar::i16: return Value::of_integer(load<int16_t>(at), scalar);
    case Scalar::u16: return Value::of_integer(load<uint16_t>(at), scalar);
    case Scalar::i32: return Value::of_integer(load<int32_t>(at), scalar);
    case Scalar::u32: return Value::of_integer(load<uint32_t>(at), scalar);
    case Scalar::i64:
    case Scalar::u64: return Value::of_integer(load<int64_t>(at), scalar);
    case Scalar::f32: return Value::of_real(load<float>(at), scalar);
    case Scalar::f64: return Value::of_real(load<double>(at), scalar);
    }
    return {};
}

int64_t truncated(double number, int64_t fallback) {
    return number > -0x1p63 && number < 0x1p63 ? static_cast<int64_t>(number) : fallback;
}

constexpr uint8_t not_hex = 0x80;
constexpr std::array<uint8_t, 256> hex_digits = [] {
    std::array<uint8_t, 256> table{};
    table.fill(not_hex);
    for (uint8_t i = 0; i < 10; ++i) table['0' + i] = i;
    for (uint8_t i = 0; i < 6; ++i) table['a' + i] = table['A' + i] = 10 + i;
    // AssetRipper writes a negative number's top digit, 8 to f, as the eight characters before '0'.
    for (uint8_t i = 0; i < 8; ++i) table['(' + i] = 8 + i;
    return table;
}();

Bytes decode_hex(ByteSpan digits, std::string_view field) {
    Buffer buffer(digits.size() / 2);
    uint8_t* out = buffer.data();
    uint8_t seen = 0;
    for (size_t i = 0; i < buffer.size(); ++i) {
        const uint8_t high = hex_digits[digits[2 * i]];
        const uint8_t low = hex_digits[digits[2 * i + 1]];
        seen |= high | low;
        out[i] = static_cast<uint8_t>(high << 4 | low);
    }
    if (seen & not_hex) fail(Code::damaged, "the field {} should hold hex digits", field);
    return buffer.share();
}

} // namespace

size_t size_of(Scalar scalar) {
    constexpr uint8_t sizes[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return sizes[static_cast<size_t>(scalar)];
}

Value Value::of_packed(Scalar scalar, ByteSpan bytes) {
    Value value(Kind::packed, bytes.data(), bytes.size() / size_of(scalar));
    value.scalar_ = scalar;
    return value;
}

Value Value::operator[](std::string_view key) const {
    if (kind_ != Kind::map) return {};
    for (const Value& member : std::span(static_cast<const Value*>(data_), size_))
        if (member.key() == key) return member.noted();
    return {};
}

Value Value::at(size_t index) const {
    if (index >= size()) return {};
    if (kind_ != Kind::packed) return static_cast<const Value*>(data_)[index].noted();
    return load_scalar(scalar_, static_cast<const uint8_t*>(data_) + index * size_of(scalar_));
}

std::string_view Value::text() const {
    if (kind_ != Kind::plain && kind_ != Kind::string) return {};
    return {static_cast<const char*>(data_), size_};
}

int64_t Value::integer(int64_t fallback) const {
    if (kind_ == Kind::number) return is_real(scalar_) ? truncated(real_, fallback) : integer_;
    const std::string_view digits = text();
    if (digits.empty()) return fallback;
    if (const auto number = parse_integer(digits)) return *number;
    if (uint64_t large = 0; std::from_chars(digits.begin(), digits.end(), large).ptr == digits.end())
        return static_cast<int64_t>(large);
    if (const auto number = parse_real(digits)) return truncated(*number, fallback);
    return digits == "true" ? 1 : digits == "false" ? 0 : fallback;
}

double Value::number(double fallback) const {
    if (kind_ != Kind::number) return parse_real(text()).value_or(fallback);
    if (scalar_ == Scalar::u64) return static_cast<double>(static_cast<uint64_t>(integer_));
    return is_real(scalar_) ? real_ : static_cast<double>(integer_);
}

Bytes Value::bytes() const {
    if (kind_ == Kind::plain) return decode_hex(as_bytes(text()), key());
    if (kind_ == Kind::list) return Bytes(numbers<uint8_t>());
    if (kind_ == Kind::packed) return {{static_cast<const uint8_t*>(data_), size_ * size_of(scalar_)}, nullptr};
    return {as_bytes(text()), nullptr};
}

template <class T>
std::vector<T> Value::numbers() const {
    std::vector<T> result;
    const bool stored_as_t =
        kind_ == Kind::packed && size_of(scalar()) == sizeof(T) && is_real(scalar()) == std::is_floating_point_v<T>;
    if (kind_ == Kind::plain || stored_as_t) {
        const Bytes raw = bytes();
        result.resize(raw.size() / sizeof(T));
        if (!result.empty()) std::memcpy(result.data(), raw.data(), result.size() * sizeof(T));
        return result;
    }
    result.reserve(size());
    for (const Value item : *this) {
        if constexpr (std::is_floating_point_v<T>)
            result.push_back(item.real());
        else
            result.push_back(static_cast<T>(item.integer()));
    }
    return result;
}

template std::vector<float> Value::numbers() const;
template std::vector<uint8_t> Value::numbers() const;
template std::vector<int16_t> Value::numbers() const;
template std::vector<uint16_t> Value::numbers() const;
template std::vector<int32_t> Value::numbers() const;
template std::vector<uint32_t> Value::numbers() const;
template std::vector<int64_t> Value::numbers() const;

std::vector<std::pair<Value, Value>> Value::entries() const {
    std::vector<std::pair<Value, Value>> result;
    result.reserve(size());
    for (const Value item : *this) {
        if (const Value first = item["first"]) {
            // Before Unity 2017 a property's name was wrapped: `first: {name: _MainTex}`.
            result.emplace_back(first.size() == 1 ? first["name"].or_else(first) : first, item["second"]);
        } else if (const Value member = kind_ == Kind::map ? item : item.at(0)) {
            result.emplace_back(of_plain(member.key()), member);
        }
    }
    return result;
}

} // namespace unprefab
