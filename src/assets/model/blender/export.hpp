#pragma once

#include "assets/library.hpp"

namespace unprefab {

/// What data/blender_export.py writes.
struct BlenderExport {
    /// An FBX whose one take is the scene's timeline.
    Bytes scene;
    /// An FBX with a take for each action. Empty unless the exporter of Blender 2.79 is imitated.
    Bytes actions;
    /// One on each line.
    Bytes notes;
};

/// Runs Library::blender(), unless the user's cache has its result for this content. Throws Error.
BlenderExport export_with_blender(const Library& library, const Bytes& blend, bool has_old_meta);

} // namespace unprefab
