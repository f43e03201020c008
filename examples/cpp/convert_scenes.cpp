// Converts only the scenes of an input, and gives up after ten minutes.
//
//     convert_scenes Pack.unitypackage out
#include <unprefab/unprefab.hpp>

#include <chrono>
#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: convert_scenes INPUT OUTPUT\n", stderr);
        return 2;
    }
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(10);
    unprefab::Inputs inputs;
    inputs.paths = {argv[1]};
    inputs.hooks.choose_root = [](const unprefab::Hooks::Root& root) { return root.kind == "scene"; };
    inputs.is_cancelled = [deadline] { return std::chrono::steady_clock::now() > deadline; };

    unprefab::ConvertOptions options;
    options.output = argv[2];
    options.progress = [](size_t done, size_t total) { std::printf("%zu of %zu\n", done, total); };

    const unprefab::Outcome outcome = unprefab::convert(inputs, options);
    for (const std::string& file : outcome.files) std::puts(file.c_str());
    for (const unprefab::Problem& error : outcome.errors)
        std::fprintf(stderr, "%s: %s\n", error.asset.c_str(), error.message.c_str());
    return outcome.errors.empty() ? 0 : 1;
}
