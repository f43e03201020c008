#include "convert/material/shader_lookup.hpp"

#include "assets/shader/graph/shader_graph.hpp"
#include "assets/shader/includes.hpp"
#include "base/once.hpp"
#include "base/text.hpp"
#include "convert/material/known_assets.hpp"

namespace unprefab {
namespace {

struct ShaderCache {
    /// By the asset, if an input holds it, then by GUID and id.
    OnceMap<std::tuple<const Asset*, Guid, int64_t>, FoundShader> shaders;
    OnceMap<std::string, FoundShader> originals;
    Once<std::map<std::string, const Asset*, std::less<>>> files_by_name;
};

ShaderGraph::Files files_beside(Context& context, const Asset& graph) {
    const Library& library = context.library;
    return {[&library](const Guid& guid) {
                const Asset* asset = library.find(guid);
                return asset ? asset->source : std::string();
            },
            [&library](const Guid& guid) { return std::string(library.contents(*library.find(guid)).text()); },
            context.cache<IncludeFiles>().finder(library, graph)};
}

void read_declaration(Context& context, ObjectKey key, FoundShader& found) {
    const Library& library = context.library;
    const Asset& asset = *key.asset;
    if (library.format(asset) != AssetFormat::other) {
        found.declaration = read_built_shader(library.read(key).fields, library.objects(asset).version());
    } else if (extension_of(asset.source) == ".shadergraph") {
        found.graph =
            std::make_shared<ShaderGraph>(asset.source, library.contents(asset).text(), files_beside(context, asset));
        found.declaration = found.graph->shader();
        found.asset = &asset;
    } else if (extension_of(asset.source) == ".shader") {
        found.declaration = parse_shader(shader_with_includes(library, asset));
        found.asset = &asset;
    } else {
        // A plug-in's importer generates it from a language of its own.
        found.name = stem_of(asset.source);
    }
}

bool is_locked(const SavedMaterial& material) {
    const auto flag = material.numbers.find("_ShaderOptimizerEnabled");
    return flag != material.numbers.end() && flag->second != 0;
}

/// Null when no input holds it, which is usual for a package's shader.
const Asset* asset_of(const Library& library, const SavedMaterial& material) {
    try {
        const auto key = library.resolve(*material.asset, material.shader);
        return key ? key->asset : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

} // namespace

const ShaderTable& shader_table(const Context& context) {
    return context.settings.shader_table ? *context.settings.shader_table : ShaderTable::built_in();
}

const Asset* shader_file_named(Context& context, std::string_view name) {
    const auto& files = context.cache<ShaderCache>().files_by_name.get([&] {
        std::map<std::string, const Asset*, std::less<>> by_name;
        for (const Asset* asset : context.library.assets())
            if (extension_of(asset->source) == ".shader")
                Report().attempt(Level::info, {}, [&] {
                    by_name.emplace(parse_shader(context.library.contents(*asset).text()).name, asset);
                });
        return by_name;
    });
    const auto found = files.find(name);
    return found == files.end() ? nullptr : found->second;
}

const FoundShader& find_shader(Context& context, const SavedMaterial& material) {
    const Library& library = context.library;
    // A locked material has a shader that was generated for it alone, and names the one that it was made from.
    if (const auto original = material.tags.find("OriginalShader");
        original != material.tags.end() && is_locked(material)) {
        const std::string name(original->second);
        return context.cache<ShaderCache>().originals.get(name, [&] { return FoundShader{name}; });
    }
    const int64_t id = Reference::of(material.shader).id;
    const Asset* asset = asset_of(library, material);
    const bool is_built_in = asset && asset->built_in != BuiltIn::no;
    const Guid guid = library.guid_of(*material.asset, material.shader);

    return context.cache<ShaderCache>().shaders.get({asset, guid, id}, [&] {
        FoundShader found{std::string(known_shader_name(guid, id)), guid};
        // The table tells all about Unity's own, and a player holds them without their layout.
        if (asset && asset->data && !(is_built_in && !found.name.empty())) {
            context.report.attempt(Level::warning, {asset->source, {}},
                                   [&] { read_declaration(context, {asset, id}, found); });
        }
        const bool keeps_known_name = !found.name.empty() && !found.graph;
        if (found.declaration && !keeps_known_name) found.name = found.declaration->name;
        if (found.name.empty() && id == 0) found.name = "no shader";
        if (found.name.empty())
            found.name = fmt::format("unknown shader {}", guid && !is_built_in ? guid.text() : std::to_string(id));
        return found;
    });
}

} // namespace unprefab
