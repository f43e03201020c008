#pragma once

#include "api/output/ledger.hpp"
#include "api/output/origins.hpp"
#include "base/once.hpp"

#include <unordered_map>

namespace unprefab {

/// A root or asset of the inputs that could become an output, whether or not it is selected.
struct Candidate {
    /// Its file is not looked at.
    ManifestRow row;
    const Asset* asset = nullptr;
    /// What it is made of, where that is not the asset.
    Source data;
    /// An option made it, as with a combined scene or a lone object, so a run without it does not miss its source.
    bool is_on_request = false;
};

/// All that a command could write from its inputs.
struct Candidates {
    /// Such as "convert".
    std::string command;
    std::vector<Candidate> all;
    /// The kinds of which `all` lacks none.
    std::set<std::string> kinds;
    /// As in Ledger::Output.
    std::string format;
    /// The patterns and types that narrow down what is written.
    std::vector<std::string> filters;
};

/// As Record::locations.
using InputLocations = std::map<std::string, uint64_t>;

/// Matches the outputs in a ledger with the candidates of a run: which one each candidate replaces, and which have
/// lost their source. The others are from other inputs, and stay as they are.
class EarlierOutputs {
public:
    /// Enters the run's inputs in the ledger and in `locations`. All must outlive it.
    EarlierOutputs(Ledger& ledger, const Origins& origins, const Candidates& candidates, InputLocations& locations);

    /// Null if there is none.
    Ledger::Output* replaced_by(size_t candidate) const { return replaced_[candidate]; }
    bool is_replaceable(const Ledger::Output& output) const { return replaceable_.contains(&output); }
    /// This run has searched where its source was, and has not found it.
    bool has_lost_its_source(const Ledger::Output& output) const { return without_source_.contains(&output); }
    bool has_any_lost_its_source() const { return !without_source_.empty(); }

    /// The ledger's keys for the origins.
    const std::map<size_t, std::string>& input_keys() const { return input_keys_; }
    /// A candidate as an output without files. From any thread.
    Ledger::Output output_of(size_t candidate) const;
    /// Gives an output the input, holder and row that the candidate has now.
    void move_to_candidate(Ledger::Output& output, size_t candidate) const;

private:
    /// Of an input's outputs: for how many an origin was searched, how many it holds, and how many of those as they
    /// were.
    struct Overlap {
        size_t searched = 0;
        size_t present = 0;
        size_t unchanged = 0;

        bool is_mostly_unchanged() const { return 2 * unchanged > searched; }
    };
    using Outputs = std::vector<Ledger::Output*>;

    size_t origin_of(size_t candidate) const { return origins_.index_of(*candidates_.all[candidate].asset); }
    std::string guid_of(size_t candidate) const;
    uint64_t content_of(size_t candidate) const;
    std::span<const size_t> namesakes_of(const Ledger::Output& output) const;
    std::optional<size_t> counterpart(const Ledger::Output& output, size_t origin) const;
    bool has_searched(const Ledger::Output& output, size_t origin) const;
    Overlap overlap(const Outputs& outputs, size_t origin) const;

    void index_candidates();
    bool match_by_location(const std::string& key, const Outputs& outputs);
    bool match_by_name(const std::string& key, const Outputs& outputs);
    void match_same_input(const std::string& key, const Outputs& outputs, size_t origin, bool is_certain);
    void match_other_input(const Outputs& outputs);
    void match_unknown_input(const std::string& key, const Outputs& outputs);
    void pair(Ledger::Output& output, size_t candidate);

    Ledger& ledger_;
    const Origins& origins_;
    const Candidates& candidates_;
    InputLocations& locations_;
    std::unordered_map<std::string, std::vector<size_t>> by_identity_;
    /// For each candidate, as Ledger::Output::number.
    std::vector<size_t> numbers_;
    /// The candidates whose rows are like an output's, from any origin.
    std::unordered_map<const Ledger::Output*, std::span<const size_t>> namesakes_;
    /// For the origins that have any.
    std::map<size_t, size_t> candidate_counts_;
    /// By origin.
    std::map<size_t, std::string> input_keys_;
    Outputs replaced_;
    std::set<const Ledger::Output*> replaceable_;
    std::set<const Ledger::Output*> without_source_;
    mutable OnceMap<const ByteSource*, uint64_t> contents_;
};

} // namespace unprefab
