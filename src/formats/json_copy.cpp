#include "formats/json_copy.hpp"

#include "base/field_tree.hpp"

namespace unprefab {

template <class Sink>
void copy_json(Sink& json, Value value) {
    if (value.kind() == Value::Kind::map) {
        json.begin_object();
        for (const Value member : value) copy_json(json.key(member.key()), member);
        json.end_object();
    } else if (value.kind() == Value::Kind::list) {
        json.begin_array();
        for (const Value item : value) copy_json(json, item);
        json.end_array();
    } else if (value.kind() != Value::Kind::number) {
        value ? json.value(value.text()) : json.null();
    } else if (value.scalar() == Scalar::boolean) {
        json.value(value.flag());
    } else if (value.scalar() == Scalar::u64) {
        json.value(static_cast<uint64_t>(value.integer()));
    } else {
        value.scalar() == Scalar::i64 ? json.value(value.integer()) : json.value(value.number());
    }
}

template void copy_json(JsonWriter&, Value);
template void copy_json(FieldTree&, Value);

} // namespace unprefab
