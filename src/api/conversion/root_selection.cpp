#include "api/conversion/root_selection.hpp"

#include "api/inputs/selection.hpp"

namespace unprefab {

std::vector<size_t> select_roots(const Library& library, std::span<const Root> roots,
                                 std::span<const std::string> patterns) {
    if (patterns.empty()) return without_used_models(library, roots);
    std::vector<Selectable> things;
    for (const Root& root : roots) things.push_back({root.source, root.name, root.keys});
    return select(things, patterns, library.report());
}

} // namespace unprefab
