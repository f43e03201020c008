#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace unprefab {

/// Appends compact JSON to a string. There is no tree, since a scene can have millions of nodes.
///
///     json.begin_object().member("name", name).key("size").begin_array().value(1).end_array().end_object();
class JsonWriter {
public:
    JsonWriter& begin_object() { return open('{'); }
    JsonWriter& end_object() { return close('}'); }
    JsonWriter& begin_array() { return open('['); }
    JsonWriter& end_array() { return close(']'); }
    JsonWriter& key(std::string_view name);

    /// Bytes that are not UTF-8 become U+FFFD.
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view(text)); }
    JsonWriter& value(bool flag) { return raw(flag ? "true" : "false"); }
    /// Shortest digits that read back the same. JSON has no other way to hold "NaN" and "Infinity" than as text.
    JsonWriter& value(float number);
    JsonWriter& value(double number);
    JsonWriter& value(std::signed_integral auto number) { return signed_value(number); }
    JsonWriter& value(std::unsigned_integral auto number) { return unsigned_value(number); }
    JsonWriter& null() { return raw("null"); }

    /// A glm vector, as an array. A quaternion is written x, y, z, w.
    template <class Vector>
        requires requires(Vector v) { v.x, v.y; }
    JsonWriter& value(const Vector& vector) {
        begin_array().value(vector.x).value(vector.y);
        if constexpr (requires { vector.z; }) value(vector.z);
        if constexpr (requires { vector.w; }) value(vector.w);
        return end_array();
    }

    template <class Range>
    JsonWriter& array(const Range& items) {
        begin_array();
        for (const auto& item : items) value(item);
        return end_array();
    }

    template <class T>
    JsonWriter& member(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    /// A value, or a run of members, that is JSON already. Empty text adds nothing.
    JsonWriter& raw(std::string_view json);
    /// As a string of hex digits.
    JsonWriter& hex(std::span<const uint8_t> bytes);

    bool empty() const { return text_.empty(); }
    const std::string& text() const { return text_; }
    std::string take() { return std::move(text_); }

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& signed_value(int64_t number);
    JsonWriter& unsigned_value(uint64_t number);
    void separate();

    std::string text_;
};

} // namespace unprefab
