#pragma once

#include "api/output/earlier_outputs.hpp"

namespace unprefab {

/// What a run has done with one selected candidate.
struct OutputResult {
    enum class Kind { made, kept, failed };

    /// As the ledger is to have it.
    Ledger::Output output;
    Kind kind = Kind::made;
    /// It has replaced an output with other bytes.
    bool is_changed = false;
};

/// By candidate. Null for one that is not selected, or was not reached.
using OutputResults = std::vector<std::unique_ptr<OutputResult>>;

/// Moves the results into the ledger, and drops from it the outputs without a source, each with a report line of
/// `drop_level`. Returns the rows of the outputs that were made or kept. The matches in `earlier` end with this.
std::vector<ManifestRow> enter_results(Ledger& ledger, const EarlierOutputs& earlier, OutputResults& results,
                                       Level drop_level, Report& report);

} // namespace unprefab
