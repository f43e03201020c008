#pragma once

#include "convert/context.hpp"
#include "convert/material/bake.hpp"
#include "scene/material.hpp"

namespace unprefab {

/// Its settings, read once per run. Null for one that cannot be used, which is reported once.
const SourceTexture* source_texture(Context& context, ObjectKey key);

/// Counts a texture that no input holds in the totals, once however many materials want it.
void count_missing_texture(Context& context, const std::string& identity);

/// An image in the output, or the texture whose pixels turned out to be damaged; that has been reported.
struct MadeImage {
    std::shared_ptr<const Attachment> image;
    const SourceTexture* damaged = nullptr;
};

enum class ImageRole { color_and_alpha, color, normals };

/// The texture as Unity imports it. A PNG or JPEG that needs no change is copied.
MadeImage whole_image(Context& context, const SourceTexture& source, ImageRole role);

/// Made once for each distinct recipe. It is named after its first texture or, if it reads none, after the shader.
MadeImage baked_image(Context& context, const ImageRecipe& recipe, std::string_view shader = {});

/// At no more than 256 pixels a side, kept for the run. Null if they are damaged, which has been reported.
const Image* small_pixels(Context& context, const SourceTexture& source);

/// With the wrap and filter of the sample's texture if it has one, and the placement turned to V downwards.
TextureUse texture_use(std::shared_ptr<const Attachment> image, const Sample& sample);

} // namespace unprefab
