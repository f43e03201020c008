#pragma once

#include "api/output/ledger.hpp"
#include "assets/library.hpp"
#include "base/once.hpp"

namespace unprefab {

/// Reduces traces to what the ledger keeps of them. Any thread may use it, on traces whose work has ended.
class TraceSummaries {
public:
    TraceSummaries(const Library& library, Ledger& ledger) : library_(library), ledger_(ledger) {}

    /// Sets its findings and the files that it uses, from the trace of its making.
    void describe(Ledger::Output& output, const Trace& trace);

    /// The sources of all assets that those traces have read.
    std::set<std::string> assets_read() const;

private:
    /// Of cached work, with all its parts.
    struct Summary {
        /// The same for the same work in every run, whenever and wherever its input was saved.
        uint64_t key = 0;
        std::set<uint64_t> findings;
        std::set<std::string> files;
    };

    Summary summarize(const Trace& trace);
    const Summary& of_part(const std::shared_ptr<Trace>& part);

    const Library& library_;
    Ledger& ledger_;
    OnceMap<std::shared_ptr<Trace>, Summary> parts_;
    mutable std::mutex mutex_;
    /// With a hash of each, and of its GUID, which tells apart the assets of two packs that have one path.
    std::map<const std::string*, uint64_t> assets_;
};

/// Calls `visit` for a trace and each of its parts, once.
void for_each_part(const Trace& trace, const std::function<void(const Trace&)>& visit);

} // namespace unprefab
