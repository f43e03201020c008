#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace unprefab {

class FieldTree;

/// A view of one value in a FieldTree. One that is absent gives the fallbacks, as a Value does.
class FieldView {
public:
    enum class Kind : uint8_t {
        absent,
        null,
        boolean,
        number,
        text,
        list,
        map,
        /// A map that names an object by its `id`, or an asset by its `source` or `serialized_file`.
        reference,
    };
    class Iterator;

    FieldView() = default;
    Kind kind() const;
    explicit operator bool() const { return tree_ != nullptr; }
    bool has_members() const { return kind() == Kind::map || kind() == Kind::reference; }
    /// Empty unless it is a member of a map.
    std::string_view key() const;
    /// Of a text; the digits of a number; "true" or "false".
    std::string_view text() const;
    /// A boolean is 0 or 1.
    double number(double fallback = 0) const;
    /// The first member of that name.
    FieldView operator[](std::string_view key) const;
    FieldView at(size_t index) const;
    Iterator begin() const;
    Iterator end() const;

private:
    friend FieldTree;
    FieldView(const FieldTree* tree, uint32_t index) : tree_(tree), index_(index) {}

    const FieldTree* tree_ = nullptr;
    uint32_t index_ = 0;
};

class FieldView::Iterator {
public:
    explicit Iterator(FieldView field) : field_(field) {}
    FieldView operator*() const { return field_; }
    Iterator& operator++();
    bool operator==(const Iterator& other) const { return field_.index_ == other.field_.index_; }

private:
    FieldView field_;
};

/// The fields of a script or component, as a tree that owns its data. It is built in order, as JsonWriter's text is,
/// and lies in two arrays, since a scene can have millions of fields.
class FieldTree {
public:
    /// Absent while nothing has been added.
    FieldView root() const { return entries_.empty() ? FieldView() : FieldView(this, 0); }

    FieldTree& begin_object() { return open(FieldView::Kind::map); }
    FieldTree& begin_reference() { return open(FieldView::Kind::reference); }
    FieldTree& begin_array() { return open(FieldView::Kind::list); }
    FieldTree& end_object();
    FieldTree& end_array() { return end_object(); }
    FieldTree& key(std::string_view name);

    FieldTree& null() { return add(FieldView::Kind::null, {}); }
    FieldTree& value(std::string_view text) { return add(FieldView::Kind::text, text); }
    FieldTree& value(const char* text) { return value(std::string_view(text)); }
    FieldTree& value(bool flag) { return add(FieldView::Kind::boolean, flag ? "true" : "false"); }
    /// One that is not finite becomes the text "NaN", "Infinity" or "-Infinity".
    FieldTree& value(float number);
    FieldTree& value(double number);
    FieldTree& value(std::integral auto number) { return digits(std::to_string(number)); }
    /// A glm vector, as a list.
    template <class Vector>
        requires requires(Vector v) { v.x, v.y; }
    FieldTree& value(const Vector& vector) {
        begin_array();
        for (int i = 0; i < Vector::length(); ++i) value(vector[i]);
        return end_array();
    }
    /// A copy of a part of another tree, without its key.
    FieldTree& value(FieldView field);
    /// A number that keeps its spelling, which must be one that JSON allows.
    FieldTree& digits(std::string_view number) { return add(FieldView::Kind::number, number); }
    /// As a text of hex digits.
    FieldTree& hex(std::span<const uint8_t> bytes);

    template <class T>
    FieldTree& member(std::string_view name, const T& content) {
        return key(name).value(content);
    }

private:
    friend FieldView;
    struct Entry {
        /// In `text_`: the key, and directly after it the value.
        uint32_t start = 0;
        uint32_t key_size = 0;
        uint32_t value_size = 0;
        /// The index after its last descendant. While it is open, that of the open entry around it.
        uint32_t end = 0;
        FieldView::Kind kind = FieldView::Kind::null;
    };

    FieldTree& add(FieldView::Kind kind, std::string_view text);
    FieldTree& open(FieldView::Kind kind);

    std::vector<Entry> entries_;
    std::string text_;
    uint32_t pending_key_size_ = 0;
    uint32_t innermost_open_ = 0;
};

class JsonWriter;
void write_json(JsonWriter& json, FieldView field);

} // namespace unprefab
