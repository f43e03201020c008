#include "api/output/trace_summaries.hpp"

#include "base/hash.hpp"
#include "base/trace_contents.hpp"

namespace unprefab {

/// The key leaves out the trace's own findings.
TraceSummaries::Summary TraceSummaries::summarize(const Trace& trace) {
    Summary summary;
    // These come in no fixed order, so their hashes are added up.
    uint64_t sum = trace.sum_of_objects;
    for (const std::shared_ptr<Trace>& part : trace.parts) {
        const Summary& own = of_part(part);
        sum += own.key;
        summary.findings.insert(own.findings.begin(), own.findings.end());
        summary.files.insert(own.files.begin(), own.files.end());
    }
    Stamp key;
    for (const std::string& search : trace.searches) key.add(search);
    for (const auto& [path, size] : trace.file_sizes) key.add(*summary.files.insert(path).first);
    const std::scoped_lock lock(mutex_);
    for (const std::string* source : trace.assets) {
        const auto [asset, is_new] = assets_.try_emplace(source);
        if (is_new) {
            const Asset* found = library_.find(*source);
            asset->second = Stamp().add(*source).add(found ? as_text(found->guid.bytes) : "").value;
        }
        sum += asset->second;
    }
    summary.key = key.add(sum).value;
    return summary;
}

const TraceSummaries::Summary& TraceSummaries::of_part(const std::shared_ptr<Trace>& part) {
    return parts_.get(part, [&] {
        Summary summary = summarize(*part);
        if (!part->findings.empty())
            summary.findings.insert(summary.key = ledger_.add_shared_findings(part->findings.contents(), summary.key));
        return summary;
    });
}

void TraceSummaries::describe(Ledger::Output& output, const Trace& trace) {
    const trace::Scope untraced(nullptr);
    Summary summary = summarize(trace);
    output.findings = trace.findings.contents();
    output.shared_findings = std::move(summary.findings);
    output.uses = std::move(summary.files);
    for (const std::string& file : output.files) output.uses.erase(file);
}

std::set<std::string> TraceSummaries::assets_read() const {
    const std::scoped_lock lock(mutex_);
    std::set<std::string> sources;
    for (const auto& [source, hash] : assets_) sources.insert(*source);
    return sources;
}

void for_each_part(const Trace& trace, const std::function<void(const Trace&)>& visit) {
    std::set<const Trace*> seen;
    for (std::vector<const Trace*> pending{&trace}; !pending.empty();) {
        const Trace& next = *pending.back();
        pending.pop_back();
        visit(next);
        for (const std::shared_ptr<Trace>& part : next.parts)
            if (seen.insert(part.get()).second) pending.push_back(part.get());
    }
}

} // namespace unprefab
