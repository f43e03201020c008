#pragma once

#include "api/output/ledger.hpp"

namespace unprefab {

/// Takes from the ledger the files that the user has deleted, and the outputs that have none left.
void forget_deleted_files(const OutputFolder& folder, Ledger& ledger, const std::set<std::string>& known_to_exist,
                          Report& report);

/// Deletes the unedited files that no output needs. A dropped output that was edited stays, with all that it uses.
void prune_leftovers(const OutputFolder& folder, Ledger& ledger, Report& report);

} // namespace unprefab
