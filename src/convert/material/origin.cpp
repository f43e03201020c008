#include "convert/material/origin.hpp"

#include "convert/material/graph_terms.hpp"

#include <algorithm>

namespace unprefab {

MaterialOrigin::MaterialOrigin(Context& run, SavedMaterial saved_material, std::shared_ptr<const FoundShader> found,
                               std::unique_ptr<Asset> asset)
    : context(run), own_asset(std::move(asset)), saved(std::move(saved_material)), shader(std::move(found)),
      properties(run, saved, shader->declaration ? &*shader->declaration : nullptr) {
    choose_family();
}

/// Code whose colour is all unknown tells less than its properties' names do.
bool MaterialOrigin::reads_code() {
    if (!shader->asset) return false;
    passes = read_passes(context, *shader, properties);
    if (passes.passes.empty() || !passes.stand_in.empty()) return false;
    GraphTerms terms = graph_terms(context, passes.passes[passes.main], properties);
    if (terms.is_unknown) passes.notes.merge(terms.notes);
    return !terms.is_unknown;
}

void MaterialOrigin::choose_family() {
    const ShaderTable& table = shader_table(context);
    if (const std::string mapped = table.mapper ? table.mapper(shader->name) : ""; !mapped.empty()) {
        family = table.named(mapped);
        if (!family)
            fail(Code::no_match, "the map_shader hook gave \"{}\", which is no family of the shader table", mapped);
        return;
    }
    const ShaderFamily* listed = table.of_shader(shader->name);
    if (listed) {
        if (shader->graph && !listed->is_supplied && reads_code()) return;
        family = listed;
        passes = {};
        return;
    }
    const ShaderFamily empty;
    Evaluator evaluator(properties, empty, shader->name);
    const auto recognised = [&](bool only_before_code) -> const ShaderFamily* {
        for (const ShaderFamily& row : table.families()) {
            // A row keeps a toon shader's shades and outline, which its code would not give.
            const bool wins = !shader->graph && (row.is_supplied || row[Slot::shade_color]);
            if ((wins || !only_before_code) && evaluator.data(row.recognised_by).is_true()) return &row;
        }
        return nullptr;
    };
    if (shader->asset) family = recognised(true);
    if (!family && reads_code()) return;
    if (!passes.stand_in.empty()) {
        family = table.of_shader(passes.stand_in);
        if (!passes.passes.empty())
            passes.notes.insert("the passes that it adds to those of " + passes.stand_in + " are left out");
        return;
    }
    is_guess = true;
    if (!family) family = recognised(false);
    if (!family) family = table.named("Any shader");
}

MaterialOrigin::Lowered MaterialOrigin::lower(Properties& values, std::optional<MapMaker>& maps,
                                              const MeshSurface* mesh, bool is_dry) const {
    // Damaged pixels show only when they are decoded. The material is then made again, without that texture.
    while (true) {
        maps.emplace(context, shader->name, mesh).is_dry = is_dry;
        Lowered lowered;
        if (family) {
            Evaluator evaluator(values, *family, passes.stand_in.empty() ? shader->name : passes.stand_in);
            lowered = {lower_surface(table_terms(evaluator), *maps)};
            add_family_parts(evaluator, *maps, lowered.material);
        } else {
            GraphTerms terms = graph_terms(context, passes.passes[passes.main], values);
            lowered = {lower_surface(terms.surface, *maps), std::move(terms.notes)};
            maps->losses.merge(terms.losses);
            if (std::ranges::count_if(passes.passes, [](const ShadingPass& pass) { return pass.state.draws_color; }) >
                1)
                maps->losses.insert("its further passes, such as an outline");
        }
        if (!maps->damaged) return lowered;
        values.give_up(maps->damaged);
    }
}

void report_losses(const MaterialOrigin& origin, const std::set<std::string>& losses) {
    if (losses.empty()) return;
    Context& context = origin.context;
    const std::string& shader = origin.shader->name;
    std::string message =
        shader + (context.settings.native_shading ? ": the standard material does not show" : ": glTF does not show");
    for (const std::string& loss : losses) message.append(&loss == &*losses.begin() ? " " : "; ").append(loss);
    context.report.warn(Code::approximated, {origin.saved.asset->source, origin.saved.name}, std::move(message));
    context.report.count_material(shader, ShaderMapping::approximate, 0);
}

} // namespace unprefab
