#pragma once

#include <optional>
#include <string_view>

namespace unprefab {

/// Why something was left out or approximated. The names are stable, and docs/report.md lists them.
enum class Code {
    // An input or asset cannot be used.
    unrecognised,
    damaged,
    unsupported,
    encrypted,
    limit_exceeded,
    lfs_pointer,
    merge_conflict,
    unsafe_path,
    read_failed,
    write_failed,
    no_match,
    cancelled,
    // A reference leads nowhere.
    missing_asset,
    unresolved_object,
    prefab_cycle,
    duplicate_guid,
    // It came over, but not as it was.
    approximated,
    repaired,
    guessed_layout,
    guessed_shader,
    // It was left out on purpose.
    not_drawn,
    not_converted,
    // The output folder held something already.
    name_taken,
    edited_file,
    stale_output,
    // The command cannot start.
    wrong_option,
};

/// As the report spells it: `missing-asset`.
std::string_view name_of(Code code);
std::optional<Code> code_named(std::string_view name);

} // namespace unprefab
