#include "api/conversion.hpp"
#include "api/output_run.hpp"
#include "api/reuse/reuse.hpp"
#include "convert/material/material.hpp"
#include "writers/entities.hpp"
#include "writers/gltf/gltf.hpp"

namespace unprefab {
namespace {

void write_output(Conversion& conversion, size_t number, const ConvertOptions& options, const OutputFolder& folder) {
    const Scene scene = conversion.scene(number);
    const std::string& file = conversion.outputs()[number].file;
    if (options.format != ConvertOptions::Format::entities) return write_gltf(scene, folder, file);
    const auto store_mesh = [&](std::string_view name, const Bytes& glb) {
        return conversion.context().attach(entity_mesh_folder, name, ".glb", glb)->path;
    };
    folder.write(file, as_bytes(entities_json(scene, store_mesh)));
}

std::vector<std::string> write_outputs(const Library& library, RecipeRun& recipe, const Inputs& inputs,
                                       const ConvertOptions& options, Reuse& reuse) {
    OutputRun run(library, recipe, options.output, options.progress);
    const trace::Scope tracing = reuse.begin(library);
    Conversion conversion(library, recipe, inputs, options,
                          [&](std::string_view path, ByteSpan content) { run.folder().write(path, content); });
    std::vector<OutputRun::Task> tasks;
    for (const ManifestRow& row : conversion.outputs()) {
        const auto write = [&, number = tasks.size()] {
            if (!reuse.make(row.file, conversion.stamp_of_roots(number),
                            [&] { write_output(conversion, number, options, run.folder()); }))
                conversion.pass_over(number);
            return std::vector{row};
        };
        tasks.push_back({row.source, write});
    }
    if (tasks.empty()) conversion.report_no_output();
    std::vector<std::string> files = run.complete(tasks, [&] {
        reuse.report_reused();
        conversion.report_unused_names();
        if (!options.custom_shaders.empty())
            run.folder().write("materials.json", as_bytes(custom_materials_json(conversion.context())));
    });
    if (!tasks.empty()) reuse.finish(files);
    return files;
}

} // namespace

Outcome convert(const Inputs& inputs, const ConvertOptions& options) {
    const Inputs all = with_files_of_options(inputs, options);
    Reuse reuse(all, options);
    if (std::optional<Outcome> earlier = reuse.outcome_if_unchanged()) {
        if (options.progress) options.progress(earlier->files.size(), earlier->files.size());
        return std::move(*earlier);
    }
    const auto command = [&](const Library& library, RecipeRun& recipe) {
        return write_outputs(library, recipe, inputs, options, reuse);
    };
    Outcome outcome = run_command(all, command, opening_for(options));
    outcome.unchanged = reuse.reused_count();
    return outcome;
}

} // namespace unprefab
