#include "api/inputs/selection.hpp"

#include "base/glob.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace unprefab {
namespace {

template <class Matches>
std::vector<size_t> matching(std::span<const Selectable> things, Matches matches) {
    const auto matches_key = [&](std::string_view key) {
        return matches(key) || matches(file_name_of(key)) || matches(stem_of(key));
    };
    std::vector<size_t> indices;
    for (size_t i = 0; i < things.size(); ++i)
        if (matches(things[i].source) || matches(things[i].name) || matches(file_name_of(things[i].source)) ||
            std::ranges::any_of(things[i].keys, matches_key))
            indices.push_back(i);
    return indices;
}

/// The share of letter pairs that two lower-case names have in common.
double likeness(std::string_view wanted, std::string_view name) {
    size_t shared = 0;
    for (size_t i = 0; i + 1 < wanted.size(); ++i) shared += name.find(wanted.substr(i, 2)) != std::string_view::npos;
    return 2.0 * static_cast<double>(shared) / static_cast<double>(wanted.size() + name.size() + 1);
}

} // namespace

std::string handle_of(ObjectKey key) {
    return fmt::format("{}#{}", key.asset->is_built ? key.asset->source : key.asset->guid.text(), key.id);
}

std::string near_misses(std::span<const Selectable> things, std::string_view pattern) {
    constexpr size_t most = 5;
    const std::string wanted = match_key(stem_of(pattern));
    std::set<std::pair<double, std::string_view>> ranked;
    for (const Selectable& thing : things) ranked.emplace(-likeness(wanted, match_key(thing.name)), thing.source);
    std::string text;
    for (size_t shown = 0; const auto& [score, source] : ranked) {
        if (shown == most) break;
        text.append(shown++ == 0 ? "; the nearest are " : ", ").append(source);
    }
    return text;
}

std::vector<size_t> select(std::span<const Selectable> things, std::span<const std::string> patterns, Report& report) {
    std::set<size_t> chosen;
    std::multimap<std::string, size_t> by_handle;
    if (std::ranges::any_of(patterns,
                            [](const std::string& pattern) { return pattern.find('#') != std::string::npos; }))
        for (size_t i = 0; i < things.size(); ++i)
            if (things[i].key.asset) by_handle.emplace(handle_of(things[i].key), i);
    for (const std::string& written : patterns) {
        const auto [first, last] = by_handle.equal_range(written);
        for (auto entry = first; entry != last; ++entry) chosen.insert(entry->second);
        if (first != last) continue;
        std::string pattern = match_key(written);
        std::ranges::replace(pattern, '\\', '/');
        // Names hold brackets, so an exact match wins.
        std::vector<size_t> found = matching(things, [&](std::string_view text) { return names_match(text, pattern); });
        if (found.empty()) found = matching(things, [&](std::string_view text) { return matches_glob(pattern, text); });
        if (found.empty())
            report.add(Level::error, Code::no_match, {},
                       fmt::format("nothing matches --select {}{}", written, near_misses(things, pattern)));
        chosen.insert(found.begin(), found.end());
    }
    return {chosen.begin(), chosen.end()};
}

} // namespace unprefab
