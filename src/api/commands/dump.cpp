#include "api/inputs/run.hpp"
#include "api/printing/object_slices.hpp"
#include "api/printing/ordered_print.hpp"
#include "base/text.hpp"
#include "formats/value_json.hpp"

#include <algorithm>

namespace unprefab {
namespace {

bool is_wanted(const ObjectInfo& info, const DumpOptions& options) {
    const auto is_its_class = [&](const std::string& name) {
        return equal_ignoring_case(name, class_name(info.class_id));
    };
    return (options.ids.empty() || std::ranges::count(options.ids, info.id) != 0) &&
           (options.classes.empty() || std::ranges::any_of(options.classes, is_its_class));
}

std::string lines_of(const Library& library, const Slice& slice, const DumpOptions& options) {
    const Asset& asset = *slice.asset;
    const ObjectFile& file = library.objects(asset);
    std::string lines;
    for (size_t index = slice.first; index < slice.first + slice.count; ++index) {
        const ObjectInfo& info = file.objects()[index];
        if (!is_wanted(info, options)) continue;
        library.report().attempt(Level::warning, {asset.source}, [&] {
            Arena arena;
            const Value fields = library.read_fields(asset, index, arena);
            JsonWriter json;
            json.begin_object().member(asset.is_built ? "serialized_file" : "source", asset.source);
            json.member(asset.is_built ? "path_id" : "file_id", std::to_string(info.id))
                .member("class", class_name(info.class_id));
            if (info.stripped) json.member("stripped", true);
            write_json(json.key("fields"), fields);
            json.end_object();
            if (lines.empty())
                lines = json.take();
            else
                lines += json.text();
            lines += '\n';
        });
    }
    return lines;
}

} // namespace

Outcome dump(const Inputs& inputs, const DumpOptions& options, const Print& print) {
    return run_command(inputs, [&](const Library& library) {
        const std::vector<Slice> slices = object_slices(library, inputs.select, false);
        print_in_order(
            library.pool(), slices.size(), [&](size_t i) { return lines_of(library, slices[i], options); }, print);
        return std::vector<std::string>();
    });
}

} // namespace unprefab
