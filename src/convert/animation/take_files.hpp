#pragma once

#include "assets/animation/clip.hpp"
#include "convert/scene_builder.hpp"

namespace unprefab {

/// "Run" for a take of Knight@Run.fbx or Run.fbx.
std::string_view name_of_take_file(const Clip& take);

/// Without what exporters add: "Root|0.Run" is "Run", and "Take 001" has its file's name.
std::string readable_take_name(const Clip& take);

/// For a root that is a model with takes and no mesh, the report says which characters they fit and how to attach them.
void report_file_of_takes(const SceneBuilder& builder);

} // namespace unprefab
