#pragma once

#include "api/output/ledger.hpp"

namespace unprefab {

// The files about a whole output folder. Each is known as ours by how it starts. If the user has a file of its name,
// it gets a suffix and the report says so.

/// It is one of these, or the manifest.
bool is_summary_file(const OutputFolder& folder, const std::string& name);

/// report.json and report.html, for all outputs in the ledger and for this run. A failure is an error in `report`.
void write_report_files(const OutputFolder& folder, const Ledger& ledger, Report& report);

/// materials.json. With `keeps_earlier`, the materials of the earlier file that `json` lacks stay. Throws Error.
void write_materials_file(const OutputFolder& folder, std::string json, bool keeps_earlier, Report& report);

} // namespace unprefab
