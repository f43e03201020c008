#include "convert/material/surface.hpp"

#include <algorithm>

namespace unprefab {
namespace {

void read_color(const Signal& signal, std::string_view suffix, MapMaker& maps, Vec3& color, TextureUse& map) {
    if (!signal.is_present) return;
    Terms terms = signal.terms;
    for (Term& term : terms) term = fitted(term, std::max(term.factor, 1.0F));
    Vec4 factor;
    std::tie(factor, map) = maps.color(terms, false, suffix);
    color = unit(Vec3(factor));
}

void read_outline(Evaluator& evaluator, MapMaker& maps, Toon& toon) {
    constexpr float world = 1;
    constexpr float screen = 2;
    const float mode = evaluator.number(Slot::outline_mode, 0);
    toon.outline_width = unit(evaluator.number(Slot::outline_width, 0));
    if ((mode != world && mode != screen) || toon.outline_width == 0) return;
    toon.outline_mode = mode == world ? OutlineMode::world : OutlineMode::screen;
    Term width = evaluator.data(Slot::outline_width).terms[0];
    maps.fit.settle(std::span(&width, 1));
    toon.outline_width_map = maps.data({{std::nullopt, width.pattern()}, false, "_outline"});
    const Signal color = evaluator.color(Slot::outline_color);
    if (color.is_present) toon.outline_color = unit(Vec3(color.factors()));
    toon.outline_lighting_mix = unit(evaluator.number(Slot::outline_lighting_mix, toon.outline_lighting_mix));
}

} // namespace

std::optional<Toon> build_toon(Evaluator& evaluator, MapMaker& maps) {
    if (!evaluator.family()[Slot::shade_color]) return std::nullopt;
    Toon toon;
    toon.shade_color = Vec3(1);
    read_color(evaluator.color(Slot::shade_color), "_shade", maps, toon.shade_color, toon.shade_map);
    toon.shading_shift = std::clamp(evaluator.number(Slot::shading_shift, toon.shading_shift), -1.0F, 1.0F);
    toon.shading_toony = unit(evaluator.number(Slot::shading_toony, toon.shading_toony));
    toon.gi_equalization = unit(evaluator.number(Slot::gi_equalization, toon.gi_equalization));

    if (const Signal matcap = evaluator.color(Slot::matcap); matcap.terms[0].function) {
        read_color(matcap, "_matcap", maps, toon.matcap_color, toon.matcap_map);
        // The view places it, not the mesh.
        toon.matcap_map = {toon.matcap_map.image, Wrap::clamp, Wrap::clamp};
    }
    read_color(evaluator.color(Slot::rim_color), "_rim", maps, toon.rim_color, toon.rim_map);
    toon.rim_power = std::max(evaluator.number(Slot::rim_power, toon.rim_power), 0.0F);
    toon.rim_lift = unit(evaluator.number(Slot::rim_lift, toon.rim_lift));
    toon.rim_lighting_mix = unit(evaluator.number(Slot::rim_lighting_mix, toon.rim_lighting_mix));
    read_outline(evaluator, maps, toon);
    toon.blends_with_depth_write = evaluator.holds(Slot::transparent) && evaluator.holds(Slot::depth_write);
    return toon;
}

} // namespace unprefab
