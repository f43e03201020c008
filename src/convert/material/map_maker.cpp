#include "convert/material/map_maker.hpp"
#include "convert/material/bake_area.hpp"

namespace unprefab {
namespace {

const Sample* first_sample(const ImageRecipe& recipe) {
    for (const std::optional<Term>& channel : recipe.channels)
        if (channel && channel->function) return &channel->function->sample;
    return nullptr;
}

/// Whether every channel that counts is that same channel of one texture.
bool is_whole_texture(const ImageRecipe& recipe, const SourceTexture& source) {
    for (int channel = 0; channel < 4; ++channel) {
        const std::optional<Term>& term = recipe.channels[channel];
        if (!term) continue;
        if (term->factor != 1) return false;
        if (channel == alpha && term->is_constant() && !source.texture.has_alpha) continue;
        const Sample* sample = term->as_sample();
        if (!sample || sample->source != &source || sample->channel != channel) return false;
        if (channel != alpha && sample->is_color != recipe.is_color) return false;
    }
    return true;
}

} // namespace

float unit(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

Vec3 unit(Vec3 value) {
    return {unit(value.r), unit(value.g), unit(value.b)};
}

std::pair<Vec4, TextureUse> MapMaker::color(Terms terms, bool with_alpha, std::string_view suffix) {
    fit.settle(std::span(terms).first(with_alpha ? 4 : 3));
    ImageRecipe recipe{{}, true, suffix};
    Vec4 factor(1);
    for (int channel = 0; channel < (with_alpha ? 4 : 3); ++channel) {
        const Term& term = terms[channel];
        factor[channel] = term.factor;
        if (term.factor != 0) recipe.channels[channel] = term.pattern();
    }
    return {factor, data(recipe)};
}

TextureUse MapMaker::over_area(ImageRecipe& recipe) {
    const Terms terms = recipe.terms();
    const AreaPlan plan =
        plan_area(terms, fit.mesh(), fit.unwrapped_set_for(terms), context_.settings.max_texture_size);
    const BakeArea& area = recipe.area.emplace(plan.area);
    if (!plan.repeats) fit.needs.unit_uv_sets |= 1 << area.uv_set;
    if (plan.loses_detail) losses.insert(lost_detail);
    has_baked = true;
    if (is_dry) return {};
    TextureUse map = use(baked_image(context_, recipe, shader_),
                         {.placement = {1.0F / area.size, -area.low / area.size, area.uv_set}});
    if (!plan.repeats) map.wrap_u = map.wrap_v = Wrap::clamp;
    return map;
}

TextureUse MapMaker::data(ImageRecipe recipe) {
    const Sample* first = first_sample(recipe);
    if (!first) return {};
    for (const Term& term : recipe.terms())
        if (term.function && (!term.function->is_aligned || term.function->sample.placement != first->placement))
            return over_area(recipe);
    placements.push_back(first->placement);
    const bool is_whole = is_whole_texture(recipe, *first->source);
    has_baked |= !is_whole;
    if (is_dry) return {};
    if (!is_whole) return use(baked_image(context_, recipe), *first);
    const ImageRole role = recipe.channels[alpha] ? ImageRole::color_and_alpha : ImageRole::color;
    return use(whole_image(context_, *first->source, role), *first);
}

TextureUse MapMaker::whole(const Term& term, ImageRole role) {
    if (term.is_constant()) return {};
    const Sample& sample = term.function->sample;
    placements.push_back(sample.placement);
    return is_dry ? TextureUse() : use(whole_image(context_, *sample.source, role), sample);
}

void MapMaker::check(const Term& term, std::string_view what) {
    if (term.is_inexact) losses.insert(fmt::format("a part of the {}", what));
}

TextureUse MapMaker::use(const MadeImage& made, const Sample& sample) {
    if (!damaged) damaged = made.damaged;
    return texture_use(made.image, sample);
}

} // namespace unprefab
