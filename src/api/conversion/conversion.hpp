#pragma once

#include "api/inputs/run.hpp"
#include "api/output/earlier_outputs.hpp"
#include "api/output/manifest.hpp"
#include "convert/context.hpp"
#include "destinations/destination.hpp"
#include "scene/scene.hpp"

namespace unprefab {

/// The inputs, and the files that options name clips and outfits by.
Inputs with_files_of_options(const Inputs& inputs, const ConvertOptions& options);
/// Throws Error, with Code::wrong_option, for a malformed one.
void check_option_values(const ConvertOptions& options);
Opening opening_for(const ConvertOptions& options);

/// Chooses and names the outputs of one run, and makes the scene of each.
class Conversion {
public:
    Conversion(const Library& library, RecipeRun& recipe, const Inputs& inputs, const ConvertOptions& options,
               Context::WriteFile write_file);

    Context& context() { return context_; }
    const Destination& destination() const { return destination_; }
    std::span<const ManifestRow> outputs() const { return outputs_; }
    /// Every root, whether it is selected or not, and the combined scene.
    Candidates candidates() const { return candidates_; }
    size_t candidate_of(size_t output) const { return candidate_indices_[output]; }
    /// A combined scene has the key of its first part.
    Root root_of(size_t output) const;

    /// Each output must be given to one of these two, and their calls must start in the order of the outputs.
    Scene scene(size_t output);
    /// Lets later outputs claim their ids without waiting for this one.
    void skip(size_t output);

    /// An error, unless another explains why there is nothing to convert.
    void report_no_output() const;
    void report_unused_names() const;

    /// Changes when the roots that make up the output do.
    uint64_t stamp_of_roots(size_t output) const;

private:
    bool is_combined() const { return !options_.combine.empty(); }
    std::vector<size_t> choose_avatars(std::span<const Root> all, std::span<const size_t> selected);
    Scene scene_of_root(size_t number);

    const Library& library_;
    RecipeRun& recipe_;
    const ConvertOptions& options_;
    const Destination& destination_;
    ConvertSettings settings_;
    Context context_;

    /// Those selected.
    std::vector<Root> roots_;
    std::vector<Root> outfits_;
    std::vector<ManifestRow> outputs_;
    Candidates candidates_;
    std::vector<size_t> candidate_indices_;
};

} // namespace unprefab
