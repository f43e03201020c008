#pragma once

#include "convert/material/images.hpp"

#include "convert/material/mesh_fit.hpp"

#include <set>

namespace unprefab {

/// Turns the values of slots into glTF's pairs of a factor and a map, and notes what does not fit.
class MapMaker {
public:
    static constexpr const char* lost_detail = "the finest detail of maps that are baked into one";

    /// `shader` names images that are made of no texture. The maps are for `mesh` alone, unless that is null.
    MapMaker(Context& context, std::string_view shader, const MeshSurface* mesh = nullptr)
        : fit(context, mesh), context_(context), shader_(shader) {}

    /// As ConvertSettings::native_shading.
    bool is_native() const { return context_.settings.native_shading; }

    /// A colour that may pass 1, with its alpha if `with_alpha`.
    std::pair<Vec4, TextureUse> color(Terms terms, bool with_alpha, std::string_view suffix);
    /// Empty when all of the recipe's channels are constant. They must have been settled by `fit`.
    TextureUse data(ImageRecipe recipe);
    /// The first texture that the term reads, as it is.
    TextureUse whole(const Term& term, ImageRole role);

    /// Notes a loss if the term is inexact.
    void check(const Term& term, std::string_view what);

    MeshFit fit;
    /// No image is made, and all maps are empty.
    bool is_dry = false;
    /// A map is not simply one of the textures.
    bool has_baked = false;
    /// Where each map lies, whether or not it was made.
    std::vector<UvPlacement> placements;
    /// The first texture whose pixels could not be read.
    const SourceTexture* damaged = nullptr;
    std::set<std::string> losses;

private:
    TextureUse use(const MadeImage& made, const Sample& sample);

    TextureUse over_area(ImageRecipe& recipe);

    Context& context_;
    std::string_view shader_;
};

/// Between 0 and 1, also for a value that is not a number.
float unit(float value);
Vec3 unit(Vec3 value);

} // namespace unprefab
