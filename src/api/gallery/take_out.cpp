#include "api/c/job.hpp"
#include "api/inputs/run.hpp"
#include "storage/platform.hpp"
#include "unprefab/gallery.hpp"

#include <algorithm>

namespace unprefab {
namespace {

void require_harmless(const std::string& name, const std::string& value) {
    constexpr std::string_view harmless[] = {"animations",
                                             "apply-scale",
                                             "attach",
                                             "author",
                                             "avatar-name",
                                             "blender-extras",
                                             "clip",
                                             "combine",
                                             "custom-shader",
                                             "embed",
                                             "expression",
                                             "format",
                                             "grid",
                                             "inactive",
                                             "instancing",
                                             "keep-origin",
                                             "license",
                                             "lod",
                                             "max-texture-size",
                                             "mirror",
                                             "name-encoding",
                                             "no-animations",
                                             "no-colliders",
                                             "object",
                                             "parameter",
                                             "raw",
                                             "root-motion",
                                             "select",
                                             "share",
                                             "type",
                                             "unity-version"};
    if (std::ranges::count(harmless, name) == 0) fail(Code::wrong_option, "--{} is only for the command line", name);
    if ((name == "clip" || name == "attach") && status_of(value).kind == FileStatus::Kind::file)
        fail(Code::wrong_option, "here --{} takes the name of something in the inputs, not a file", name);
}

void append(Outcome& whole, const Outcome& part) {
    whole.files.insert(whole.files.end(), part.files.begin(), part.files.end());
    whole.errors.insert(whole.errors.end(), part.errors.begin(), part.errors.end());
    whole.warnings.insert(whole.warnings.end(), part.warnings.begin(), part.warnings.end());
}

} // namespace

Outcome take_out(const Inputs& inputs, const NamedOptions& options, const std::string& output,
                 const Progress& progress) {
    unprefab_job job{.inputs = inputs,
                     .convert = {.output = output, .progress = progress},
                     .extract = {.output = output, .progress = progress}};
    job.inputs.select.clear();
    std::vector<std::string> assets;
    Report refusal;
    attempt_command(refusal, [&] {
        for (const auto& [name, value] : options) {
            if (name == "asset") {
                assets.push_back(value);
                continue;
            }
            require_harmless(name, value);
            set_option(job, name, value);
        }
    });
    Outcome outcome = outcome_of(refusal);
    if (!outcome.errors.empty()) return outcome;
    if (assets.empty() || !job.inputs.select.empty()) outcome = convert(job.inputs, job.convert);
    job.inputs.select = assets;
    if (!assets.empty()) append(outcome, extract(job.inputs, job.extract));
    return outcome;
}

} // namespace unprefab
