#include "api/conversion.hpp"
#include "api/output_run.hpp"
#include "api/reuse/reuse.hpp"
#include "api/summary_files.hpp"
#include "convert/material/material.hpp"
#include "writers/entities.hpp"
#include "writers/gltf/gltf.hpp"

namespace unprefab {
namespace {

void write_output(Conversion& conversion, size_t number, const std::string& file, const ConvertOptions& options,
                  const OutputFolder& folder) {
    const Scene scene = conversion.scene(number);
    if (options.format != ConvertOptions::Format::entities)
        return folder.write_together([&](const OutputFolder& together) { write_gltf(scene, together, file); });
    const auto store_mesh = [&](std::string_view name, const Bytes& glb) {
        return conversion.context().attach(entity_mesh_folder, name, ".glb", glb)->path;
    };
    folder.write(file, as_bytes(entities_json(scene, store_mesh)));
}

std::vector<std::string> write_outputs(const Library& library, RecipeRun& recipe, const Inputs& inputs,
                                       const Inputs& all, const ConvertOptions& options, Reuse& reuse) {
    check_option_values(options);
    OutputRun run(library, recipe, all, options.output);
    reuse.begin(library, run.record());
    Conversion conversion(library, recipe, inputs, options,
                          [&](std::string& path, ByteSpan content) { path = run.write_shared(path, content); });
    run.plan(conversion.candidates());
    const size_t count = conversion.outputs().size();
    if (count == 0) conversion.report_no_output();

    std::vector<std::string> names;
    names.reserve(count);
    for (size_t number = 0; number < count; ++number)
        names.push_back(run.choose_name(conversion.candidate_of(number), conversion.outputs()[number].file));
    const auto keep_or_make = [&](size_t number) {
        const size_t candidate = conversion.candidate_of(number);
        const std::string& file = names[number];
        const uint64_t stamp = conversion.stamp_of_roots(number);
        if (run.can_keep(candidate, file) && reuse.try_to_keep(file, stamp)) {
            conversion.skip(number);
            return run.keep(candidate);
        }
        reuse.note_made(file, stamp, run.make(candidate, [&] {
            write_output(conversion, number, file, options, run.folder());
            return std::set{file};
        }));
    };
    run.run_tasks(count, keep_or_make, options.progress);

    Report& report = library.report();
    if (count > 0) conversion.report_unused_names();
    if (count > 0 && !options.custom_shaders.empty())
        report.attempt(Level::error, {}, [&] {
            write_materials_file(run.unguarded_folder(), custom_materials_json(conversion.context()),
                                 run.leaves_other_outputs(), report);
        });
    std::vector<std::string> files =
        run.finish(options.prune, inputs.select.empty() ? std::set<std::string>() : reuse.assets_read_by_kept());
    run.write_record(reuse.finish(files, run.common_trace()));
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
        return write_outputs(library, recipe, inputs, all, options, reuse);
    };
    Outcome outcome =
        run_command(all, command, opening_for(options), [&](const Volume& volume) { reuse.note_volume(volume); });
    outcome.unchanged = reuse.kept_count();
    return outcome;
}

} // namespace unprefab
