#pragma once

#include "base/json_writer.hpp"
#include "scene/lighting.hpp"

#include <span>

namespace unprefab {

/// A member that names a side file; none for a null one.
void write_path(JsonWriter& json, std::string_view key, const AttachmentPtr& file);

// Each writes one object, as docs/lighting.md describes it.
void write_lighting(JsonWriter& json, const Environment& environment, std::span<const Lightmap> lightmaps);
void write_lightmap_use(JsonWriter& json, const LightmapUse& use);
void write_reflection_probe(JsonWriter& json, const ReflectionProbe& probe);

} // namespace unprefab
