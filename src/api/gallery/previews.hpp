#pragma once

#include "api/inputs/run.hpp"
#include "convert/extract/extract.hpp"
#include "storage/output_folder.hpp"

namespace unprefab {

/// Where the files that show one entry of a gallery go.
struct PreviewRequest {
    const OpenInputs& inputs;
    const OutputFolder& folder;
    bool is_thumbnail = false;
};

// Both return the file to open, and throw Error.

std::string write_preview(const PreviewRequest& request, const Root& root);
/// A clip is shown on one of the `roots` of its file, if one plays it.
std::string write_preview(const PreviewRequest& request, const ExtractItem& item, std::span<const Root> roots);

} // namespace unprefab
