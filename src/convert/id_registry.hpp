#pragma once

#include "base/report.hpp"
#include "scene/permanent_id.hpp"

#include <condition_variable>
#include <set>
#include <vector>

namespace unprefab {

/// Keeps the ids that were chosen, and not derived, unique over a run. Roots claim them in the order of their
/// numbers, so which one gets a contested id does not depend on timing. Their tasks must start in that order too.
class IdRegistry {
public:
    /// Each of `named` is PATH=NAME. Throws Error for one that is not.
    explicit IdRegistry(std::span<const std::string> named);

    bool has_names() const { return !names_.empty(); }
    /// The name that the user gave to the object at that path; else empty.
    std::string_view name_for(std::string_view source, std::string_view path) const;

    /// Waits until all roots with lower numbers are closed. False if another object has the id.
    bool claim(size_t root_number, const PermanentId& id);
    /// That root claims no more. Each must be closed, at least once, whether or not it is converted.
    void close(size_t root_number);

    /// Reports the names that no object took, once all roots are closed.
    void report_unused_names(Report& report) const;

private:
    std::map<std::string, std::string, std::less<>> names_; // by path
    std::mutex mutex_;
    std::condition_variable root_closed_;
    std::set<size_t> closed_early_;
    size_t first_open_ = 0;
    std::set<PermanentId> claimed_;
};

} // namespace unprefab
