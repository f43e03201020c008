#include "cpp2il.hpp"

#include "paths.hpp"
#include "system.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace unprefab::cli {
namespace {

namespace fs = std::filesystem;

/// Cpp2IL wants the folder of the executable, or an APK.
fs::path game_around(const std::string& input) {
    fs::path path = fs::absolute(path_from(input)).lexically_normal();
    for (fs::path inner = path; inner.has_relative_path(); inner = inner.parent_path())
        if (utf8_from(inner.filename()).ends_with("_Data")) return inner.parent_path();
    return path;
}

struct TemporaryFolder {
    TemporaryFolder() = default;
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        if (!path.empty()) fs::remove_all(path_from(path), ignored);
    }

    std::string path;
};

} // namespace

int with_stand_in_assemblies(const std::string& program, Inputs& inputs, const Manner& manner,
                             const std::function<int()>& run) {
    TemporaryFolder folder;
    Outcome outcome;
    try {
        folder.path = make_temporary_folder();
        // Without that processor the stand-ins lack [SerializeField].
        const int status =
            run_to_end({program, "--game-path", utf8_from(game_around(inputs.paths.front())), "--use-processor",
                        "attributeanalyzer", "--output-as", "dummydll", "--output-to", folder.path},
                       manner.quiet);
        if (status != 0) throw std::runtime_error(fmt::format("it ended with status {}", status));
        if (fs::is_empty(path_from(folder.path))) throw std::runtime_error("it wrote no assemblies");
        inputs.assemblies.push_back(folder.path);
    } catch (const std::runtime_error& error) {
        outcome.errors.push_back({"read-failed", program,
                                  fmt::format("{}; --cpp2il needs Cpp2IL 2022.1 or later, or run it yourself and give "
                                              "its output with --assemblies",
                                              error.what())});
    }
    const int status = run();
    return outcome.errors.empty() ? status : conclude(outcome, manner);
}

} // namespace unprefab::cli
