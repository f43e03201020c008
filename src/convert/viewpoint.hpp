#pragma once

#include "convert/scene_builder.hpp"

namespace unprefab {

/// A helper node whose -Z is the object's forward, which is how glTF aims lights and cameras.
NodeIndex add_viewpoint(SceneBuilder& builder, const Component& component, std::string_view suffix);

} // namespace unprefab
