#include "api/output/output_names.hpp"

#include "api/output/file_names.hpp"
#include "api/read_back/written_files.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {

OutputNames::OutputNames(const Ledger& ledger, const EarlierOutputs& earlier, Report& report)
    : ledger_(ledger), earlier_(earlier), report_(report) {
    for (const Ledger::Output& output : ledger.outputs)
        for (const std::string& file : output.files)
            if (!earlier.has_lost_its_source(output)) holders_.emplace(lower_case(file), &output);
    const auto is_of_this_run = [&](const Ledger::Output& output) {
        return earlier.is_replaceable(output) || earlier.has_lost_its_source(output) ||
               std::ranges::any_of(earlier.input_keys(),
                                   [&](const auto& input) { return input.second == output.input; });
    };
    for (const Ledger::Output& output : ledger.outputs)
        if (!is_of_this_run(output))
            for (const std::string& file : output.uses) used_by_other_inputs_.insert(lower_case(file));
}

bool OutputNames::is_held(const std::string& name) const {
    return holders_.contains(lower_case(name));
}

bool OutputNames::is_used_by_other_input(const std::string& name) const {
    return used_by_other_inputs_.contains(lower_case(name));
}

std::string OutputNames::what_holds(const std::string& name, const Ledger::Output* own) const {
    constexpr const char* users_file = "a file that unprefab did not write, or that was edited";
    const std::string buffer = gltf_buffer_of(name);
    if (!buffer.empty() && ledger_.files.is_foreign(buffer)) return users_file;
    const auto found = holders_.find(lower_case(name));
    const Ledger::Output* holder = found == holders_.end() ? nullptr : found->second;
    if (holder && holder == own) return ledger_.files.is_foreign(name) ? users_file : "";
    if (holder) {
        const Ledger::Input& input = ledger_.inputs.at(holder->input);
        const bool is_deleted = !earlier_.is_replaceable(*holder) && ledger_.files.state_of(name) == FileState::absent;
        // A manifest alone does not tell apart the assets of one name in one file.
        const bool is_namesake =
            input.is_unknown && earlier_.is_replaceable(*holder) && own == nullptr && holder->files.size() > 1;
        if (!is_deleted && !is_namesake)
            return fmt::format("the output of {} in {}", holder->row.source,
                               input.is_unknown ? "another input" : holder->input);
    }
    const FileState state = ledger_.files.state_of(name);
    return state == FileState::foreign || state == FileState::edited ? users_file : "";
}

std::string OutputNames::choose(size_t candidate, const std::string& wanted) const {
    const Ledger::Output* own = earlier_.replaced_by(candidate);
    const auto is_free = [&](const std::string& name) { return what_holds(name, own).empty(); };
    std::string name;
    if (own && !own->files.contains(wanted)) {
        // Other programs may refer to it by now.
        const std::string plain = without_suffixes(wanted);
        const auto kept = std::ranges::find(own->files, plain, without_suffixes);
        if (kept != own->files.end() && is_free(*kept)) name = *kept;
    }
    const bool is_new = name.empty();
    if (is_new) name = first_free_name(wanted, is_free);
    if (const std::string holder = name == wanted ? "" : what_holds(wanted, own); !holder.empty()) {
        const trace::Scope untraced(nullptr);
        report_.add(is_new ? Level::warning : Level::info, Code::name_taken, {wanted},
                    fmt::format("this name belongs to {}, so the output is {}", holder, name));
    }
    return name;
}

} // namespace unprefab
