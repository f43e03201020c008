#include "api/conversion/root_selection.hpp"
#include "api/inputs/run.hpp"
#include "api/inputs/search.hpp"
#include "api/inputs/selection.hpp"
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
        json.member("name", root.name).member("handle", handle_of(root.key)).end_object();
    }
    return json.end_array();
}

void print_roots(const Library&, std::span<const Root> roots, const Print& print) {
    JsonWriter json;
    print(write_roots(json, roots).text());
}

/// Up to where the objects' rows begin.
void print_json_start(const Library& library, std::span<const Root> roots, const Print& print) {
    const std::vector<const Asset*> built = readable_built_files(library);
    JsonWriter json;
    json.begin_object().member("format", 1).key("unity_versions").array(unity_versions(library, built));
    print(write_roots(json.key("roots"), roots).key("objects").begin_array().text());
}

void print_json(const Library& library, std::span<const Root> roots, const Print& print) {
    const std::vector<const Asset*> built = readable_built_files(library);
    std::vector<const Asset*> assets = requested_source_assets(library);
    assets.insert(assets.end(), built.begin(), built.end());
    print_json_start(library, roots, print);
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

void print_found_json(const Library& library, const SearchResult& found, const Print& print) {
    print_json_start(library, found.roots, print);
    for (std::string_view separator; const FoundThing& thing : found.things) {
        const Asset& asset = *thing.key.asset;
        JsonWriter json;
        json.begin_object().member(asset.is_built ? "serialized_file" : "source", asset.source);
        json.member(asset.is_built ? "path_id" : "file_id", std::to_string(thing.key.id))
            .member("class", thing.class_name);
        json.member("name", thing.name).member("size", thing.size).member("holder", holder_of(asset));
        if (!thing.container.empty()) json.member("container", thing.container);
        print(std::exchange(separator, ",\n"));
        print(thing.key.id == 0 && !asset.is_built ? asset_row(asset) : json.end_object().take());
    }
    print("]}\n");
}

void print_versions_and_roots(const Library& library, std::span<const Root> roots, const Print& print) {
    for (const std::string& version : unity_versions(library, readable_built_files(library)))
        print(fmt::format("Unity {}\n", printable(version)));
    std::map<std::string_view, size_t> sharers;
    for (const Root& root : roots) ++sharers[root.source];
    for (const Root& root : roots) {
        const std::string own =
            sharers[root.source] == 1 ? "" : fmt::format("  ({}, {})", root.name, handle_of(root.key));
        print(fmt::format("{:<7} {}\n", name_of(root.kind), printable(root.source + own)));
    }
}

void print_found_text(const Library& library, const SearchResult& found, const Print& print) {
    print_versions_and_roots(library, found.roots, print);
    std::map<std::string, size_t> counts;
    for (const FoundThing& thing : found.things) {
        ++counts[thing.key.id == 0 ? "*" + thing.class_name : thing.class_name];
        if (thing.name.empty()) continue;
        const std::string as = thing.container.empty() ? "" : ", as " + thing.container;
        print(printable(fmt::format("{:<16} {:>11} B  {}  in {}{}", thing.class_name, thing.size, thing.name,
                                    holder_of(*thing.key.asset), as)) +
              '\n');
    }
    for (const auto& [kind, count] : counts) print(fmt::format("{:>7} {}\n", count, printable(kind)));
    if (!found.things.empty())
        print("`convert --select NAME` takes a scene, prefab or model, `convert --object NAME` a GameObject, and "
              "`extract --select NAME` any other asset.\n");
}

void print_text(const Library& library, std::span<const Root> roots, const Print& print) {
    print_versions_and_roots(library, roots, print);
    const std::vector<const Asset*> built = readable_built_files(library);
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
    return list_matching(inputs, {}, format, print);
}

Outcome list_matching(const Inputs& inputs, const ListFilter& filter, PrintFormat format, const Print& print) {
    if (inputs.select.empty() && filter.classes.empty() && filter.min_size == 0)
        return list_with(format == PrintFormat::json ? print_json : print_text, inputs, print);
    const auto command = [&](const Library& library, RecipeRun& recipe) {
        const SearchResult found = search_inputs(library, recipe.named_roots(library), inputs.select, filter);
        Report::Contents findings = library.report().contents();
        forget_warnings_about_unselected(library, inputs.select, findings, {});
        (format == PrintFormat::json ? print_found_json : print_found_text)(library, found, print);
        return std::vector<std::string>();
    };
    return run_command(inputs, command, Opening::all);
}

Outcome list_roots(const Inputs& inputs, const Print& print) {
    return list_with(print_roots, inputs, print);
}

} // namespace unprefab
