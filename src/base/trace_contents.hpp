#pragma once

#include "base/report.hpp"
#include "base/trace.hpp"

#include <set>
#include <unordered_set>

namespace unprefab {

/// What base/trace.hpp has noted of one piece of work, but for its parts.
struct Trace {
    explicit Trace(const Report& traced) : run_report(traced) {}

    const Report& run_report;
    std::mutex mutex;
    std::unordered_set<const std::string*> assets;
    uint64_t sum_of_objects = 0;
    std::set<std::string, std::less<>> searches;
    std::map<std::string, uint64_t> file_sizes;
    bool is_reusable = true;
    Report findings;
    /// Of the cached results that it used.
    std::unordered_set<std::shared_ptr<Trace>> parts;
};

} // namespace unprefab
