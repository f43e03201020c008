#include "assets/asset.hpp"

#include "base/error.hpp"

namespace unprefab {

void Object::require_class(ClassId wanted, std::string_view what) const {
    if (class_id != wanted)
        fail(Code::unresolved_object, "the object {} is a {}, not {}", key.id, class_name(class_id), what);
}

Reference Reference::of(Value field) {
    if (const Value path_id = field["m_PathID"])
        return {.id = path_id.integer(), .external = field["m_FileID"].integer()};
    return {.id = field["fileID"].integer(), .guid = Guid::parse(field["guid"].text()).value_or(Guid{})};
}

} // namespace unprefab
