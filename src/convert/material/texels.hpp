#pragma once

#include "codecs/image.hpp"
#include "convert/material/term_program.hpp"

namespace unprefab {

using ByteValues = std::array<float, 256>;

/// What each byte stands for: as data, or decoded from sRGB.
const ByteValues& values_of_bytes(bool is_color);

/// With the wrap and filter of the sample's texture, whose pixels these are at some size. V runs upwards, and the
/// offset of the sample's placement is added.
float texel_at(const Image& pixels, const Sample& sample, Vec2 uv);
/// The same for a run of coordinates.
void read_texels(const Image& pixels, const Sample& sample, TermProgram::ScaledRun u, TermProgram::ScaledRun v,
                 TermProgram::Run& run);

} // namespace unprefab
