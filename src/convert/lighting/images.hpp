#pragma once

#include "convert/context.hpp"

#include <array>

namespace unprefab {

enum class LightingImage {
    lightmap,   ///< linear EXR, whatever Unity's encoding was
    directions, ///< PNG, in the output's axes
    shadow_mask,
    /// The faces +X, -X, +Y, -Y, +Z and -Z of the output's axes side by side: a linear EXR, or an sRGB PNG if the
    /// source has no higher range.
    cubemap,
    /// The same, from the flat texture of a Skybox/Panoramic material.
    panorama,
};

// These make the file once per run, and throw Error.

AttachmentPtr attach_lighting_image(Context& context, ObjectKey texture, LightingImage kind);

/// A cubemap from six textures, in the order above but in Unity's axes. A side without one is grey.
AttachmentPtr attach_six_sides(Context& context, const std::array<std::optional<ObjectKey>, 6>& sides,
                               std::string_view name);

} // namespace unprefab
