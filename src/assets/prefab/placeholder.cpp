#include "assets/prefab/placeholder.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// Unity overrides these on every instance's root, and on other objects only where they differ.
int64_t most_overridden(Value changes, std::initializer_list<std::string_view> prefixes) {
    std::map<int64_t, int> counts{{0, 0}};
    for (const Value change : changes)
        for (const std::string_view prefix : prefixes)
            if (change["propertyPath"].text().starts_with(prefix)) ++counts[Reference::of(change["target"]).id];
    return std::ranges::max_element(counts, {}, &std::pair<const int64_t, int>::second)->first;
}

} // namespace

std::shared_ptr<const Expansion> placeholder_for(const ParsedFile::Instance& instance, const Asset& user) {
    const Value changes = instance.modification["m_Modifications"];
    const int64_t game_object = most_overridden(changes, {"m_Name"});
    const int64_t transform = most_overridden(changes, {"m_LocalPosition", "m_LocalRotation", "m_RootOrder"});

    auto result = std::make_shared<Expansion>();
    result->parsed = std::make_shared<ParsedFile>(ParsedFile{&user});
    result->entries = {{.fields = result->arena.map({{"m_Name", Value::of_string("Missing Prefab")}}),
                        .id = 1,
                        .class_id = ClassId::game_object},
                       {.fields = Value::of_map({}), .id = 2, .class_id = ClassId::transform, .game_object = 0}};
    result->root = 1;
    result->ids = {{game_object, 0}, {transform, 1}};
    std::ranges::sort(result->ids);
    return result;
}

} // namespace unprefab
