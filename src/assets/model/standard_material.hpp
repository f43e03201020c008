#pragma once

#include "assets/model/texture_finder.hpp"

namespace unprefab {

/// The fields of the Standard material that Unity makes of a model's material, which is null for faces with none.
Value standard_material(const ImportContext& context, TextureFinder& textures, std::string_view name,
                        const ImportedMaterial* material);

} // namespace unprefab
