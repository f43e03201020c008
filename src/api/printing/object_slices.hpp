#pragma once

#include "assets/library.hpp"

namespace unprefab {

/// A run of one file's objects, small enough to hold as text. That of an image file has no count.
struct Slice {
    const Asset* asset = nullptr;
    size_t first = 0;
    size_t count = 0;
};

/// The objects that the patterns of `--select` choose; with none, all that the user's inputs hold.
std::vector<Slice> object_slices(const Library& library, std::span<const std::string> patterns, bool with_images);

} // namespace unprefab
