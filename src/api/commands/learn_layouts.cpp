#include "api/inputs/run.hpp"
#include "base/text.hpp"
#include "formats/serialized/layouts.hpp"
#include "storage/output_folder.hpp"

namespace unprefab {

Outcome learn_layouts(const Inputs& inputs, const std::string& file) {
    return run_command(inputs, [&](const Library& library) {
        const std::string_view name = file_name_of(file);
        const OutputFolder folder(name.size() == file.size() ? "." : file.substr(0, file.size() - name.size()));
        folder.write(name, as_bytes(library.layouts().save()));
        return std::vector{file};
    });
}

} // namespace unprefab
