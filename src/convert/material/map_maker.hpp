#pragma once

#include "convert/material/images.hpp"

#include <set>

namespace unprefab {

/// Turns the values of slots into glTF's pairs of a factor and a map, and notes what does not fit.
class MapMaker {
public:
    explicit MapMaker(Context& context) : context_(context) {}

    /// As ConvertSettings::native_shading.
    bool is_native() const { return context_.settings.native_shading; }

    /// A colour that may pass 1, with its alpha if `with_alpha`.
    std::pair<Vec4, TextureUse> color(const Terms& terms, bool with_alpha, std::string_view suffix);
    /// Empty when all of the recipe's channels are constant.
    TextureUse data(const ImageRecipe& recipe);
    /// The first texture that the term reads, as it is.
    TextureUse whole(const Term& term, ImageRole role);

    /// Notes a loss if the term is inexact.
    void check(const Term& term, std::string_view what);

    /// The first texture whose pixels could not be read.
    const SourceTexture* damaged = nullptr;
    std::set<std::string> losses;

private:
    TextureUse use(const MadeImage& made, const Sample& sample);

    Context& context_;
};

/// Between 0 and 1, also for a value that is not a number.
float unit(float value);
Vec3 unit(Vec3 value);

} // namespace unprefab
