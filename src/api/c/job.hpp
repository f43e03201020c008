#pragma once

#include "unprefab/content.hpp"
#include "unprefab/unprefab.h"

#include <atomic>
#include <optional>

struct unprefab_job {
    void* user = nullptr;
    unprefab::Inputs inputs;
    unprefab::ConvertOptions convert;
    unprefab::ExtractOptions extract;
    std::atomic<bool> is_cancelled = false;
    std::optional<unprefab::Content> content;
    std::string outcome;
};

namespace unprefab {

/// As unprefab_set. Throws Error.
void set_option(unprefab_job& job, std::string_view option, const std::string& value);

Hooks hooks_of(const unprefab_hooks& hooks, void* user);

} // namespace unprefab
