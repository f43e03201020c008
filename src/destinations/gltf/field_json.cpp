#include "destinations/gltf/field_json.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

namespace unprefab {
namespace {

using FieldKind = FieldView::Kind;

/// The hash keeps apart keys that begin alike.
std::string key_for_blender(std::string_view key) {
    constexpr size_t longest = 63;
    if (key.size() <= longest) return std::string(key);
    const std::string end = fmt::format("~{:08x}", hash64(as_bytes(key)) >> 32);
    size_t kept = longest - end.size();
    while (kept > 0 && (key[kept] & 0xC0) == 0x80) --kept;
    return std::string(key.substr(0, kept)) + end;
}

void write_items_of_one_kind(JsonWriter& json, FieldView list) {
    bool has_numbers = false;
    bool has_others = false;
    for (const FieldView item : list) {
        has_numbers |= item.kind() == FieldKind::number;
        has_others |= item.kind() != FieldKind::number && item.kind() != FieldKind::boolean;
    }
    for (const FieldView item : list) {
        if (item.kind() == FieldKind::null)
            json.begin_object().end_object();
        else if (item.kind() < FieldKind::text && has_others)
            json.value(item.text());
        else if (item.kind() == FieldKind::boolean && has_numbers)
            json.value(static_cast<int>(item.number()));
        else
            write_fields(json, item, BlenderFit::all);
    }
}

bool is_wide_integer(FieldView field) {
    constexpr size_t fewest_digits = 10;
    if (field.kind() != FieldKind::number || field.text().size() < fewest_digits) return false;
    return field.text().find_first_of(".eE") == std::string_view::npos &&
           (field.number() > INT32_MAX || field.number() < INT32_MIN);
}

} // namespace

void write_fields(JsonWriter& json, FieldView field, BlenderFit fit) {
    if (field.has_members()) {
        json.begin_object();
        for (const FieldView member : field)
            write_fields(fit == BlenderFit::all ? json.key(key_for_blender(member.key())) : json.key(member.key()),
                         member, fit);
        json.end_object();
    } else if (field.kind() == FieldKind::list) {
        json.begin_array();
        if (fit == BlenderFit::all)
            write_items_of_one_kind(json, field);
        else
            for (const FieldView item : field) write_fields(json, item, fit);
        json.end_array();
    } else if (fit != BlenderFit::none && is_wide_integer(field)) {
        json.raw(fmt::format("{}.0", field.text()));
    } else {
        write_json(json, field);
    }
}

} // namespace unprefab
