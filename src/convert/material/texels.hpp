#pragma once

#include "codecs/image.hpp"
#include "convert/material/term.hpp"

namespace unprefab {

using ByteValues = std::array<float, 256>;

/// What each byte stands for: as data, or decoded from sRGB.
const ByteValues& values_of_bytes(bool is_color);

/// With the wrap and filter of the sample's texture, whose pixels these are at some size. V runs upwards.
float texel_at(const Image& pixels, const Sample& sample, Vec2 uv);

} // namespace unprefab
