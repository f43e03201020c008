#include "api/conversion/root_selection.hpp"

#include "api/inputs/selection.hpp"

#include <map>
#include <set>

namespace unprefab {

std::vector<size_t> select_roots(const Library& library, std::span<const Root> roots,
                                 std::span<const std::string> patterns) {
    if (patterns.empty()) return without_used_models(library, roots);
    std::vector<Selectable> things;
    for (const Root& root : roots) things.push_back({root.source, root.name, root.keys, root.key});
    return select(things, patterns, library.report());
}

void add_used_roots(const Library& library, std::vector<Root>& roots, std::vector<size_t>& selected) {
    std::map<const Asset*, size_t> indices;
    for (size_t i = 0; i < roots.size(); ++i) indices.emplace(roots[i].key.asset, i);
    std::set<size_t> all(selected.begin(), selected.end());
    for (std::vector<size_t> users = selected; !users.empty();) {
        std::vector<std::vector<Root>> used(users.size());
        library.pool().for_each(users.size(),
                                [&](size_t i) { used[i] = roots_named_by(library, *roots[users[i]].key.asset); });
        users.clear();
        for (const std::vector<Root>& some : used)
            for (const Root& root : some) {
                const auto [entry, is_new] = indices.try_emplace(root.key.asset, roots.size());
                if (is_new) roots.push_back(root);
                if (all.insert(entry->second).second) users.push_back(entry->second);
            }
    }
    selected.assign(all.begin(), all.end());
}

} // namespace unprefab
