#pragma once

#include "destinations/godot/project.hpp"
#include "scene/material.hpp"

namespace unprefab::godot {

/// How Godot is to import an image.
enum class ImageUse {
    color,
    normals,
    /// Pixel art and palettes, which compression would smear.
    exact_color,
    /// Weights or masks: no pixel may change.
    data,
    /// Six faces side by side.
    cubemap,
    lightmap,
};

/// The file as a resource, with its import settings beside it. Null for null.
ResourcePtr imported_image(Project& project, const AttachmentPtr& image, ImageUse use, bool has_mipmaps = true);
ResourcePtr imported_image(Project& project, const TextureUse& map, bool is_normal_map = false);

/// Null, with a report line, for a sound of a kind that Godot cannot import.
ResourcePtr imported_sound(Project& project, const AttachmentPtr& sound);

ResourcePtr imported_font(Project& project, const AttachmentPtr& font);

} // namespace unprefab::godot
