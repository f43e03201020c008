#include "destinations/godot/text/variant.hpp"

#include "base/hash.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/core.h>
#include <iterator>
#include <utf8cpp/utf8.h>

namespace unprefab::godot {
namespace {

/// The shortest digits that give the number back.
void append_number(std::string& text, float number) {
    char digits[24];
    text.append(digits,
                std::to_chars(std::begin(digits), std::end(digits), std::isfinite(number) ? number + 0.0F : 0.0F).ptr);
}

void append_base64(std::string& text, ByteSpan bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t start = text.size();
    text.resize(start + (bytes.size() + 2) / 3 * 4);
    char* out = text.data() + start;
    for (size_t at = 0; at < bytes.size(); at += 3) {
        const size_t left = bytes.size() - at;
        const uint32_t group = bytes[at] << 16 | (left > 1 ? bytes[at + 1] << 8 : 0) | (left > 2 ? bytes[at + 2] : 0);
        *out++ = digits[group >> 18];
        *out++ = digits[group >> 12 & 63];
        *out++ = left > 1 ? digits[group >> 6 & 63] : '=';
        *out++ = left > 2 ? digits[group & 63] : '=';
    }
}

} // namespace

Variant::Variant(float number) : text_() {
    append_number(text_, number);
    if (text_.find_first_of(".e") == std::string::npos) text_ += ".0";
}

Variant::Variant(Vec2 vector) : Variant(numbers("Vector2", {vector.x, vector.y})) {}

Variant::Variant(Vec3 vector) : Variant(numbers("Vector3", {vector.x, vector.y, vector.z})) {}

Variant::Variant(Quat rotation) : Variant(numbers("Quaternion", {rotation.x, rotation.y, rotation.z, rotation.w})) {}

Variant::Variant(const Mat4& transform) {
    std::array<float, 12> rows{};
    for (int column = 0; column < 3; ++column) {
        const float rounding = 3e-7F * glm::length(Vec3(transform[column]));
        for (int row = 0; row < 3; ++row)
            rows[3 * row + column] = std::abs(transform[column][row]) < rounding ? 0 : transform[column][row];
        rows[9 + column] = transform[3][column];
    }
    *this = numbers("Transform3D", rows);
}

Variant::Variant(ResourcePtr resource) {
    if (!resource) return;
    text_ = std::string(1, resource_mark);
    resources_.push_back(std::move(resource));
}

Variant Variant::literal(std::string text) {
    Variant variant;
    variant.text_ = std::move(text);
    return variant;
}

Variant Variant::string(std::string_view text) {
    return literal(in_quotes(text));
}

Variant Variant::name(std::string_view text) {
    return literal('&' + in_quotes(text));
}

Variant Variant::node_path(std::string_view path) {
    return literal("NodePath(" + in_quotes(path) + ')');
}

Variant Variant::color(Vec3 linear, float alpha) {
    return numbers("Color", {rounded(linear_to_srgb(linear.r)), rounded(linear_to_srgb(linear.g)),
                             rounded(linear_to_srgb(linear.b)), alpha});
}

Variant Variant::numbers(std::string_view type, std::span<const float> numbers) {
    std::string text = std::string(type) + '(';
    for (const float& number : numbers) {
        if (&number != numbers.data()) text += ", ";
        append_number(text, number);
    }
    text += ')';
    return literal(std::move(text));
}

Variant Variant::box(Vec3 low, Vec3 high) {
    const Vec3 size = high - low;
    return numbers("AABB", {low.x, low.y, low.z, size.x, size.y, size.z});
}

Variant Variant::bytes(ByteSpan bytes) {
    std::string text = "PackedByteArray(\"";
    text.reserve(text.size() + bytes.size() / 3 * 4 + 8);
    append_base64(text, bytes);
    text += "\")";
    return literal(std::move(text));
}

Variant Variant::array(const std::vector<Variant>& items) {
    Variant array = literal("[");
    for (const Variant& item : items) {
        if (&item != items.data()) array.text_ += ", ";
        array.append(item);
    }
    array.text_ += ']';
    return array;
}

Variant Variant::dictionary(const std::vector<std::pair<std::string, Variant>>& members) {
    Variant dictionary = literal("{");
    for (const auto& member : members) {
        if (&member != members.data()) dictionary.text_ += ", ";
        dictionary.text_.append(in_quotes(member.first)).append(": ");
        dictionary.append(member.second);
    }
    dictionary.text_ += '}';
    return dictionary;
}

void Variant::append(const Variant& part) {
    text_ += part.text_;
    resources_.insert(resources_.end(), part.resources_.begin(), part.resources_.end());
}

uint64_t Variant::hash() const {
    Stamp stamp = Stamp().add(text_);
    for (const ResourcePtr& resource : resources_) stamp.add(resource->hash);
    return stamp.value;
}

bool Variant::operator==(const Variant& other) const {
    return text_ == other.text_ &&
           std::ranges::equal(resources_, other.resources_, {}, &Resource::hash, &Resource::hash);
}

Properties& Properties::set(std::string name, Variant value, Variant usual) {
    if (value != usual) all_.push_back({std::move(name), std::move(value), std::move(usual)});
    return *this;
}

Properties& Properties::replace(const std::string& name, Variant value, Variant usual) {
    std::erase_if(all_, [&](const Property& property) { return property.name == name; });
    return set(name, std::move(value), std::move(usual));
}

const Variant* Properties::find(std::string_view name) const {
    const auto found = std::ranges::find(all_, name, &Property::name);
    return found == all_.end() ? nullptr : &found->value;
}

ResourcePtr embedded_resource(std::string type, Properties properties) {
    Stamp stamp = Stamp().add(type);
    for (const Property& property : properties) stamp.add(property.name).add(property.value.hash());
    return std::make_shared<const Resource>(
        Resource{.type = std::move(type), .properties = std::move(properties), .hash = stamp.value});
}

ResourcePtr external_resource(std::string type, std::string path, std::string uid) {
    const uint64_t hash = hash64(as_bytes(path));
    return std::make_shared<const Resource>(Resource{std::move(type), std::move(path), std::move(uid), {}, hash});
}

std::string in_quotes(std::string_view text) {
    std::string escaped = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\')
            escaped += {'\\', c};
        else if (c == '\n')
            escaped += "\\n";
        else if (c == '\0')
            escaped += "\\ufffd"; // Godot's strings cannot hold it.
        else if (static_cast<uint8_t>(c) < ' ')
            escaped += fmt::format("\\u{:04x}", static_cast<int>(c));
        else
            escaped += c;
    }
    escaped += '"';
    if (utf8::is_valid(escaped.begin(), escaped.end())) return escaped;
    std::string valid;
    utf8::replace_invalid(escaped.begin(), escaped.end(), std::back_inserter(valid));
    return valid;
}

float rounded(float number) {
    if (!std::isnormal(number)) return 0;
    const double factor = std::pow(10.0, 4 - std::floor(std::log10(std::abs(double{number}))));
    return static_cast<float>(std::round(number * factor) / factor);
}

} // namespace unprefab::godot
