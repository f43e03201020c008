#pragma once

#include "api/output/ledger.hpp"

namespace unprefab {

/// Enters into the ledger the outputs that only the manifest tells of, as in a folder that release 0.1.0 wrote. The
/// files that they need, and their part of the report, are found by reading them.
void adopt_manifest_rows(const OutputFolder& folder, const Manifest& manifest, Ledger& ledger);

} // namespace unprefab
