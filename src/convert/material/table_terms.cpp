#include "convert/material/render_state.hpp"
#include "convert/material/surface.hpp"

namespace unprefab {

SurfaceTerms table_terms(Evaluator& evaluator) {
    SurfaceTerms terms{render_state_of(evaluator), evaluator.holds(Slot::unlit)};
    if (!terms.state.draws_color) return terms;
    terms.base = evaluator.color(Slot::base_color).terms;
    if (evaluator.family()[Slot::alpha]) terms.base[alpha] = evaluator.data(Slot::alpha).terms[0];
    terms.uses_vertex_colors = terms.base[0].by_vertex_color || evaluator.holds(Slot::vertex_colors);
    terms.is_gamma_space = evaluator.properties().is_gamma_space();
    if (terms.state.clips) terms.cutoff = evaluator.number(Slot::cutoff, terms.cutoff);
    if (terms.is_unlit) return terms;

    terms.has_highlights = evaluator.number(Slot::highlights, 1) != 0;
    terms.specular = evaluator.color(Slot::specular);
    if (!terms.specular.is_present || terms.specular.terms[0].is_unknown)
        terms.metallic = evaluator.data(Slot::metallic);
    terms.smoothness = evaluator.data(Slot::smoothness);
    terms.occlusion = evaluator.data(Slot::occlusion);
    terms.occlusion_strength = evaluator.number(Slot::occlusion_strength, 1);
    terms.normal_map = evaluator.data(Slot::normal).terms[0];
    terms.emission = evaluator.color(Slot::emission);
    return terms;
}

void add_family_parts(Evaluator& evaluator, MapMaker& maps, Material& material) {
    if (!material.state->draws_color) return;
    if (!material.is_unlit) material.toon = build_toon(evaluator, maps);
    for (const auto& [key, formula] : evaluator.family().extras) {
        const Signal signal = evaluator.data(formula);
        const Term& first = signal.terms[0];
        if (!signal.is_present || signal.lacks_texture) continue;
        if (first.function) {
            const ImageRole role =
                key.find("normal") == std::string::npos ? ImageRole::color_and_alpha : ImageRole::normals;
            material.extra_maps.emplace_back(key, maps.whole(first, role));
        } else {
            material.extra_factors.emplace_back(key, signal.factors());
        }
    }
    for (const auto& [what, condition] : evaluator.family().losses)
        if (evaluator.data(condition).is_true()) maps.losses.insert(what);
}

} // namespace unprefab
