#include "commands.hpp"

namespace unprefab::cli {
namespace {

void add_list(Command command) {
    const auto arguments = with_inputs<std::pair<ListFilter, bool>>(command);
    command.option("--class", arguments->options.first.classes,
                   "Only this class, kind of root or extension, such as Mesh, model or .png (repeatable)");
    command.size("--min-size", arguments->options.first.min_size, "Only what is at least this large, such as 1MB");
    command.flag("--json", arguments->options.second, "Print JSON");
    command.on_run([arguments] {
        const auto& [filter, as_json] = arguments->options;
        return conclude(
            list_matching(arguments->inputs, filter, as_json ? PrintFormat::json : PrintFormat::text, print_result),
            arguments->manner);
    });
}

void add_ids(Command command) {
    const auto arguments = with_inputs<bool>(command);
    command.flag("--json", arguments->options, "Print JSON");
    command.on_run([arguments] {
        const auto& [inputs, manner, as_json] = *arguments;
        return conclude(model_ids(inputs, as_json ? PrintFormat::json : PrintFormat::text, print_result), manner);
    });
}

void add_dump(Command command) {
    const auto arguments = with_inputs<DumpOptions>(command);
    command.option("--class", arguments->options.classes, "Only objects of this class (repeatable)");
    command.option("--id", arguments->options.ids, "Only objects with this fileID or path id (repeatable)");
    command.on_run(
        [arguments] { return conclude(dump(arguments->inputs, arguments->options, print_result), arguments->manner); });
}

void add_find(Command command) {
    const auto arguments = std::make_shared<std::pair<std::string, std::string>>();
    command.required("DIR", arguments->first, "A folder that convert wrote");
    command.required("ID-OR-NAME", arguments->second, "A permanent id, the name that one spells, or an object's name");
    command.on_run(
        [arguments] { return conclude(find_object(arguments->first, arguments->second, print_result), {}); });
}

void add_learn(Command command) {
    const auto arguments = with_inputs<std::string>(command);
    command.required("-o,--output", arguments->options, "The file to write");
    command.on_run(
        [arguments] { return conclude(learn_layouts(arguments->inputs, arguments->options), arguments->manner); });
}

} // namespace

void add_inspection(Command& program) {
    add_list(program.subcommand("list", "Print what the inputs hold, or search them"));
    add_dump(program.subcommand("dump", "Print objects' fields as JSON lines"));
    add_ids(program.subcommand("ids", "Print the fileIDs that Unity gives to a model's objects"));
    add_find(program.subcommand("find", "Print where an object is in converted output"));
    add_learn(program.subcommand("layouts", "Class layouts, for files without type trees")
                  .subcommand("learn", "Write the type trees that bundles carry to a table"));
}

} // namespace unprefab::cli
