#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace unprefab {

class Report;
struct Trace;

/// Notes what the work on this thread reads, writes and reports, so that a later run can tell whether to do it again.
/// Tasks inherit the trace of the thread that gave them out. With no trace, these calls do nothing.
namespace trace {

Trace* current();

/// Makes a trace the current one while it lives.
class Scope {
public:
    explicit Scope(Trace* trace);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

private:
    Trace* outer_;
};

/// The trace of a cached result. It becomes a part of the trace of all work that uses the result.
class Cached {
public:
    /// The result is to be computed while this lives.
    Scope computing();
    void use();

private:
    std::shared_ptr<Trace> trace_;
    bool is_new_ = false;
};

/// `source` must outlive the trace. `object` tells apart work on different objects of one file.
void note_asset(const std::string& source, int64_t object = 0);
/// The work depends on which assets have this GUID or this name without its extension.
void note_search(std::string_view name);
/// The work depends on which assets there are.
inline void note_listing() {
    note_search("*");
}
void note_written(std::string_view path, uint64_t size);
/// The work has an effect on the run that no trace holds.
void forbid_reuse();
/// Where to copy what is added to `report`; null unless that is the traced run's own.
Report* copy_of(const Report& report);

} // namespace trace
} // namespace unprefab
