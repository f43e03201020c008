#include "assets/prefab/overlay.hpp"

#include "base/error.hpp"
#include "formats/yaml/yaml_parser.hpp"

#include <gtest/gtest.h>

namespace unprefab {
namespace {

TEST(Overlay, FindsManagedReferencesOnlyInAList) {
    const auto overridden = [](std::string_view yaml) {
        Arena arena;
        Value fields = parse_yaml(yaml, yaml, arena);
        Overlay(arena).set(fields, "managedReferences[5].x", "7", {});
        return fields["references"]["RefIds"].at(0)["data"]["x"].integer();
    };
    EXPECT_EQ(overridden("references: {RefIds: [{rid: 5, data: {x: 1}}]}\n"), 7);
    EXPECT_EQ(overridden("references: {RefIds: {a: {rid: 5, data: {x: 1}}}}\n"), 1);
}

TEST(Overlay, BoundsTheSumOfLargeArrays) {
    Arena arena;
    Overlay overlay(arena);
    const auto size_after = [&](std::string_view size) {
        Value fields = Value::of_map({});
        overlay.set(fields, "items.Array.size", size, {});
        return fields["items"].size();
    };
    for (int i = 0; i < 16; ++i) EXPECT_EQ(size_after("1048576"), 1048576);
    EXPECT_THROW(size_after("1048576"), Error);
    EXPECT_EQ(size_after("3"), 3);
}

} // namespace
} // namespace unprefab
