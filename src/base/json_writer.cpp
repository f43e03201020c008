#include "base/json_writer.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace unprefab {
namespace {

JsonWriter& write_digits(JsonWriter& json, auto number) {
    char digits[32];
    const char* end = std::to_chars(digits, digits + sizeof digits, number).ptr;
    return json.raw({digits, end});
}

JsonWriter& write_real(JsonWriter& json, auto number) {
    if (std::isnan(number)) return json.value("NaN");
    if (std::isinf(number)) return json.value(number > 0 ? "Infinity" : "-Infinity");
    return number == 0 ? json.raw("0") : write_digits(json, number);
}

bool needs_no_escape(char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

} // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    text_ += ':';
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    if (!std::ranges::all_of(text, needs_no_escape))
        return raw(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    open('"');
    text_ += text;
    return close('"');
}

JsonWriter& JsonWriter::value(float number) {
    return write_real(*this, number);
}

JsonWriter& JsonWriter::value(double number) {
    return write_real(*this, number);
}

JsonWriter& JsonWriter::signed_value(int64_t number) {
    return write_digits(*this, number);
}

JsonWriter& JsonWriter::unsigned_value(uint64_t number) {
    return write_digits(*this, number);
}

JsonWriter& JsonWriter::hex(std::span<const uint8_t> bytes) {
    // With room for the members that follow, so that megabytes are not copied again for them.
    constexpr size_t spare = 4096;
    if (bytes.size() > spare) text_.reserve(text_.size() + 2 * bytes.size() + spare);
    open('"');
    append_hex(text_, bytes);
    return close('"');
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    if (json.empty()) return *this;
    separate();
    text_ += json;
    return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
    separate();
    text_ += bracket;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    text_ += bracket;
    return *this;
}

void JsonWriter::separate() {
    if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') text_ += ',';
}

} // namespace unprefab
