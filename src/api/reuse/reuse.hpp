#pragma once

#include "api/reuse/record.hpp"
#include "assets/library.hpp"
#include "base/trace.hpp"
#include "convert/earlier_images.hpp"
#include "destinations/side_products.hpp"
#include "unprefab/unprefab.hpp"

namespace unprefab {

/// Lets one run of `convert` keep the outputs that an earlier run made from the same inputs and options.
class Reuse {
public:
    /// Both must outlive it.
    Reuse(const Inputs& inputs, const ConvertOptions& options);
    ~Reuse();

    /// If no file of the inputs or of the last run's output has been touched since. It opens no input.
    std::optional<Outcome> outcome_if_unchanged();

    /// Call it with each volume of the inputs as it is opened, so that no folder need be listed again.
    void note_volume(const Volume& volume);
    /// Both must outlive the calls below.
    void begin(const Library& library, Record& record);
    /// Null if this run can use none, and keeps none.
    EarlierImages* earlier_images();

    // Any thread may call these two.
    /// True if `file` is up to date, and then it counts as kept.
    bool try_to_keep(const std::string& file, uint64_t stamp_of_roots);
    void note_made(const std::string& file, uint64_t stamp_of_roots, const std::shared_ptr<Trace>& trace,
                   SideProducts products);
    /// Of all outputs that were made or kept.
    const SideProducts& side_products() const;

    /// The sources of the assets that the kept outputs were made from.
    std::set<std::string> assets_read_by_kept() const;
    /// Once the report is written: brings the record up to date. Returns the run, if the next may take its outcome.
    std::optional<Record::Run> finish(const std::vector<std::string>& outputs, const Trace& common);

    size_t kept_count() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace unprefab
