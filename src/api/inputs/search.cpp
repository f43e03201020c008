#include "api/inputs/search.hpp"

#include "api/inputs/selection.hpp"
#include "assets/container_names.hpp"
#include "base/text.hpp"
#include "storage/volume.hpp"

#include <algorithm>

namespace unprefab {
namespace {

bool passes(const ListFilter& filter, std::string_view class_name, uint64_t size) {
    return size >= filter.min_size &&
           (filter.classes.empty() || std::ranges::any_of(filter.classes, [&](const std::string& wanted) {
                return equal_ignoring_case(wanted, class_name);
            }));
}

std::vector<FoundThing> things_of(const Library& library, const Asset& asset, const ContainerNames& containers,
                                  const ListFilter& filter, bool opens_file) {
    std::vector<FoundThing> things;
    if (asset.meta && passes(filter, extension_of(asset.source), asset.data->size()))
        things.push_back(
            {{&asset}, extension_of(asset.source), std::string(stem_of(asset.source)), "", asset.data->size()});
    // A file that cannot be read is reported by the command that needs it.
    Report().attempt(Level::info, {}, [&] {
        if (!opens_file || library.format(asset) == AssetFormat::other) return;
        const ObjectFile& file = library.objects(asset);
        for (size_t index = 0; index < file.objects().size(); ++index) {
            const ObjectInfo& info = file.objects()[index];
            if (info.stripped || !passes(filter, class_name(info.class_id), info.size)) continue;
            FoundThing& thing =
                things.emplace_back(FoundThing{{&asset, info.id}, class_name(info.class_id), "", "", info.size});
            if (const auto named = containers.find(thing.key); named != containers.end())
                thing.container = named->second;
            Report().attempt(Level::info, {}, [&] { thing.name = file.name(index); });
        }
    });
    return things;
}

/// The files of the roots that the patterns name outright, or nothing if any is to be searched for. It spares importing
/// every model of a project.
std::optional<std::set<const Asset*>> named_files(std::span<const Root> roots, std::span<const Selectable> things,
                                                  std::span<const std::string> patterns) {
    if (patterns.empty()) return std::nullopt;
    std::set<const Asset*> files;
    for (const std::string& pattern : patterns) {
        Report ignored;
        const std::vector<size_t> found = select(things, {&pattern, 1}, ignored);
        if (found.empty() || pattern.find_first_of("*?") != std::string::npos) return std::nullopt;
        for (const size_t i : found) files.insert(roots[i].key.asset);
    }
    return files;
}

} // namespace

SearchResult search_inputs(const Library& library, std::span<const Root> roots, std::span<const std::string> patterns,
                           const ListFilter& filter) {
    std::vector<Root> candidates;
    std::vector<Selectable> selectables;
    for (const Root& root : roots) {
        if (!passes(filter, name_of(root.kind),
                    root.key.asset->is_built && root.key.id != 0 ? 0 : root.key.asset->data->size()))
            continue;
        candidates.push_back(root);
        selectables.push_back({root.source, root.name, root.keys, root.key});
    }
    const std::optional<std::set<const Asset*>> only = named_files(candidates, selectables, patterns);
    const ContainerNames containers = read_container_names(library);
    const std::span<const Asset* const> assets = library.assets();
    std::vector<std::vector<FoundThing>> by_asset(assets.size());
    library.pool().for_each(assets.size(), [&](size_t i) {
        const Asset& asset = *assets[i];
        if (asset.is_requested)
            by_asset[i] =
                things_of(library, asset, containers, filter, asset.is_built || !only || only->contains(&asset));
    });
    std::vector<FoundThing*> things;
    for (std::vector<FoundThing>& some : by_asset)
        for (FoundThing& thing : some) {
            // A project's object goes by its name alone, or any part of a folder's name would find all in its files.
            const bool has_path = thing.key.id == 0 || thing.key.asset->is_built || only;
            const std::string& source = !thing.container.empty() ? thing.container
                                        : has_path               ? thing.key.asset->source
                                                                 : thing.name;
            selectables.push_back({source, thing.name, {}, thing.key});
            things.push_back(&thing);
        }

    const std::string everything = "*";
    SearchResult result;
    if (selectables.empty())
        library.report().add(Level::error, Code::no_match, {}, "nothing is of that class and size");
    if (selectables.empty()) return result;
    for (const size_t i :
         select(selectables, patterns.empty() ? std::span(&everything, 1) : patterns, library.report())) {
        if (i < candidates.size())
            result.roots.push_back(candidates[i]);
        else
            result.things.push_back(*things[i - candidates.size()]);
    }
    return result;
}

std::string_view holder_of(const Asset& asset) {
    return asset.is_built && asset.volume && asset.volume->kind == Volume::Kind::bundle ? asset.volume->name
                                                                                        : asset.source;
}

} // namespace unprefab
