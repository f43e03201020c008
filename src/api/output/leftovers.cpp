#include "api/output/leftovers.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace unprefab {

void forget_deleted_files(const OutputFolder& folder, Ledger& ledger, const std::set<std::string>& known_to_exist,
                          Report& report) {
    const auto is_deleted = [&](const std::string& file) {
        return !known_to_exist.contains(file) && !folder.has(file);
    };
    ledger.outputs.remove_if([&](Ledger::Output& output) {
        const size_t deleted = std::erase_if(output.files, [&](const std::string& file) {
            if (!is_deleted(file)) return false;
            report.inform(Code::stale_output, {output.row.source},
                          fmt::format("{} was deleted, so it has left the manifest", file));
            return true;
        });
        return deleted > 0 && output.files.empty() && output.failure.empty();
    });
    const std::set<std::string> needed = Ledger::files_of(ledger.outputs);
    ledger.dropped.remove_if([&](Ledger::Output& output) {
        std::erase_if(output.files, [&](const std::string& file) { return needed.contains(file) || is_deleted(file); });
        return output.files.empty();
    });
    for (const auto& [file, digest] : ledger.files.all())
        if (!needed.contains(file) && is_deleted(file)) ledger.files.forget(file);
}

void prune_leftovers(const OutputFolder& folder, Ledger& ledger, Report& report) {
    const auto is_unedited = [&](const std::string& file) {
        return ledger.files.state_of(file) == FileState::unedited;
    };
    const auto report_kept = [&](const std::string& file) {
        report.inform(Code::edited_file, {file},
                      "no output needs it, but --prune leaves it since it may have been edited");
    };
    ledger.dropped.remove_if(
        [&](const Ledger::Output& output) { return std::ranges::all_of(output.files, is_unedited); });
    for (const Ledger::Output& output : ledger.dropped) report_kept(*output.files.begin());

    std::multimap<std::string, std::string> needed;
    for (const std::list<Ledger::Output>* outputs : {&ledger.outputs, &ledger.dropped})
        for (const std::string& file : Ledger::files_of(*outputs)) needed.emplace(lower_case(file), file);
    for (const auto& owned : ledger.files.all()) {
        const std::string& file = owned.first;
        const auto [first, end] = needed.equal_range(lower_case(file));
        if (std::any_of(first, end, [&](const auto& other) {
                return other.second == file || are_one_file(folder, file, other.second);
            }))
            continue;
        if (!is_unedited(file)) {
            report_kept(file);
            continue;
        }
        folder.remove(file);
        if (folder.has(file)) {
            report.add(Level::error, Code::write_failed, {file}, "--prune cannot delete it");
            continue;
        }
        ledger.files.forget(file);
        report.inform(Code::stale_output, {file}, "--prune has deleted it, since no output needs it");
    }
}

} // namespace unprefab
