#pragma once

#include "convert/material/term.hpp"

#include "convert/material/mesh_surface.hpp"

#include <map>

namespace unprefab {

/// The part of a UV set that an image shows, with V upwards.
struct BakeArea {
    int uv_set = 0;
    Vec2 low{0};
    Vec2 size{1};
    int width = 1;
    int height = 1;
    /// Unless it is null, each pixel shows the point of this surface that lies there, with all its attributes.
    const MeshSurface* mesh = nullptr;
};

/// What a new image is to hold.
struct ImageRecipe {
    /// Nobody reads a channel that has none.
    std::array<std::optional<Term>, 4> channels;
    /// Red, green and blue are encoded as sRGB.
    bool is_color = false;
    /// Follows the first texture's name in the file's.
    std::string_view suffix;

    /// Without one, its samples are all placed alike, and the image is a function of their texels.
    std::optional<BakeArea> area;

    /// Its channels, and white for those that nobody reads.
    Terms terms() const;
    /// The textures that it reads, in the order of their first use.
    std::vector<const SourceTexture*> sources() const;
};

/// The pixels of a recipe's sources. They have one size, unless it has an area.
using SourcePixels = std::map<const SourceTexture*, Image>;

/// A channel that nobody reads is white.
Image bake(const ImageRecipe& recipe, const SourcePixels& pixels, TaskPool& pool);

/// The terms at each of the mesh's vertices. `pixels_of` may give null, for white.
std::vector<Vec4> bake_vertices(const Terms& terms, const MeshSurface& mesh,
                                const std::function<const Image*(const SourceTexture&)>& pixels_of);

} // namespace unprefab
