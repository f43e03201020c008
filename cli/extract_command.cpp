#include "commands.hpp"

namespace unprefab::cli {

void add_extract(Command& program) {
    Command command = program.subcommand("extract", "Write single assets: textures, sprites, meshes, sounds and more");
    ExtractOptions& options = with_output_folder(command, extract);
    command.several("--type", options.types, extract_type_names(),
                    "With commas between (default: all but file, which restores a package's folders)");
    command.flag("--raw", options.raw, "Pixels as stored: no import settings, and normal maps are not rebuilt");
}

} // namespace unprefab::cli
