#include "convert/material/bake_area.hpp"

#include <algorithm>
#include <bit>

namespace unprefab {
namespace {

/// What the terms read.
struct Readings {
    std::vector<const Sample*> samples;
    std::vector<const Sample*> lookups;
    uint8_t uv_sets = 0;
    bool has_attributes = false;
    size_t steps = 0;
};

Readings readings_of(const Terms& terms) {
    Readings found;
    for_each_function(terms, [&](const PixelFunction& function) {
        if (function.kind == PixelFunction::Kind::sample) found.samples.push_back(&function.sample);
        if (function.kind == PixelFunction::Kind::lookup) found.lookups.push_back(&function.sample);
        found.uv_sets |= function.uv_sets;
        found.has_attributes |= function.attributes != 0;
        ++found.steps;
    });
    return found;
}

/// The shortest length along an axis after which all the samples repeat, if it is a few tiles of the coarsest.
std::optional<float> period_of(const std::vector<const Sample*>& samples, int axis) {
    constexpr int most_tiles = 4;
    constexpr float slack = 1e-3F;
    float coarsest = INFINITY;
    for (const Sample* sample : samples) {
        const Texture& texture = sample->source->texture;
        if ((axis == 0 ? texture.wrap_u : texture.wrap_v) != TextureWrap::repeat) return std::nullopt;
        coarsest = std::min(coarsest, std::abs(sample->placement.scale[axis]));
    }
    for (int tiles = 1; tiles <= most_tiles && std::isnormal(coarsest); ++tiles) {
        const float period = static_cast<float>(tiles) / coarsest;
        if (std::ranges::all_of(samples, [&](const Sample* sample) {
                const float repeats = sample->placement.scale[axis] * period;
                return std::abs(repeats - std::round(repeats)) < slack;
            }))
            return period;
    }
    return std::nullopt;
}

Vec2 size_of(const Sample& sample) {
    return {sample.source->texture.width, sample.source->texture.height};
}

void choose_resolution(const Readings& readings, int longest_side, AreaPlan& plan) {
    constexpr float for_arithmetic = 512;
    constexpr float usual_limit = 2048;
    // About a second's work.
    constexpr float most_steps = 2e9F;
    Vec2 wanted(readings.has_attributes || plan.area.mesh ? for_arithmetic : 1);
    Vec2 limit(usual_limit);
    for (const Sample* sample : readings.samples) {
        wanted = glm::max(wanted, size_of(*sample) * glm::abs(sample->placement.scale) * plan.area.size);
        limit = glm::max(limit, size_of(*sample));
    }
    for (const Sample* lookup : readings.lookups) wanted = glm::max(wanted, size_of(*lookup));
    limit = glm::min(limit, std::sqrt(most_steps / static_cast<float>(readings.steps)));
    plan.loses_detail = wanted.x > 2 * limit.x || wanted.y > 2 * limit.y;
    if (longest_side > 0) limit = glm::min(limit, static_cast<float>(longest_side));
    const auto side = [&](int axis) {
        return std::max(static_cast<int>(wanted[axis] < limit[axis] ? wanted[axis] + 0.5F : limit[axis]), 1);
    };
    plan.area.width = side(0);
    plan.area.height = side(1);
}

} // namespace

AreaPlan plan_area(const Terms& terms, const MeshSurface* mesh, std::optional<int> unwrapped_set, int longest_side) {
    const Readings readings = readings_of(terms);
    AreaPlan plan{{.uv_set = unwrapped_set.value_or(readings.uv_sets == 0 ? 0 : std::countr_zero(readings.uv_sets)),
                   .mesh = unwrapped_set ? mesh : nullptr}};
    const std::array periods{period_of(readings.samples, 0), period_of(readings.samples, 1)};
    plan.repeats = !unwrapped_set && !readings.has_attributes && periods[0] && periods[1];
    for (int axis = 0; axis < 2; ++axis) {
        if (plan.repeats) {
            plan.area.size[axis] = *periods[axis];
        } else if (mesh) {
            Vec2 range = mesh->range({MeshAttribute::Kind::uv, 2 * plan.area.uv_set + axis});
            // Whole numbers let many meshes share the image.
            if (!unwrapped_set) range = {std::floor(range.x + 0.01F), std::ceil(range.y - 0.01F)};
            plan.area.low[axis] = range.x;
            plan.area.size[axis] = range.y > range.x ? range.y - range.x : 1;
        }
    }
    choose_resolution(readings, longest_side, plan);
    return plan;
}

} // namespace unprefab
