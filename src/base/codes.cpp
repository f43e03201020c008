#include "base/codes.hpp"

namespace unprefab {

std::string_view name_of(Code code) {
    switch (code) {
    case Code::unrecognised: return "unrecognised";
    case Code::damaged: return "damaged";
    case Code::unsupported: return "unsupported";
    case Code::encrypted: return "encrypted";
    case Code::limit_exceeded: return "limit-exceeded";
    case Code::lfs_pointer: return "lfs-pointer";
    case Code::merge_conflict: return "merge-conflict";
    case Code::unsafe_path: return "unsafe-path";
    case Code::read_failed: return "read-failed";
    case Code::write_failed: return "write-failed";
    case Code::no_match: return "no-match";
    case Code::cancelled: return "cancelled";
    case Code::missing_asset: return "missing-asset";
    case Code::unresolved_object: return "unresolved-object";
    case Code::prefab_cycle: return "prefab-cycle";
    case Code::duplicate_guid: return "duplicate-guid";
    case Code::approximated: return "approximated";
    case Code::repaired: return "repaired";
    case Code::guessed_layout: return "guessed-layout";
    case Code::guessed_shader: return "guessed-shader";
    case Code::not_drawn: return "not-drawn";
    case Code::not_converted: return "not-converted";
    case Code::name_taken: return "name-taken";
    case Code::edited_file: return "edited-file";
    case Code::stale_output: return "stale-output";
    case Code::wrong_option: return "wrong-option";
    }
    return {};
}

std::optional<Code> code_named(std::string_view name) {
    for (int number = 0; !name_of(static_cast<Code>(number)).empty(); ++number)
        if (name_of(static_cast<Code>(number)) == name) return static_cast<Code>(number);
    return std::nullopt;
}

} // namespace unprefab
