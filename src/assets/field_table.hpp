#pragma once

#include "assets/asset.hpp"
#include "base/report.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace unprefab {

/// A field of Unity's that no converter uses, from a row of data/unused-fields.tsv.
struct UnusedField {
    /// A class or an importer.
    std::string_view owner;
    /// With dots between the levels. For a harmless field, it and `owner` are patterns.
    std::string_view path;
    /// As `summary_of` spells them.
    std::vector<std::string_view> usual_values;
    /// Of the report line that any other value gets. Nothing for a harmless field.
    std::optional<Level> level;
    /// What is lost, or why nothing is.
    std::string_view reason;
};

/// For the audit. They are parsed at each call, so that a conversion never pays for them.
std::vector<UnusedField> harmless_fields();
/// The fields of a class or importer that get a report line.
std::span<const UnusedField> reported_fields(std::string_view owner);

/// Whether it is a vector or a colour, or the part of one that an override sets.
bool is_small_struct(Value field);

/// A short spelling that is the same for text and binary files. It is "0" for any zero, empty or null value, and
/// "set" for a reference, list or text that is not.
std::string summary_of(Value field);

/// As `fields[key]`, but the audit does not count it as a use.
Value peek(Value fields, std::string_view key);

/// The fields that, in any item of the lists on their paths, are present and have none of their usual values. Of those
/// that share a row of the table, the first stands for all.
std::vector<const UnusedField*> unusual_fields(std::span<const UnusedField> rows, Value fields);
std::string message_of(const UnusedField& unused);

/// Adds a line for each of the owner's reported fields that is unusual.
void report_unused_fields(Report& report, Subject subject, std::string_view owner, Value fields);
void report_unused_fields(Report& report, const Object& object);

} // namespace unprefab
