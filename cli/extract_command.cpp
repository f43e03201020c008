#include "commands.hpp"
#include "interruption.hpp"

namespace unprefab::cli {

void add_extract(Command& program) {
    Command command = program.subcommand("extract", "Write single assets: textures, sprites, meshes, sounds and more");
    const auto arguments = with_inputs<ExtractOptions>(command);
    ExtractOptions& options = arguments->options;
    command.required("-o,--output", options.output, "The output folder");
    command.several("--type", options.types, extract_type_names(),
                    "With commas between (default: all but file, which restores a package's folders)");
    command.flag("--raw", options.raw, "Pixels as stored: no import settings, and normal maps are not rebuilt");
    command.on_run([arguments] {
        auto& [inputs, manner, options] = *arguments;
        options.progress = progress_bar(manner);
        inputs.is_cancelled = catch_interruption();
        return pass_on_interruption(conclude(extract(inputs, options), manner, options.output));
    });
}

} // namespace unprefab::cli
