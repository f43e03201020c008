#include "api/inputs/selection.hpp"
#include "api/output/file_names.hpp"
#include "api/output/output_run.hpp"
#include "assets/addressables/addressables.hpp"
#include "convert/context.hpp"
#include "convert/extract/types.hpp"
#include "destinations/gltf/gltf.hpp"

#include <algorithm>
#include <numeric>

namespace unprefab {
namespace {

/// Writes the files of one item after another into the output folder.
class FolderSink final : public ExtractSink {
public:
    explicit FolderSink(OutputRun& run) : run_(run) {}

    void write_file(const std::string& path, ByteSpan content) override {
        if (run_.is_there_already(candidate, path, content))
            files.insert(path);
        else
            write(path, [&](const std::string& name) { run_.folder().write(name, content); });
    }

    void write_glb(const std::string& path, const Scene& scene) override {
        write(path, [&](const std::string& name) { write_gltf(scene, run_.folder(), name); });
    }

    // Of the item under way.
    size_t candidate = 0;
    std::set<std::string> files;

private:
    void write(const std::string& wanted, const std::function<void(const std::string& name)>& write_as) {
        const std::string name = run_.choose_name(candidate, wanted);
        write_as(name);
        files.insert(name);
    }

    OutputRun& run_;
};

Candidate candidate_of(const ExtractItem& item) {
    const bool is_built = item.key.asset && item.key.asset->is_built;
    return {
        {std::string(item.type->name), item.source, item.name, "", is_built ? item.key.asset->source : "", item.key.id},
        item.origin,
        item.stored};
}

/// A file such as an image is no Unity content, for which the library refuses it as an input, but it can be extracted.
void accept_as_inputs(std::span<const ExtractItem> items, Report& report) {
    report.remove_if([&](const Report::Finding& finding, const auto&) {
        return finding.code == Code::unrecognised && finding.level == Level::error &&
               std::ranges::any_of(items, [&](const ExtractItem& item) { return item.source == finding.asset; });
    });
}

std::vector<const ExtractType*> chosen_types(const std::vector<std::string>& names) {
    for (const std::string& name : names)
        if (std::ranges::count(extract_types(), name, &ExtractType::name) == 0)
            fail(Code::no_match, "{} is not a type of asset that can be extracted", name);
    std::vector<const ExtractType*> types;
    for (const ExtractType& type : extract_types())
        if (names.empty() ? !type.restores_files : std::ranges::count(names, type.name) != 0) types.push_back(&type);
    return types;
}

/// Type by type, so that no name depends on which others were asked for.
void make_stems_unique(std::vector<ExtractItem>& items) {
    std::vector<WantedName> wanted;
    wanted.reserve(items.size());
    for (const ExtractItem& item : items)
        wanted.push_back(
            {item.stem, "", fmt::format("{} {}", item.key.asset ? item.key.asset->source : "", item.key.id)});
    for (size_t i = 0; std::string& stem : assign_file_names(wanted)) items[i++].stem = std::move(stem);
}

std::vector<ExtractItem> items_of(const Library& library, std::span<const ExtractType* const> types) {
    const ContainerNames containers = read_container_names(library);
    std::vector<ExtractItem> all;
    for (const ExtractType* type : types) {
        std::vector<ExtractItem> items = plan_extraction(library, *type, containers, library.report());
        make_stems_unique(items);
        all.insert(all.end(), std::move_iterator(items.begin()), std::move_iterator(items.end()));
        library.report().count(type->plural, true, 0);
    }
    return all;
}

/// Tells where any object would be written, so that one file can name another whichever types are asked for.
class StemFinder {
public:
    StemFinder(const Library& library, const OutputRun& run) : library_(library), run_(run) {}

    std::string operator()(std::string_view type_name, ObjectKey key) {
        const std::map<ObjectKey, std::string>& stems = by_type_.get(type_name, [&] {
            const ExtractType& type = *std::ranges::find(extract_types(), type_name, &ExtractType::name);
            Report already_reported;
            std::vector<ExtractItem> items = plan_extraction(library_, type, {}, already_reported);
            make_stems_unique(items);
            std::map<ObjectKey, std::string> planned;
            for (ExtractItem& item : items)
                if (!run_.has_written(*item.origin)) planned.emplace(item.key, std::move(item.stem));
            return planned;
        });
        const auto found = stems.find(key);
        return found == stems.end() ? "" : found->second;
    }

private:
    const Library& library_;
    const OutputRun& run_;
    OnceMap<std::string_view, std::map<ObjectKey, std::string>> by_type_;
};

std::vector<size_t> selected_items(const Library& library, std::span<const ExtractItem> all,
                                   std::span<const std::string> patterns) {
    if (patterns.empty()) {
        std::vector<size_t> indices(all.size());
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }
    std::vector<Selectable> things;
    things.reserve(all.size());
    for (const ExtractItem& item : all) {
        Selectable& thing = things.emplace_back(Selectable{item.source, item.name, {}, item.key});
        if (item.key.asset) thing.keys = library.addressables().address_of(*item.key.asset, item.source).keys;
    }
    return select(things, patterns, library.report());
}

std::vector<std::string> extract_items(const Library& library, const RecipeRun& recipe, const Inputs& inputs,
                                       const ExtractOptions& options) {
    const std::vector<const ExtractType*> types = chosen_types(options.types);
    std::vector<ExtractItem> all = items_of(library, types);
    accept_as_inputs(all, library.report());
    OutputRun run(library, recipe, inputs, options.output);
    // With the output folder inside the input, each run would otherwise extract the files of the one before.
    std::erase_if(all, [&](const ExtractItem& item) { return run.has_written(*item.origin); });

    Candidates candidates{.command = "extract", .filters = options.types};
    for (const ExtractType* type : types) candidates.kinds.emplace(type->name);
    for (const ExtractItem& item : all) candidates.all.push_back(candidate_of(item));
    run.plan(std::move(candidates));

    const ConvertSettings settings;
    Context context(library, settings,
                    [&](std::string& path, ByteSpan content) { path = run.write_shared(path, content); });
    const std::vector<size_t> selected = selected_items(library, all, inputs.select);
    std::vector<ExtractItem> items;
    items.reserve(selected.size());
    for (const size_t index : selected) items.push_back(std::move(all[index]));
    const std::vector<ExtractBatch> batches = batches_of(context, items);
    if (batches.empty())
        report_nothing_to_do(library, "there is no asset of these types; `unprefab list` shows what there is");

    StemFinder stems(library, run);
    const auto extract_batch = [&](size_t number) {
        FolderSink sink(run);
        ExtractTask task{context, sink, options.raw, std::ref(stems)};
        for (const ExtractItem* item : batches[number]) {
            if (run.folder().is_full()) break;
            run.make(sink.candidate = selected[item - items.data()], [&] {
                sink.files.clear();
                extract_item(task, *item);
                return sink.files;
            });
        }
    };
    run.run_tasks(batches.size(), extract_batch, options.progress);
    std::vector<std::string> files = run.finish(false);
    run.write_record(std::nullopt);
    return files;
}

} // namespace

Outcome extract(const Inputs& inputs, const ExtractOptions& options) {
    const auto command = [&](const Library& library, const RecipeRun& recipe) {
        return extract_items(library, recipe, inputs, options);
    };
    return run_command(inputs, command, Opening::all);
}

std::vector<std::string> extract_type_names() {
    std::vector<std::string> names;
    for (const ExtractType& type : extract_types()) names.emplace_back(type.name);
    return names;
}

} // namespace unprefab
