#include "api/conversion/conversion.hpp"
#include "api/inputs/unselected.hpp"
#include "api/model/views.hpp"
#include "api/output/trace_summaries.hpp"
#include "base/trace_contents.hpp"

namespace unprefab {

Outcome read_scenes(const Inputs& inputs, const ConvertOptions& options,
                    const std::function<void(const unprefab_scene&)>& use) {
    ConvertOptions shown = options;
    shown.embed = true;
    // A view's node draws its mesh once.
    shown.instancing = false;
    const auto command = [&](const Library& library, RecipeRun& recipe) {
        check_option_values(options);
        Conversion conversion(library, recipe, inputs, shown, [](std::string_view, ByteSpan) {});
        const size_t count = conversion.outputs().size();
        if (count == 0) conversion.report_no_output();
        Report::Contents about_inputs = library.report().contents();
        Trace reads(library.report());
        const trace::Scope tracing(inputs.select.empty() ? nullptr : &reads);
        std::mutex one_at_a_time;
        size_t done = 0;
        library.pool().for_each(count, [&](size_t number) {
            const std::string& source = conversion.outputs()[number].source;
            std::optional<Scene> scene;
            attempt_task(library.report(), {source}, [&] { scene = conversion.scene(number); });
            const std::scoped_lock lock(one_at_a_time);
            if (scene) use(Views().of(*scene, source));
            if (options.progress) options.progress(++done, count);
        });
        conversion.report_unused_names();
        std::set<std::string> assets_read;
        for_each_part(reads, [&](const Trace& part) {
            for (const std::string* source : part.assets) assets_read.insert(*source);
        });
        forget_warnings_about_unselected(library, inputs.select, about_inputs, assets_read);
        return std::vector<std::string>();
    };
    return run_command(with_files_of_options(inputs, options), command, opening_for(options));
}

} // namespace unprefab
