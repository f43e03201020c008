#include "commands.hpp"

#ifdef UNPREFAB_VIEWER
#include "view/browser.hpp"
#include "view/server.hpp"

#include <cstdio>
#endif

namespace unprefab::cli {
namespace {

struct ViewOptions {
    std::string path;
    int port = 0;
    bool no_browser = false;
};

#ifdef UNPREFAB_VIEWER

int view(const ViewOptions& options) {
    constexpr int highest_port = 65535;
    if (options.port > highest_port)
        return conclude({.errors = {{"wrong-option", "", "--port: it has to be from 1 to 65535"}}}, {});
    try {
        serve(ServedFiles(options.path), options.port, [&](const std::string& address) {
            print_result(address + "\n");
            std::fflush(stdout);
            const bool is_opened = !options.no_browser && open_in_browser(address);
            std::fputs(is_opened ? "Ctrl+C ends it.\n" : "Open that address in a browser. Ctrl+C ends it.\n", stderr);
        });
    } catch (const std::runtime_error& error) {
        return conclude({.errors = {{"read-failed", options.path, error.what()}}}, {});
    }
}

#else

int view(const ViewOptions&) {
    const char* message = "this unprefab was built without the viewer; build it with -DUNPREFAB_VIEWER=ON";
    return conclude({.errors = {{"unsupported", "", message}}}, {});
}

#endif

} // namespace

void add_view(Command& program) {
    Command command = program.subcommand("view", "Look at converted output in your browser");
    const auto options = std::make_shared<ViewOptions>();
    command.required("DIR-OR-FILE", options->path, "An output folder of `convert`, or one of its files");
    command.positive("--port", options->port, "The port to serve on (default: any that is free)");
    command.flag("--no-browser", options->no_browser, "Only print the address");
    command.on_run([options] { return view(*options); });
}

} // namespace unprefab::cli
