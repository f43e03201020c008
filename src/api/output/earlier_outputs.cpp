#include "api/output/earlier_outputs.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace {

uint64_t location_of(const Origins::Origin& origin) {
    return hash64(as_bytes(origin.path));
}

bool share_a_name(const std::set<std::string>& some, const std::set<std::string>& others) {
    return std::ranges::any_of(some, [&](const std::string& name) { return others.contains(name); });
}

} // namespace

EarlierOutputs::EarlierOutputs(Ledger& ledger, const Origins& origins, const Candidates& candidates,
                               InputLocations& locations)
    : ledger_(ledger), origins_(origins), candidates_(candidates), locations_(locations),
      replaced_(candidates.all.size()) {
    index_candidates();
    std::map<std::string, Outputs> unmatched;
    for (Ledger::Output& output : ledger.outputs) unmatched[output.input].push_back(&output);

    // The surest matches come first, since a candidate replaces only one output.
    std::erase_if(unmatched, [&](const auto& input) { return match_by_location(input.first, input.second); });
    std::erase_if(unmatched, [&](const auto& input) { return match_by_name(input.first, input.second); });
    for (const auto& [key, outputs] : unmatched)
        ledger.inputs.at(key).is_unknown ? match_unknown_input(key, outputs) : match_other_input(outputs);
    for (const auto& [index, count] : candidate_counts_) {
        const Origins::Origin& origin = origins.all()[index];
        const std::string& key = input_keys_.try_emplace(index, ledger.new_input_key(origin.name)).first->second;
        ledger.inputs[key].names.insert(origin.name);
        locations[key] = location_of(origin);
    }
}

void EarlierOutputs::index_candidates() {
    for (size_t index = 0; index < candidates_.all.size(); ++index) {
        std::vector<size_t>& namesakes = by_identity_[identity_of(candidates_.all[index].row)];
        const auto last = std::find_if(namesakes.rbegin(), namesakes.rend(),
                                       [&](size_t other) { return origin_of(other) == origin_of(index); });
        numbers_.push_back(last == namesakes.rend() ? 0 : numbers_[*last] + 1);
        namesakes.push_back(index);
        ++candidate_counts_[origin_of(index)];
    }
    for (const Ledger::Output& output : ledger_.outputs)
        if (const auto found = by_identity_.find(identity_of(output.row)); found != by_identity_.end())
            namesakes_[&output] = found->second;
}

std::string EarlierOutputs::guid_of(size_t candidate) const {
    const auto& [row, asset, data, is_on_request] = candidates_.all[candidate];
    return asset->meta && !data && !is_on_request ? asset->guid.text() : "";
}

/// The size and the start are enough to know a file again, and a game is never read whole for this.
uint64_t EarlierOutputs::content_of(size_t candidate) const {
    const Candidate& own = candidates_.all[candidate];
    const ByteSource& data = own.data ? *own.data : *own.asset->data;
    const uint64_t most = own.asset->is_built ? 4 << 10 : 1 << 20;
    const trace::Scope untraced(nullptr);
    return contents_.get(&data, [&] {
        Stamp stamp;
        Report().attempt(Level::info, {}, [&] { stamp.add(data.size()).add(data.read_head(most).text()); });
        return stamp.value;
    });
}

std::span<const size_t> EarlierOutputs::namesakes_of(const Ledger::Output& output) const {
    const auto found = namesakes_.find(&output);
    return found == namesakes_.end() ? std::span<const size_t>() : found->second;
}

std::optional<size_t> EarlierOutputs::counterpart(const Ledger::Output& output, size_t origin) const {
    for (const size_t candidate : namesakes_of(output))
        if (origin_of(candidate) == origin && numbers_[candidate] == output.number) return candidate;
    return std::nullopt;
}

bool EarlierOutputs::has_searched(const Ledger::Output& output, size_t origin) const {
    return output.holder && candidates_.kinds.contains(output.row.kind) &&
           origins_.has_searched(origin, *output.holder);
}

EarlierOutputs::Overlap EarlierOutputs::overlap(const Outputs& outputs, size_t origin) const {
    Overlap found;
    for (const Ledger::Output* output : outputs) {
        const std::optional<size_t> candidate = counterpart(*output, origin);
        found.searched += candidate || has_searched(*output, origin);
        if (!candidate || guid_of(*candidate) != output->guid) continue;
        ++found.present;
        found.unchanged += content_of(*candidate) == output->content;
    }
    return found;
}

void EarlierOutputs::pair(Ledger::Output& output, size_t candidate) {
    if (output.format != candidates_.format || replaced_[candidate]) return;
    replaced_[candidate] = &output;
    replaceable_.insert(&output);
}

