#include "base/field_tree.hpp"

#include "base/json_writer.hpp"
#include "base/text.hpp"

#include <cmath>
#include <utility>

namespace unprefab {
namespace {

/// In JsonWriter's spelling, so that a number reads the same in a tree and beside it.
FieldTree& add_real(FieldTree& tree, auto number) {
    const std::string spelling = JsonWriter().value(number).take();
    if (std::isfinite(number)) return tree.digits(spelling);
    return tree.value(std::string_view(spelling).substr(1, spelling.size() - 2));
}

} // namespace

FieldView::Kind FieldView::kind() const {
    return tree_ ? tree_->entries_[index_].kind : Kind::absent;
}

std::string_view FieldView::key() const {
    if (!tree_) return {};
    const FieldTree::Entry& entry = tree_->entries_[index_];
    return std::string_view(tree_->text_).substr(entry.start, entry.key_size);
}

std::string_view FieldView::text() const {
    if (!tree_) return {};
    const FieldTree::Entry& entry = tree_->entries_[index_];
    return std::string_view(tree_->text_).substr(entry.start + entry.key_size, entry.value_size);
}

double FieldView::number(double fallback) const {
    if (kind() == Kind::boolean) return text() == "true" ? 1 : 0;
    return parse_real(text()).value_or(fallback);
}

FieldView FieldView::operator[](std::string_view key) const {
    if (has_members())
        for (const FieldView member : *this)
            if (member.key() == key) return member;
    return {};
}

FieldView FieldView::at(size_t index) const {
    for (const FieldView item : *this)
        if (index-- == 0) return item;
    return {};
}

FieldView::Iterator FieldView::begin() const {
    return Iterator({tree_, tree_ ? index_ + 1 : 0});
}

FieldView::Iterator FieldView::end() const {
    return Iterator({tree_, tree_ ? tree_->entries_[index_].end : 0});
}

FieldView::Iterator& FieldView::Iterator::operator++() {
    return *this = field_.end();
}

FieldTree& FieldTree::add(FieldView::Kind kind, std::string_view text) {
    const uint32_t key_size = std::exchange(pending_key_size_, 0);
    entries_.push_back({static_cast<uint32_t>(text_.size()) - key_size, key_size, static_cast<uint32_t>(text.size()),
                        static_cast<uint32_t>(entries_.size()) + 1, kind});
    text_ += text;
    return *this;
}

FieldTree& FieldTree::open(FieldView::Kind kind) {
    add(kind, {});
    entries_.back().end = std::exchange(innermost_open_, entries_.size() - 1);
    return *this;
}

FieldTree& FieldTree::end_object() {
    innermost_open_ = std::exchange(entries_[innermost_open_].end, entries_.size());
    return *this;
}

FieldTree& FieldTree::key(std::string_view name) {
    text_ += name;
    pending_key_size_ = static_cast<uint32_t>(name.size());
    return *this;
}

FieldTree& FieldTree::value(float number) {
    return add_real(*this, number);
}

FieldTree& FieldTree::value(double number) {
    return add_real(*this, number);
}

FieldTree& FieldTree::value(FieldView field) {
    if (field.kind() < FieldView::Kind::list) return field ? add(field.kind(), field.text()) : null();
    open(field.kind());
    for (const FieldView child : field) member(child.key(), child);
    return end_object();
}

FieldTree& FieldTree::hex(std::span<const uint8_t> bytes) {
    return value(hex_of(bytes));
}

void write_json(JsonWriter& json, FieldView field) {
    if (field.has_members()) {
        json.begin_object();
        for (const FieldView member : field) write_json(json.key(member.key()), member);
        json.end_object();
    } else if (field.kind() == FieldView::Kind::list) {
        json.begin_array();
        for (const FieldView item : field) write_json(json, item);
        json.end_array();
    } else if (field.kind() == FieldView::Kind::text) {
        json.value(field.text());
    } else {
        field.text().empty() ? json.null() : json.raw(field.text());
    }
}

} // namespace unprefab
