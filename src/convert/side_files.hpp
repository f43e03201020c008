#pragma once

#include "convert/context.hpp"

namespace unprefab {

/// A texture that no material samples, as a PNG or JPEG file, even with --embed. Made once per run. Throws Error.
AttachmentPtr attach_texture(Context& context, ObjectKey key, bool as_normal_map = false);

/// An AudioClip as a file. Made once per run. Throws Error.
AttachmentPtr attach_sound(Context& context, ObjectKey key);

} // namespace unprefab
