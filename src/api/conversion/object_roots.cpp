#include "api/conversion/object_roots.hpp"

#include "base/glob.hpp"
#include "base/unicode.hpp"
#include "convert/context.hpp"
#include "convert/convert_root.hpp"
#include "convert/permanent_ids.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// A path may start at any level.
bool is_called(const Hierarchy& hierarchy, ObjectIndex object, std::string_view pattern) {
    std::string path(hierarchy[object].name);
    for (auto levels = std::ranges::count(pattern, '/');; --levels) {
        if (names_match(path, pattern) || matches_glob(pattern, path)) return true;
        object = hierarchy[object].parent;
        if (levels == 0 || object == no_object) return false;
        path = fmt::format("{}/{}", hierarchy[object].name, path);
    }
}

struct FoundObjects {
    std::map<ObjectIndex, std::string> names;
    std::set<size_t> patterns;
};

FoundObjects objects_in(const Hierarchy& hierarchy, std::span<const std::string> patterns) {
    FoundObjects found;
    for (size_t number = 0; number < patterns.size(); ++number) {
        const std::string pattern = match_key(patterns[number]);
        const std::optional<PermanentId> id = parse_id(pattern);
        for (ObjectIndex object = 0; object < hierarchy.objects().size(); ++object) {
            if (!is_called(hierarchy, object, pattern) && !(id && may_have_id(hierarchy, object, *id))) continue;
            found.names.emplace(object, hierarchy[object].name);
            found.patterns.insert(number);
        }
    }
    return found;
}

} // namespace

std::vector<size_t> add_object_roots(Context& context, std::vector<Root>& roots, std::span<const size_t> searched,
                                     std::span<const std::string> patterns) {
    std::vector<FoundObjects> found(searched.size());
    context.pool.for_each(searched.size(), [&](size_t i) {
        const Root& root = roots[searched[i]];
        if (root.is_mesh) return;
        context.report.attempt(Level::warning, {root.source},
                               [&] { found[i] = objects_in(load_hierarchy(context, root), patterns); });
    });
    std::vector<size_t> added;
    std::set<size_t> matched;
    for (size_t i = 0; i < searched.size(); ++i) {
        matched.merge(found[i].patterns);
        for (const auto& [object, name] : found[i].names) {
            Root root = roots[searched[i]];
            root.part = {object, root.kind};
            root.kind = RootKind::prefab;
            root.name = name;
            added.push_back(roots.size());
            roots.push_back(std::move(root));
        }
    }
    for (size_t number = 0; number < patterns.size(); ++number)
        if (!matched.contains(number))
            context.report.add(
                Level::error, Code::no_match, {},
                fmt::format("no object matches --object {}; `unprefab list --class GameObject` shows their names",
                            patterns[number]));
    return added;
}

} // namespace unprefab
