#include "api/output/output_results.hpp"

#include "api/output/folder_report.hpp"

namespace unprefab {
namespace {

void report_replacement(const Ledger& ledger, const Ledger::Output& before, const OutputResult& result,
                        Report& report) {
    if (!result.is_changed || before.input == result.output.input || ledger.inputs.at(before.input).is_unknown) return;
    report.warn(Code::name_taken, {result.output.input, before.row.source},
                fmt::format("its outputs replace those of {}, which holds the same assets; to keep both, give each a "
                            "folder of its own",
                            before.input));
}

} // namespace

std::vector<ManifestRow> enter_results(Ledger& ledger, const EarlierOutputs& earlier, OutputResults& results,
                                       Level drop_level, Report& report) {
    std::vector<ManifestRow> rows;
    std::set<std::string> taken;
    std::set<const Ledger::Output*> replaced;
    std::vector<const Ledger::Output*> kept;
    std::list<Ledger::Output> entered;
    for (size_t candidate = 0; candidate < results.size(); ++candidate) {
        if (!results[candidate]) continue;
        OutputResult& result = *results[candidate];
        if (const Ledger::Output* before = earlier.replaced_by(candidate)) {
            report_replacement(ledger, *before, result, report);
            replaced.insert(before);
        }
        const Ledger::Output& output = entered.emplace_back(std::move(result.output));
        if (result.kind == OutputResult::Kind::kept) kept.push_back(&output);
        for (const std::string& file : output.files) {
            taken.insert(file);
            if (result.kind != OutputResult::Kind::failed) rows.emplace_back(output.row).file = file;
        }
    }
    add_entries_of(ledger, kept, report);

    ledger.outputs.remove_if([&](Ledger::Output& output) {
        const bool has_lost_files =
            std::erase_if(output.files, [&](const std::string& file) { return taken.contains(file); }) > 0;
        const bool is_replaced = replaced.contains(&output);
        if (!is_replaced && !earlier.has_lost_its_source(output)) return has_lost_files && output.files.empty();
        for (const std::string& file : output.files)
            report.add(drop_level, Code::stale_output, {output.row.source},
                       fmt::format("{}, so {} has left the manifest; --prune deletes such files",
                                   is_replaced ? "its output has another name now" : "it is no longer in the input",
                                   file));
        if (!output.files.empty())
            ledger.dropped.push_back({.row = output.row, .files = output.files, .uses = output.uses});
        return true;
    });
    ledger.outputs.splice(ledger.outputs.end(), entered);
    return rows;
}

} // namespace unprefab
