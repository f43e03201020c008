#include "api/file_names.hpp"
#include "api/output_run.hpp"
#include "api/selection.hpp"
#include "assets/addressables/addressables.hpp"
#include "convert/context.hpp"
#include "convert/extract/types.hpp"
#include "writers/gltf/gltf.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// Writes into the output folder, and notes a manifest row for each file.
class FolderSink final : public ExtractSink {
public:
    explicit FolderSink(const OutputFolder& folder) : folder_(folder) {}

    void write_file(const ExtractItem& item, const std::string& path, ByteSpan content) override {
        folder_.write(path, content);
        add_row(item, path);
    }

    void write_glb(const ExtractItem& item, const std::string& path, const Scene& scene) override {
        write_gltf(scene, folder_, path);
        add_row(item, path);
    }

    std::vector<ManifestRow> rows;

private:
    void add_row(const ExtractItem& item, const std::string& path) {
        const bool is_built = item.key.asset && item.key.asset->is_built;
        rows.push_back({std::string(item.type->name), item.source, item.name, path,
                        is_built ? item.key.asset->source : "", item.key.id});
    }

    const OutputFolder& folder_;
};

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

std::vector<ExtractItem> selected_items(const Library& library, const std::vector<std::string>& type_names,
                                        std::span<const std::string> patterns) {
    const ContainerNames containers = read_container_names(library);
    std::vector<ExtractItem> all;
    for (const ExtractType* type : chosen_types(type_names)) {
        std::vector<ExtractItem> items = plan_extraction(library, *type, containers);
        make_stems_unique(items);
        all.insert(all.end(), std::move_iterator(items.begin()), std::move_iterator(items.end()));
        library.report().count(type->plural, true, 0);
    }
    if (patterns.empty()) return all;
    std::vector<Selectable> things;
    things.reserve(all.size());
    for (const ExtractItem& item : all) {
        Selectable& thing = things.emplace_back(Selectable{item.source, item.name});
        if (item.key.asset) thing.keys = library.addressables().address_of(*item.key.asset, item.source).keys;
    }
    std::vector<ExtractItem> selected;
    for (const size_t i : select(things, patterns, library.report())) selected.push_back(all[i]);
    return selected;
}

} // namespace

Outcome extract(const Inputs& inputs, const ExtractOptions& options) {
    const auto command = [&](const Library& library, const RecipeRun& recipe) {
        OutputRun run(library, recipe, options.output, options.progress);
        const ConvertSettings settings;
        Context context(library, settings,
                        [&](std::string_view path, ByteSpan content) { run.folder().write(path, content); });
        const std::vector<ExtractItem> items = selected_items(library, options.types, inputs.select);
        const std::vector<ExtractBatch> batches = batches_of(context, items);

        std::vector<OutputRun::Task> tasks;
        tasks.reserve(batches.size());
        for (const ExtractBatch& batch : batches) {
            tasks.push_back({batch.front()->source, [&] {
                                 FolderSink sink(run.folder());
                                 extract_batch(context, batch, options.raw, sink);
                                 return std::move(sink.rows);
                             }});
        }
        if (tasks.empty())
            report_nothing_to_do(library, "there is no asset of these types; `unprefab list` shows what there is");
        return run.complete(tasks);
    };
    return run_command(inputs, command, Opening::all);
}

std::vector<std::string> extract_type_names() {
    std::vector<std::string> names;
    for (const ExtractType& type : extract_types()) names.emplace_back(type.name);
    return names;
}

} // namespace unprefab
