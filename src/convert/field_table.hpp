#pragma once

#include "base/report.hpp"
#include "formats/value.hpp"

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace unprefab {

/// A row of data/unused-fields.tsv: a field of Unity's that no converter uses.
struct UnusedField {
    /// A class or an importer.
    std::string_view owner;
    /// With dots between the levels. In the row of a harmless field, it and `owner` are patterns.
    std::string_view path;
    /// As `summary_of` spells it.
    std::string_view usual_value;
    /// Of the report line that any other value gets. Nothing for a harmless field.
    std::optional<Level> level;
    /// What is lost, or why nothing is.
    std::string_view reason;
};

std::span<const UnusedField> unused_fields();

/// A short spelling that is the same for text and binary files. It is "0" for any zero, empty or null value, and
/// "set" for a reference, list or text that is not.
std::string summary_of(Value field);

/// Calls `report` with the level and message for each unused field that matters and has an unusual value.
void check_unused_fields(std::string_view owner, Value fields, const std::function<void(Level, std::string)>& report);

} // namespace unprefab
