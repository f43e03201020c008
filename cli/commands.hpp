#pragma once

#include "command.hpp"
#include "interruption.hpp"

namespace unprefab::cli {

/// What the options of one command fill in, kept alive by the function that runs it.
template <class Options>
struct Arguments {
    Inputs inputs;
    Manner manner;
    Options options{};
};

/// Empty if the environment gives no place for it.
std::string user_recipe_folder();

template <class Options>
std::shared_ptr<Arguments<Options>> with_inputs(Command& command) {
    auto arguments = std::make_shared<Arguments<Options>>();
    command.inputs(arguments->inputs, arguments->manner);
    command.option("--recipe", arguments->inputs.recipe, "A recipe's name or file, or none (default: detected)");
    arguments->inputs.recipe_folder = user_recipe_folder();
    return arguments;
}

/// Makes `command` one that fills an output folder by calling `write`. The caller declares its further options.
template <class Options>
Options& with_output_folder(Command& command, Outcome (*write)(const Inputs&, const Options&)) {
    const auto arguments = with_inputs<Options>(command);
    command.required("-o,--output", arguments->options.output, "The output folder");
    command.on_run([arguments, write] {
        auto& [inputs, manner, options] = *arguments;
        options.progress = progress_bar(manner);
        inputs.is_cancelled = catch_interruption();
        return conclude(write(inputs, options), manner, options.output);
    });
    return arguments->options;
}

void add_catalog(Command& program);
void add_compare(Command& program);
void add_recipes(Command& program);
void add_convert(Command& program);
void add_help(Command& program);
void add_extract(Command& program);
void add_view(Command& program);
/// list, dump, ids, find and layouts.
void add_inspection(Command& program);

} // namespace unprefab::cli
