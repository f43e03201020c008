#include "api/output/folder_report.hpp"

#include <algorithm>

namespace unprefab {
namespace {

void add_for_files(Report::Contents& all, Report::Contents findings, const std::set<std::string>& files) {
    for (auto& [finding, seen] : findings.entries) seen.files = files;
    all.add(findings);
}

/// For findings that may tell of the same things again, as those of two runs on one input do.
void add_overlapping(Report::Contents& all, const Report::Contents& findings) {
    for (const auto& [finding, seen] : findings.entries) {
        Report::Occurrences& own = all.entries[finding];
        own.add_subjects(seen);
        own.count = std::max(own.count, seen.count);
    }
    for (const auto& [kind, total] : findings.totals) {
        Report::Total& own = all.totals[kind];
        own = {std::max(own.converted, total.converted), std::max(own.left_out, total.left_out)};
    }
    for (const auto& [shader, use] : findings.shaders) {
        Report::ShaderUse& own = all.shaders[shader];
        own = {std::max(own.mapping, use.mapping), std::max(own.materials, use.materials)};
    }
}

/// A damaged ledger may lack them.
const Report::Contents& shared_findings_at(const Ledger& ledger, uint64_t key) {
    static const Report::Contents none;
    const auto found = ledger.shared_findings.find(key);
    return found == ledger.shared_findings.end() ? none : found->second;
}

} // namespace

Report::Contents report_of_folder(const Ledger& ledger, const Report::Contents& this_run) {
    Report::Contents all;
    std::map<uint64_t, std::set<std::string>> files_of_shared;
    std::set<std::string_view> inputs;
    for (const Ledger::Output& output : ledger.outputs) {
        add_for_files(all, output.findings, output.files);
        add_for_files(all, output.failure, output.files);
        for (const uint64_t key : output.shared_findings) {
            std::set<std::string>& files = files_of_shared[key];
            if (!shared_findings_at(ledger, key).entries.empty())
                files.insert(output.files.begin(), output.files.end());
        }
        inputs.insert(output.input);
    }
    for (const auto& [key, files] : files_of_shared) add_for_files(all, shared_findings_at(ledger, key), files);

    std::set<uint64_t> of_runs;
    for (const auto& [name, input] : ledger.inputs)
        for (const auto& [request, key] : input.findings)
            if (inputs.contains(name)) of_runs.insert(key);
    for (const uint64_t key : of_runs) add_overlapping(all, shared_findings_at(ledger, key));
    all.entries.insert(this_run.entries.begin(), this_run.entries.end());
    for (const auto& [kind, total] : this_run.totals) all.totals.try_emplace(kind);
    return all;
}

void add_entries_of(const Ledger& ledger, std::span<const Ledger::Output* const> outputs, Report& report) {
    std::set<uint64_t> shared;
    for (const Ledger::Output* output : outputs) {
        report.add({output->findings.entries});
        shared.insert(output->shared_findings.begin(), output->shared_findings.end());
    }
    for (const uint64_t key : shared) report.add({shared_findings_at(ledger, key).entries});
}

} // namespace unprefab
