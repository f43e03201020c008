#pragma once

#include "api/output/earlier_outputs.hpp"

#include <unordered_set>

namespace unprefab {

/// Keeps new outputs from taking the names of the user's files, and of other outputs in the folder.
class OutputNames {
public:
    /// All must outlive it, and the ledger's outputs must not change while it is used.
    OutputNames(const Ledger& ledger, const EarlierOutputs& earlier, Report& report);

    /// The name for a file of a candidate: the one that it had, else `wanted`, else that with a suffix. From any
    /// thread.
    std::string choose(size_t candidate, const std::string& wanted) const;
    /// Whether an output in the ledger has a file of that name, in any letter case.
    bool is_held(const std::string& name) const;
    /// Whether an output that this run cannot replace needs a shared file of that name, in any letter case.
    bool is_used_by_other_input(const std::string& name) const;

private:
    /// Empty if nothing does.
    std::string what_holds(const std::string& name, const Ledger::Output* own) const;

    const Ledger& ledger_;
    const EarlierOutputs& earlier_;
    Report& report_;
    /// By their files, in lower case.
    std::unordered_map<std::string, const Ledger::Output*> holders_;
    /// In lower case.
    std::unordered_set<std::string> used_by_other_inputs_;
};

} // namespace unprefab
