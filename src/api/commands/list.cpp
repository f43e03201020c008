#include "api/conversion/root_selection.hpp"
#include "api/inputs/run.hpp"
#include "api/inputs/unselected.hpp"
#include "api/printing/ordered_print.hpp"
#include "assets/container_names.hpp"
#include "assets/prefab/prefabs.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "recipes/recipe_run.hpp"

#include <set>

namespace unprefab {
namespace {

std::vector<const Asset*> requested_source_assets(const Library& library) {
    std::vector<const Asset*> assets;
    for (const Asset* asset : library.assets())
        if (asset->is_requested && asset->meta) assets.push_back(asset);
    return assets;
}

std::set<std::string> unity_versions(const Library& library, std::span<const Asset* const> built) {
    std::set<std::string> versions;
    for (const Asset* asset : built) versions.emplace(library.objects(*asset).version_text());
    if (const Asset* file = library.find("ProjectSettings/ProjectVersion.txt")) {
        const Bytes text = library.contents(*file);
        const std::vector<std::string_view> parts = split(split(text.text(), '\n').front(), ':');
        versions.emplace(trim(parts.back()));
    }
    return versions;
}

std::string object_rows(const Library& library, const Asset& asset) {
    const ObjectFile& file = library.objects(asset);
    JsonWriter json;
    for (size_t index = 0; index < file.objects().size(); ++index) {
        const ObjectInfo& info = file.objects()[index];
        std::string name;
        library.report().attempt(Level::info, {asset.source}, [&] { name = file.name(index); });
        json.begin_object().member("serialized_file", asset.source).member("path_id", std::to_string(info.id));
        json.member("class", class_name(info.class_id)).member("name", name).member("size", info.size).end_object();
    }
    return json.take();
}

std::string asset_row(const Asset& asset) {
    JsonWriter json;
    json.begin_object().member("source", asset.source).member("guid", asset.guid.text());
    return json.member("name", stem_of(asset.source)).member("size", asset.data->size()).end_object().take();
}

JsonWriter& write_roots(JsonWriter& json, std::span<const Root> roots) {
    json.begin_array();
    for (const Root& root : roots) {
        json.begin_object().member("kind", name_of(root.kind)).member("source", root.source);
        json.member("name", root.name).end_object();
    }
    return json.end_array();
}

void print_roots(const Library&, std::span<const Root> roots, const Print& print) {
    JsonWriter json;
    print(write_roots(json, roots).text());
}

void print_json(const Library& library, std::span<const Root> roots, const Print& print) {
    const std::vector<const Asset*> built = readable_built_files(library);
    std::vector<const Asset*> assets = requested_source_assets(library);
    assets.insert(assets.end(), built.begin(), built.end());
    JsonWriter json;
    json.begin_object().member("format", 1).key("unity_versions").array(unity_versions(library, built));
    print(write_roots(json.key("roots"), roots).key("objects").begin_array().text());
    std::string_view separator;
    print_in_order(
        library.pool(), assets.size(),
        [&](size_t i) { return assets[i]->is_built ? object_rows(library, *assets[i]) : asset_row(*assets[i]); },
        [&](std::string_view rows) {
            print(std::exchange(separator, ",\n"));
            print(rows);
        });
    print("]}\n");
}

void print_text(const Library& library, std::span<const Root> roots, const Print& print) {
    const std::vector<const Asset*> built = readable_built_files(library);
    for (const std::string& version : unity_versions(library, built))
        print(fmt::format("Unity {}\n", printable(version)));
    for (const Root& root : roots) print(fmt::format("{:<7} {}\n", name_of(root.kind), printable(root.source)));
    std::map<ClassId, size_t> classes;
    for (const Asset* asset : built)
        for (const ObjectInfo& info : library.objects(*asset).objects()) ++classes[info.class_id];
    std::map<std::string, size_t> counts;
    for (const auto& [class_id, count] : classes) counts[class_name(class_id)] = count;
    for (const Asset* asset : requested_source_assets(library)) ++counts["*" + extension_of(asset->source)];
    for (const auto& [kind, count] : counts) print(fmt::format("{:>7} {}\n", count, printable(kind)));
}

Outcome list_with(decltype(print_text) printer, const Inputs& inputs, const Print& print) {
    const auto command = [&](const Library& library, RecipeRun& recipe) {
        const std::vector<Root> all = recipe.named_roots(library);
        Prefabs prefabs(library);
        std::vector<Root> roots;
        const std::vector<size_t> chosen = inputs.select.empty() ? recipe.default_roots(library, prefabs, all)
                                                                 : select_roots(library, all, inputs.select);
        roots.reserve(chosen.size());
        for (const size_t i : chosen) roots.push_back(all[i]);
        Report::Contents findings = library.report().contents();
        forget_warnings_about_unselected(library, inputs.select, findings, {});
        printer(library, roots, print);
        return std::vector<std::string>();
    };
    return run_command(inputs, command, Opening::roots_only);
}

} // namespace

Outcome list(const Inputs& inputs, PrintFormat format, const Print& print) {
    return list_with(format == PrintFormat::json ? print_json : print_text, inputs, print);
}

Outcome list_roots(const Inputs& inputs, const Print& print) {
    return list_with(print_roots, inputs, print);
}

} // namespace unprefab
