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
    for (int i = 0; i < 16; ++i) EXPECT_EQ(size_after("65536"), 65536);
    EXPECT_THROW(size_after("65536"), Error);
    EXPECT_EQ(size_after("3"), 3);
}

TEST(Overlay, BoundsTheCopiesOfLargeArrays) {
    Arena arena;
    Overlay overlay(arena);
    const Value shared = arena.map({{"items", Value::of_list(arena.allocate(1 << 20))}});
    const auto change_an_item = [&] {
        Value fields = shared;
        overlay.set(fields, "items.Array.data[0]", "1", {});
    };
    for (int i = 0; i < 16; ++i) change_an_item();
    EXPECT_THROW(change_an_item(), Error);
}

} // namespace
} // namespace unprefab
