#include "api/inputs/run.hpp"
#include "api/read_back/written_files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "scene/permanent_id.hpp"
#include "storage/output_folder.hpp"

#include "api/read_back/godot_nodes.hpp"

#include <set>

namespace unprefab {
namespace {

Bytes read_output(const OutputFolder& folder, std::string_view file) {
    return in_file(file, [&] {
        const std::optional<Bytes> bytes = folder.read(file);
        if (!bytes)
            fail(Code::missing_asset, "it is not in {}; give a folder that `unprefab convert` wrote", folder.path());
        return *bytes;
    });
}

Value read_document(const OutputFolder& folder, std::string_view file, Arena& arena) {
    const Bytes bytes = read_output(folder, file);
    return in_file(file, [&] { return read_json_of(*source_of(bytes), arena); });
}

std::string matches_in_godot_scene(const Bytes& scene, std::string_view file, std::string_view query) {
    const std::optional<PermanentId> id = parse_id(query) ? parse_id(query) : named_id(query);
    std::string lines;
    for (const GodotNode& node : read_godot_nodes(scene.text()))
        if ((id && node.id == text_of(*id)) || equal_ignoring_case(node.name, query))
            lines += fmt::format("{}\t{}\t{}\n", printable(node.id), printable(file), printable(node.path));
    return lines;
}

/// For each node; the number of nodes for one that has no parent.
std::vector<size_t> parents_of(Value nodes) {
    std::vector<size_t> parents(nodes.size(), nodes.size());
    for (size_t parent = 0; parent < nodes.size(); ++parent)
        for (const Value child : nodes.at(parent)["children"])
            if (static_cast<size_t>(child.integer()) < parents.size()) parents[child.integer()] = parent;
    return parents;
}

std::string path_of_node(Value nodes, std::span<const size_t> parents, size_t index) {
    std::string path(nodes.at(index)["name"].text());
    // A file may have been edited into a loop.
    for (std::set<size_t> passed; passed.insert(index).second && (index = parents[index]) < nodes.size();)
        path = fmt::format("{}/{}", nodes.at(index)["name"].text(), path);
    return path;
}

/// One line for each node or entity that the query names.
std::string matches_in(Value document, std::string_view file, std::string_view query) {
    const std::optional<PermanentId> id = parse_id(query);
    const std::string id_text = id ? text_of(*id) : "";
    const Value things = document["nodes"].or_else(document["entities"]);
    const std::vector<size_t> parents = parents_of(things);
    std::string lines;
    for (size_t index = 0; index < things.size(); ++index) {
        const Value thing = things.at(index);
        const Value data = thing["extras"]["unity"].or_else(thing);
        const bool is_match = id ? data["id"].text() == id_text
                                 : data["id_name"].text() == query || equal_ignoring_case(thing["name"].text(), query);
        if (!is_match || !data["id"]) continue;
        const std::string path =
            thing["path"] ? std::string(thing["path"].text()) : path_of_node(things, parents, index);
        const std::string line = fmt::format("{}\t{}\t{}\n", printable(data["id_name"].or_else(data["id"]).text()),
                                             printable(file), printable(path));
        // An object's entities follow one another.
        if (!lines.ends_with(line)) lines += line;
    }
    return lines;
}

} // namespace

Outcome find_object(const std::string& output, const std::string& id_or_name, const Print& print) {
    Report report;
    attempt_task(report, {}, [&] {
        const OutputFolder folder(output);
        Arena manifest_arena;
        bool is_found = false;
        for (const Value row : read_document(folder, "manifest.json", manifest_arena)["outputs"]) {
            if (!is_converted_root(row)) continue;
            const std::string_view file = row["file"].text();
            report.attempt(Level::warning, {file}, [&] {
                Arena arena;
                const std::string lines = file.ends_with(".tscn")
                                              ? matches_in_godot_scene(read_output(folder, file), file, id_or_name)
                                              : matches_in(read_document(folder, file, arena), file, id_or_name);
                is_found |= !lines.empty();
                print(lines);
            });
        }
        if (!is_found) fail(Code::no_match, "no object in {} has the id or name {}", output, id_or_name);
    });
    return outcome_of(report);
}

} // namespace unprefab
