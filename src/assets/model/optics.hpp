#pragma once

#include "assets/model/object_list.hpp"

namespace unprefab {

// The fields of a Camera and of a Light, but for m_GameObject.
Value camera_fields(const ImportContext& context, const ImportedCamera& camera);
Value light_fields(const ImportContext& context, const ImportedLight& light);

} // namespace unprefab
