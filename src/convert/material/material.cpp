#include "convert/material/material.hpp"

#include "base/once.hpp"
#include "convert/material/custom_shader.hpp"
#include "convert/material/known_assets.hpp"
#include "convert/material/surface.hpp"

namespace unprefab {
namespace {

using MaterialPtr = std::shared_ptr<const Material>;

struct MaterialCache {
    OnceMap<ObjectKey, MaterialPtr> converted;
    OnceMap<Guid, MaterialPtr> known;
    Once<MaterialPtr> stand_in;
};

struct Choice {
    const ShaderFamily* family;
    bool is_guess = false;
};

/// A graph whose colour comes from code of its own tells less than its properties' names do.
bool tells_base_color(const ShaderFamily& graph, Properties& properties, std::string_view shader_name) {
    const Signal color = Evaluator(properties, graph, shader_name).color(Slot::base_color);
    return graph[Slot::base_color] && !color.terms[0].is_unknown;
}

Choice choose_family(const ShaderTable& table, const FoundShader& shader, Properties& properties) {
    if (const std::string mapped = table.mapper ? table.mapper(shader.name) : ""; !mapped.empty()) {
        if (const ShaderFamily* family = table.named(mapped)) return {family};
        fail(Code::no_match, "the map_shader hook gave \"{}\", which is no family of the shader table", mapped);
    }
    const ShaderFamily* listed = table.of_shader(shader.name);
    const bool is_overruled = listed && listed->is_supplied;
    if (shader.graph && !is_overruled && tells_base_color(*shader.graph, properties, shader.name))
        return {&*shader.graph};
    if (listed) return {listed};
    const ShaderFamily empty;
    Evaluator evaluator(properties, empty, shader.name);
    for (const ShaderFamily& family : table.families())
        if (evaluator.data(family.recognised_by).is_true()) return {&family, true};
    return {table.named("Any shader"), true};
}

void report_mapping(Report& report, Subject subject, const FoundShader& shader, Choice choice,
                    const std::set<std::string>& losses) {
    if (choice.is_guess) {
        report.warn(Code::guessed_shader, subject,
                    fmt::format("{}: {}, so the material is guessed from its properties' names{}", shader.name,
                                shader.declaration ? "it is not in the shader table" : "no input tells what it does",
                                choice.family->recognised_by ? " to be " + choice.family->name : ""));
    }
    if (!losses.empty()) {
        std::string message = shader.name + ": glTF does not show";
        for (const std::string& loss : losses) message.append(&loss == &*losses.begin() ? " " : "; ").append(loss);
        report.warn(Code::approximated, subject, std::move(message));
    }
    const ShaderMapping found = losses.empty() ? ShaderMapping::exact : ShaderMapping::approximate;
    report.count_material(shader.name, choice.is_guess ? ShaderMapping::guessed : found);
    report.count("materials", true);
}

MaterialPtr convert_saved(Context& context, const SavedMaterial& saved, const FoundShader& shader, int64_t id) {
    Properties properties(context, saved, shader.declaration ? &*shader.declaration : nullptr);
    const Choice choice = choose_family(shader_table(context), shader, properties);
    // Damaged pixels show only when they are decoded. The material is then made again, without that texture.
    while (true) {
        Evaluator evaluator(properties, *choice.family, shader.name);
        MapMaker maps(context);
        Material material = build_surface(evaluator, maps);
        if (maps.damaged) {
            properties.give_up(maps.damaged);
            continue;
        }
        material.name = saved.name;
        material.shader = shader.name;
        material.source = {saved.asset->source,
                           saved.asset->data || saved.asset->built_in != BuiltIn::no ? saved.asset : nullptr, id};
        keep_for_custom_shader(context, {saved.asset, id}, shader, properties, material);
        report_mapping(context.report, {saved.asset->source, saved.name}, shader, choice, maps.losses);
        return std::make_shared<Material>(std::move(material));
    }
}

/// `asset` stands for the file that holds it in Unity.
MaterialPtr convert_default(Context& context, Value fields, const Asset& asset, int64_t id) {
    SavedMaterial saved{&asset, fields["m_Name"].text()};
    saved.fill_from(&asset, fields);
    return convert_saved(context, saved, {std::string(fields["shader"].text())}, id);
}

MaterialPtr convert_object(Context& context, ObjectKey key) {
    const Asset& asset = *key.asset;
    if (asset.built_in != BuiltIn::no) {
        if (const Value fields = default_material_fields(asset.guid, key.id))
            return convert_default(context, fields, asset, key.id);
        if (!asset.data) fail(Code::unsupported, "the built-in material {} is not known", key.id);
    }
    const SavedMaterial saved = load_material(context.library, key);
    return convert_saved(context, saved, find_shader(context, saved), key.id);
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
        return convert_default(context, fields, {std::string(fields["source"].text()), guid}, main_material_id);
    });
}

MaterialPtr stand_in_material(Context& context) {
    return context.cache<MaterialCache>().stand_in.get([] {
        // Grey rather than Unity's magenta: the report says what is missing, and the model stays usable.
        return std::make_shared<const Material>(Material{.name = "Missing", .base_color = {Vec3(0.5F), 1}});
    });
}

} // namespace unprefab
