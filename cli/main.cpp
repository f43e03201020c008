#include "commands.hpp"
#include "system.hpp"

int main(int argc, char** argv) {
    using namespace unprefab::cli;
    prepare_process();
    return run_program(argc, argv, [](Command& program) {
        add_convert(program);
        add_view(program);
        add_extract(program);
        add_inspection(program);
        add_catalog(program);
        add_recipes(program);
        add_compare(program);
        add_help(program);
    });
}
