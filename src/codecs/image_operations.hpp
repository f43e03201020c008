#pragma once

#include "codecs/image.hpp"

namespace unprefab {

/// Colour is not weighted by alpha, which is often data. With `is_srgb` it is averaged as linear light.
Image resized(const Image& image, int width, int height, bool is_srgb);
FloatImage resized(const FloatImage& image, int width, int height);

/// `left` and `top` count from the top left corner. Throws Error unless the rectangle lies inside.
Image cropped(const Image& image, int left, int top, int width, int height);

void flip_horizontally(Image& image);
void flip_vertically(Image& image);

/// Turned clockwise; a negative count turns the other way.
Image turned(const Image& image, int quarter_turns);

/// Turns any of Unity's packings (DXT5nm, BC5, plain RGB) into an opaque RGB normal map.
void rebuild_normal_map(Image& image);

/// Unity's "Create from Grayscale". `bumpiness` is the importer's heightScale.
Image normal_map_from_height(const Image& image, float bumpiness, bool sobel, bool wraps);

/// Gives each fully clear pixel the colour of the nearest one that is not, so that filtering leaves no fringe.
/// False if no pixel changed.
bool spread_color(Image& image);

bool is_opaque(const Image& image);

/// Clamps, and encodes colour as sRGB; alpha stays linear.
Image to_srgb8(const FloatImage& image);

} // namespace unprefab
