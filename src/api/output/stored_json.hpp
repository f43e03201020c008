#pragma once

#include "base/json_writer.hpp"
#include "base/report.hpp"
#include "formats/value.hpp"
#include "storage/output_folder.hpp"

namespace unprefab {

/// Hashes are stored as signed numbers, which are what the JSON reader keeps exactly.
inline int64_t as_stored(uint64_t hash) {
    return static_cast<int64_t>(hash);
}

inline uint64_t unsigned_of(Value number) {
    return static_cast<uint64_t>(number.integer());
}

/// The text as it is after it was written as JSON and read again, which replaces bytes that are not UTF-8.
std::string as_stored(std::string_view text);

/// Calls `use` for each whole line of a file, if there is one. Passes over the lines that do not parse, such as one
/// that a kill cut short, and those for which `use` throws Error.
void read_json_lines(const OutputFolder& folder, std::string_view name,
                     const std::function<void(Value line, std::string_view text)>& use, size_t most = SIZE_MAX);

/// Adds the member unless the findings are empty.
void write_findings(JsonWriter& json, std::string_view key, const Report::Contents& findings);
/// Reads a report.json too. Throws Error for a level, code or mapping that this program does not know.
Report::Contents read_findings(Value findings);

} // namespace unprefab
