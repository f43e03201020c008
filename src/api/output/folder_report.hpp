#pragma once

#include "api/output/ledger.hpp"

namespace unprefab {

/// The findings of all outputs in the ledger, whichever run wrote them, with the files that each entry concerns.
/// `this_run` adds the entries that the ledger lacks.
Report::Contents report_of_folder(const Ledger& ledger, const Report::Contents& this_run);

/// For the outcome of a run that has left these outputs as they were.
void add_entries_of(const Ledger& ledger, std::span<const Ledger::Output* const> outputs, Report& report);

} // namespace unprefab
