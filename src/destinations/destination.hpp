#pragma once

#include "destinations/lowering.hpp"
#include "storage/output_folder.hpp"
#include "unprefab/unprefab.hpp"

#include "destinations/linked_run.hpp"

#include <span>

namespace unprefab {

/// A format that `convert` writes.
struct Destination {
    ConvertOptions::Format format;
    /// As `--format` takes it.
    std::string_view name;
    std::string_view extension;
    /// Changes what the options alone would have converted. It may be null.
    void (*settings)(const ConvertOptions&, ConvertSettings&) = nullptr;
    /// Each root goes through these, before roots are combined. They report what the format loses.
    std::vector<void (*)(const Lowering&)> passes;
    /// Writes one output, and may change its scene on the way. Throws Error.
    void (*write)(const Lowering&, const OutputFolder&, const std::string& file) = nullptr;
    /// In place of `write`, for a format whose outputs refer to each other. The prefabs and models that the selected
    /// roots use are then outputs too.
    std::unique_ptr<LinkedWriter> (*link)(LinkedRun) = nullptr;
};

/// In the order of ConvertOptions::Format.
std::span<const Destination> destinations();
const Destination& destination_of(ConvertOptions::Format format);

} // namespace unprefab
