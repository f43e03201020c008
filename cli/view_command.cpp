#include "commands.hpp"

#ifdef UNPREFAB_VIEWER
#include "view/browser.hpp"
#include "view/server.hpp"

#include <cstdio>
#endif

namespace unprefab::cli {
namespace {

struct ViewOptions {
    int port = 0;
    bool no_browser = false;
};

#ifdef UNPREFAB_VIEWER

[[noreturn]] void serve_and_open(Site site, const ViewOptions& options) {
    serve(site, options.port, [&](const std::string& address) {
        print_result(address + "\n");
        std::fflush(stdout);
        const bool is_opened = !options.no_browser && open_in_browser(address);
        std::fputs(is_opened ? "Ctrl+C ends it.\n" : "Open that address in a browser. Ctrl+C ends it.\n", stderr);
    });
}

int view(const Inputs& inputs, const ViewOptions& options) {
    constexpr int highest_port = 65535;
    if (options.port > highest_port)
        return conclude({.errors = {{"wrong-option", "", "--port: it has to be from 1 to 65535"}}}, {});
    const std::string& first = inputs.paths.front();
    try {
        if (inputs.paths.size() == 1 && is_output(first)) {
            const ServedFiles files(first);
            serve_and_open({.files = &files}, options);
        }
        const GalleryRoutes routes(inputs);
        const Gallery& gallery = routes.gallery();
        if (gallery.roots() != "[]" || gallery.assets() != "[]") serve_and_open({.gallery = &routes}, options);
        Outcome outcome = gallery.outcome();
        if (outcome.errors.empty())
            outcome.errors = {
                {"no-match", first, "it is no output of `convert`, and holds nothing of Unity's to show"}};
        return conclude(outcome, {});
    } catch (const std::runtime_error& error) {
        return conclude({.errors = {{"read-failed", first, error.what()}}}, {});
    }
}
#else

int view(const Inputs&, const ViewOptions&) {
    const char* message = "this unprefab was built without the viewer; build it with -DUNPREFAB_VIEWER=ON";
    return conclude({.errors = {{"unsupported", "", message}}}, {});
}

#endif

} // namespace

void add_view(Command& program) {
    Command command = program.subcommand("view", "Browse inputs, or look at converted output, in your browser");
    const auto arguments = with_inputs<ViewOptions>(command);
    command.positive("--port", arguments->options.port, "The port to serve on (default: any that is free)");
    command.flag("--no-browser", arguments->options.no_browser, "Only print the address");
    command.on_run([arguments] { return view(arguments->inputs, arguments->options); });
}

} // namespace unprefab::cli
