#include "convert/material/material.hpp"

#include "base/once.hpp"
#include "convert/material/custom_shader.hpp"
#include "convert/material/known_assets.hpp"
#include "convert/material/origin.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using MaterialPtr = std::shared_ptr<const Material>;

struct MaterialCache {
    OnceMap<ObjectKey, MaterialPtr> converted;
    OnceMap<Guid, MaterialPtr> known;
    Once<MaterialPtr> stand_in;
};

void report_mapping(const MaterialOrigin& origin, const std::set<std::string>& notes,
                    const std::set<std::string>& losses) {
    Report& report = origin.context.report;
    const Subject subject{origin.saved.asset->source, origin.saved.name};
    const FoundShader& shader = *origin.shader;
    if (origin.is_guess) {
        const std::string cause = !notes.empty()       ? *notes.begin()
                                  : shader.declaration ? "it is not in the shader table"
                                                       : "no input tells what it does";
        report.warn(Code::guessed_shader, subject,
                    fmt::format("{}: {}, so the material is guessed from its properties' names{}", shader.name, cause,
                                origin.family->recognised_by ? " to be " + origin.family->name : ""));
    } else {
        for (const std::string& note : notes) report.warn(Code::approximated, subject, shader.name + ": " + note);
    }
    report_losses(origin, losses);
    const ShaderMapping found = losses.empty() && notes.empty() ? ShaderMapping::exact : ShaderMapping::approximate;
    report.count_material(shader.name, origin.is_guess ? ShaderMapping::guessed : found);
    report.count("materials", true);
}

/// Whether one set of plain maps and factors says all that the passes do.
bool is_plain(const MaterialOrigin& origin, const MapMaker& maps, const Material& material) {
    const bool are_placed_alike = std::ranges::all_of(maps.placements, [&](const UvPlacement& placement) {
        return placement == maps.placements.front() && placement.uv_set == 0;
    });
    const RenderState& state = *material.state;
    return origin.passes.passes.size() == 1 && maps.losses.empty() && !maps.has_baked && !maps.fit.needs.surface &&
           !maps.fit.needs.placement && are_placed_alike && state.draws_color &&
           state.depth_test != DepthTest::farther && (!state.clips || state.blend == BlendMode::opaque);
}

/// A destination with shaders of its own bakes nothing for one mesh.
void note_unfitted(MapMaker& maps) {
    if (maps.fit.is_rough || maps.fit.needs.placement) maps.losses.insert("how it varies over the mesh");
    if (maps.fit.needs.unit_uv_sets != 0) maps.losses.insert("its baked maps beyond UVs from 0 to 1");
}

MaterialPtr convert_origin(const std::shared_ptr<MaterialOrigin>& origin, int64_t id) {
    Context& context = origin->context;
    Properties& properties = origin->properties;
    std::optional<MapMaker> maps;
    bool has_shading = context.settings.native_shading && !origin->family;
    MaterialOrigin::Lowered lowered = origin->lower(properties, maps, nullptr, has_shading);
    if (has_shading && lowered.notes.empty() && is_plain(*origin, *maps, lowered.material)) {
        has_shading = false;
        lowered = origin->lower(properties, maps, nullptr, false);
    }
    Material& material = lowered.material;
    if (has_shading) {
        material.shading = shading_of(context, *origin->shader, origin->passes, properties);
        lowered.notes = notes_of(*material.shading);
        maps->losses.clear();
        for (const ShadingPass& pass : material.shading->passes)
            material.uses_vertex_colors |= (pass.surface->dependencies() & shading::depends::on_vertex_color) != 0;
    } else if (context.settings.native_shading) {
        note_unfitted(*maps);
    }
    origin->needs = maps->fit.needs;
    lowered.notes.insert(origin->passes.notes.begin(), origin->passes.notes.end());

    const SavedMaterial& saved = origin->saved;
    material.name = saved.name;
    material.shader = origin->shader->name;
    material.source = {saved.asset->source,
                       saved.asset->data || saved.asset->built_in != BuiltIn::no ? saved.asset : nullptr, id};
    material.origin = origin;
    keep_for_custom_shader(context, {saved.asset, id}, *origin->shader, properties, material);
    report_mapping(*origin, lowered.notes, maps->losses);
    return std::make_shared<Material>(std::move(material));
}

/// `asset` stands for the file that holds it in Unity.
MaterialPtr convert_default(Context& context, Value fields, const Asset& asset, int64_t id,
                            std::unique_ptr<Asset> own_asset = nullptr) {
    SavedMaterial saved{&asset, fields["m_Name"].text()};
    saved.fill_from(&asset, fields);
    auto shader = std::make_shared<const FoundShader>(FoundShader{std::string(fields["shader"].text())});
    return convert_origin(
        std::make_shared<MaterialOrigin>(context, std::move(saved), std::move(shader), std::move(own_asset)), id);
}

MaterialPtr convert_object(Context& context, ObjectKey key) {
    const Asset& asset = *key.asset;
    if (asset.built_in != BuiltIn::no) {
        if (const Value fields = default_material_fields(asset.guid, key.id))
            return convert_default(context, fields, asset, key.id);
        if (!asset.data) fail(Code::unsupported, "the built-in material {} is not known", key.id);
    }
    SavedMaterial saved = load_material(context.library, key);
    // The run's cache owns it.
    std::shared_ptr<const FoundShader> shader(std::shared_ptr<void>(), &find_shader(context, saved));
    return convert_origin(std::make_shared<MaterialOrigin>(context, std::move(saved), std::move(shader)), key.id);
}

} // namespace

MaterialPtr convert_material(Context& context, ObjectKey key) {
    return context.cache<MaterialCache>().converted.get(key, [&] {
        MaterialPtr material;
        if (context.report.attempt(Level::warning, {key.asset->source, {}},
                                   [&] { material = convert_object(context, key); }))
            return material;
        context.report.count("materials", false);
        return stand_in_material(context);
    });
}

MaterialPtr known_material(Context& context, const Guid& guid) {
    constexpr int64_t main_material_id = 2'100'000;
    return context.cache<MaterialCache>().known.get(guid, [&]() -> MaterialPtr {
        const Value fields = default_material_fields(guid, main_material_id);
        if (!fields) return nullptr;
        auto asset = std::make_unique<Asset>(Asset{std::string(fields["source"].text()), guid});
        const Asset& holder = *asset;
        return convert_default(context, fields, holder, main_material_id, std::move(asset));
    });
}

Material with_maps(const Material& material) {
    if (!material.shading) return material;
    Properties values = material.origin->properties;
    std::optional<MapMaker> maps;
    const Material made = material.origin->lower(values, maps, nullptr, false).material;
    note_unfitted(*maps);
    report_losses(*material.origin, maps->losses);
    Material result = material;
    for (const auto map : {&Material::base_color_map, &Material::metallic_roughness_map, &Material::normal_map,
                           &Material::occlusion_map, &Material::emission_map})
        result.*map = made.*map;
    result.shading = nullptr;
    return result;
}

MaterialPtr stand_in_material(Context& context) {
    return context.cache<MaterialCache>().stand_in.get([] {
        // Grey rather than Unity's magenta: the report says what is missing, and the model stays usable.
        return std::make_shared<const Material>(Material{.name = "Missing", .base_color = {Vec3(0.5F), 1}});
    });
}

} // namespace unprefab
