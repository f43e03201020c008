#include "api/conversion/conversion.hpp"
#include "api/output/output_run.hpp"
#include "api/output/summary_files.hpp"
#include "api/reuse/reuse.hpp"

namespace unprefab {
namespace {

SideProducts write_output(Conversion& conversion, size_t number, const std::string& file, const OutputFolder& folder) {
    Scene scene = conversion.scene(number);
    SideProducts products;
    add_custom_materials(scene, products);
    conversion.destination().write({conversion.context(), conversion.outputs()[number].source, scene}, folder, file);
    return products;
}

/// Null unless the format's outputs refer to each other.
std::unique_ptr<LinkedWriter> linked_writer(Conversion& conversion, OutputRun& run, std::span<const std::string> names,
                                            bool is_forced) {
    if (!conversion.destination().link) return nullptr;
    if (!is_forced) run.leave_edited_files();
    std::vector<LinkedRun::Output> outputs;
    outputs.reserve(names.size());
    for (size_t number = 0; number < names.size(); ++number)
        outputs.push_back({conversion.root_of(number), names[number]});
    return conversion.destination().link({conversion.context(), run.folder(), run.unguarded_folder(),
                                          std::move(outputs), [&](size_t number) { return conversion.scene(number); },
                                          [&](const std::string& wanted) { return run.free_shared_name(wanted); }});
}

std::vector<std::string> write_outputs(const Library& library, RecipeRun& recipe, const Inputs& inputs,
                                       const Inputs& all, const ConvertOptions& options, Reuse& reuse) {
    check_option_values(options);
    OutputRun run(library, recipe, all, options.output);
    reuse.begin(library, run.record());
    Conversion conversion(library, recipe, inputs, options,
                          [&](std::string& path, ByteSpan content) { path = run.write_shared(path, content); });
    conversion.context().earlier_images = reuse.earlier_images();
    if (!options.force) run.leave_equal_shared_files();
    run.plan(conversion.candidates());
    const size_t count = conversion.outputs().size();
    if (count == 0) conversion.report_no_output();

    std::vector<std::string> names;
    names.reserve(count);
    for (size_t number = 0; number < count; ++number)
        names.push_back(run.choose_name(conversion.candidate_of(number), conversion.outputs()[number].file));
    const std::unique_ptr<LinkedWriter> linked = linked_writer(conversion, run, names, options.force);

    const auto keep_or_make = [&](size_t number) {
        const size_t candidate = conversion.candidate_of(number);
        const std::string& file = names[number];
        const uint64_t stamp = conversion.stamp_of_roots(number);
        if (run.can_keep(candidate, file) && reuse.try_to_keep(file, stamp)) {
            conversion.skip(number);
            return run.keep(candidate);
        }
        SideProducts products;
        const std::shared_ptr<Trace> trace = run.make(candidate, [&] {
            products = linked ? linked->write(number) : write_output(conversion, number, file, run.folder());
            return std::set{file};
        });
        reuse.note_made(file, stamp, trace, std::move(products));
    };
    run.run_tasks(count, keep_or_make, options.progress);

    Report& report = library.report();
    if (count > 0) conversion.report_unused_names();
    if (count > 0 && linked) report.attempt(Level::error, {}, [&] { linked->finish(); });
    if (count > 0 && !options.custom_shaders.empty())
        report.attempt(Level::error, {}, [&] {
            write_materials_file(run.unguarded_folder(),
                                 custom_materials_json(reuse.side_products(), options.custom_shaders, report),
                                 run.leaves_other_outputs(), report);
        });
    std::vector<std::string> files =
        run.finish(options.prune, inputs.select.empty() ? std::set<std::string>() : reuse.assets_read_by_kept());
    run.write_record(reuse.finish(files, run.common_trace()));
    return files;
}

} // namespace

std::vector<FormatInfo> formats() {
    std::vector<FormatInfo> all;
    for (const Destination& destination : destinations())
        all.push_back({destination.format, destination.name, destination.extension});
    return all;
}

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