void EarlierOutputs::match_same_input(const std::string& key, const Outputs& outputs, size_t origin, bool is_certain) {
    input_keys_[origin] = key;
    for (Ledger::Output* output : outputs) {
        const std::optional<size_t> candidate = counterpart(*output, origin);
        if (!candidate && has_searched(*output, origin)) without_source_.insert(output);
        if (candidate && (is_certain || guid_of(*candidate) == output->guid)) pair(*output, *candidate);
    }
}

bool EarlierOutputs::match_by_location(const std::string& key, const Outputs& outputs) {

    const auto location = locations_.find(key);
    for (size_t origin = 0; location != locations_.end() && origin < origins_.all().size(); ++origin) {
        if (location->second != location_of(origins_.all()[origin]) || input_keys_.contains(origin)) continue;
        match_same_input(key, outputs, origin, true);
        return true;
    }
    return false;
}

/// A name alone proves little: many a folder is called Data or source.
bool EarlierOutputs::match_by_name(const std::string& key, const Outputs& outputs) {
    const Ledger::Input& input = ledger_.inputs.at(key);
    for (const auto& [origin, count] : candidate_counts_) {
        if (input.is_unknown || input_keys_.contains(origin) || !input.names.contains(origins_.all()[origin].name))
            continue;
        const Overlap found = overlap(outputs, origin);
        const bool may_not_have_moved =
            !locations_.contains(key) && 2 * found.present >= std::min(found.searched, count);
        if (!found.is_mostly_unchanged() && !may_not_have_moved) continue;
        match_same_input(key, outputs, origin, false);
        return true;
    }
    return false;
}

/// Another input may hold the same asset: a renamed project, a new release of a pack, or a base that packs share.
void EarlierOutputs::match_other_input(const Outputs& outputs) {
    for (const auto& [origin, count] : candidate_counts_) {
        const bool is_mostly_unchanged = overlap(outputs, origin).is_mostly_unchanged();
        for (Ledger::Output* output : outputs) {
            const std::optional<size_t> candidate = counterpart(*output, origin);
            if (!candidate || is_replaceable(*output) || guid_of(*candidate) != output->guid) continue;
            if (is_mostly_unchanged || content_of(*candidate) == output->content) pair(*output, *candidate);
        }
    }
}

/// Of such an input only the names in the manifest's `sources` are known.
void EarlierOutputs::match_unknown_input(const std::string& key, const Outputs& outputs) {
    const std::set<std::string>& names = ledger_.inputs.at(key).names;
    Outputs missing;
    size_t present = 0;
    for (Ledger::Output* output : outputs) {
        const std::span<const size_t> namesakes = namesakes_of(*output);
        present += !namesakes.empty();
        if (namesakes.empty() && output->holder && candidates_.kinds.contains(output->row.kind))
            missing.push_back(output);
        for (const size_t candidate : namesakes) {
            const Origins::Origin& origin = origins_.all()[origin_of(candidate)];
            const bool was_given = names.contains(origin.name) || share_a_name(origin.given, names) ||
                                   names.contains(std::string(file_name_of(output->row.source)));
            if (was_given && !is_replaceable(*output)) pair(*output, candidate);
        }
    }

    // No row says which of the inputs it is from, so a source is gone only if all of them have been searched.
    std::set<std::string> unsearched = names;
    Stamp location;
    for (size_t index = 0; index < origins_.all().size(); ++index) {
        const Origins::Origin& origin = origins_.all()[index];
        if (!origins_.has_read_all(index)) return;
        std::erase_if(unsearched, [&](const std::string& name) { return origin.given.contains(name); });
        location.add(origin.path);
    }
    const bool is_where_it_was = locations_.contains(key) && locations_.at(key) == location.value;
    if (!unsearched.empty() ||
        (!is_where_it_was && 2 * present < std::min(present + missing.size(), candidates_.all.size())))
        return;
    locations_[key] = location.value;
    without_source_.insert(missing.begin(), missing.end());
}

Ledger::Output EarlierOutputs::output_of(size_t candidate) const {
    Ledger::Output output{.number = numbers_[candidate],
                          .format = candidates_.format,
                          .guid = guid_of(candidate),
                          .content = content_of(candidate)};
    move_to_candidate(output, candidate);
    return output;
}

void EarlierOutputs::move_to_candidate(Ledger::Output& output, size_t candidate) const {
    const Candidate& own = candidates_.all[candidate];
    output.input = input_keys_.at(origin_of(candidate));
    output.row = own.row;
    output.row.file.clear();
    if (!own.is_on_request) output.holder = origins_.holder_of(*own.asset);
}

} // namespace unprefab
