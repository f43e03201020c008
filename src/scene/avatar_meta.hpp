#pragma once

#include "scene/attachment.hpp"

#include <array>
#include <vector>

namespace unprefab {

/// One of the terms of VRM 1.0's licence.
struct LicenseTerm {
    enum Index { performer, violence, sex, commerce, politics, hate, credit, redistribution, modification, count };

    std::string_view name;
    /// From the strictest on, as UniVRM numbers them too. Unused ones are empty.
    std::array<std::string_view, 3> values{"false", "true"};
};

inline constexpr LicenseTerm license_terms[LicenseTerm::count] = {
    {"avatarPermission", {"onlyAuthor", "onlySeparatelyLicensedPerson", "everyone"}},
    {"allowExcessivelyViolentUsage"},
    {"allowExcessivelySexualUsage"},
    {"commercialUsage", {"personalNonProfit", "personalProfit", "corporation"}},
    {"allowPoliticalOrReligiousUsage"},
    {"allowAntisocialOrHateUsage"},
    {"creditNotation", {"required", "unnecessary"}},
    {"allowRedistribution"},
    {"modification", {"prohibited", "allowModification", "allowModificationRedistribution"}}};

/// What an avatar says of itself. Any text may be empty.
struct AvatarMeta {
    std::string name;
    std::string version;
    std::vector<std::string> authors;
    std::string copyright;
    std::string contact;
    std::vector<std::string> references;
    std::string third_party_licenses;
    /// For each of `license_terms`, an index into its values. Zeros allow nothing.
    std::array<uint8_t, LicenseTerm::count> terms{};
    /// As VRM 0.x spells it, such as CC_BY.
    std::string creative_commons;
    /// Of a further licence, and of further terms for performers.
    std::string license_url;
    std::string permission_url;
    /// A square image, or null.
    AttachmentPtr thumbnail;
};

} // namespace unprefab
