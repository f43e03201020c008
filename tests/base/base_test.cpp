#include "base/byte_reader.hpp"
#include "base/json_writer.hpp"
#include "base/math.hpp"
#include "base/once.hpp"
#include "base/report.hpp"
#include "base/task_pool.hpp"
#include "base/text.hpp"
#include "base/unity_version.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

namespace unprefab {
namespace {

TEST(ByteReader, ReadsEitherOrderAndStopsAtTheEnd) {
    const uint8_t bytes[] = {1, 2, 9};
    EXPECT_EQ(ByteReader(bytes).read<uint16_t>(), 0x0201);
    ByteReader reader(bytes, std::endian::big);
    EXPECT_EQ(reader.read<uint16_t>(), 0x0102);
    EXPECT_THROW(reader.read<uint16_t>(), Error);
}

TEST(ByteReader, RefusesACountThatCannotFollow) {
    const uint8_t bytes[] = {2, 0, 0, 0, 1, 2, 3};
    EXPECT_EQ(ByteReader(bytes).read_count(1), 2);
    EXPECT_THROW(ByteReader(bytes).read_count(2), Error);
}

TEST(JsonWriter, SeparatesAndEscapes) {
    JsonWriter json;
    json.begin_object().member("a", "x\"\n\xFF").member("b", Vec2(0.1F, -0.0F)).member("c", "[").member("d", NAN);
    EXPECT_EQ(json.end_object().text(), "{\"a\":\"x\\\"\\n\xEF\xBF\xBD\",\"b\":[0.1,0],\"c\":\"[\",\"d\":\"NaN\"}");
}

TEST(Report, CountsRepeatsAndNamesTheFirstObject) {
    Report report;
    report.warn(Code::repaired, {"a.prefab", "Z"}, "same");
    report.warn(Code::repaired, {"a.prefab", "B"}, "same");
    const auto entries = report.contents().entries;
    ASSERT_EQ(entries.size(), 1);
    EXPECT_EQ(entries.begin()->second.object, "B");
    EXPECT_EQ(entries.begin()->second.count, 2);
}

TEST(Report, AddsAnyCountOfMaterialsInOneStep) {
    constexpr uint64_t many = uint64_t{1} << 60;
    Report::Contents stored;
    stored.shaders["Standard"].materials = many;
    Report report;
    report.count_material("Standard", ShaderMapping::exact);
    report.add(stored);
    EXPECT_EQ(report.contents().shaders.at("Standard").materials, many + 1);
}

TEST(TaskPool, RunsNestedWorkAndComputesOnce) {
    TaskPool pool(3);
    Once<int> once;
    std::atomic<int> sum = 0;
    pool.for_each(20, [&](size_t) {
        once.get([&] {
            pool.for_each(100, [&](size_t i) { sum += static_cast<int>(i); });
            return 0;
        });
    });
    EXPECT_EQ(sum, 4950);
}

TEST(TaskPool, RethrowsTheFirstFailure) {
    TaskPool pool(3);
    try {
        pool.for_each(50, [](size_t i) {
            if (i >= 7) fail(Code::damaged, "{}", i);
        });
        FAIL();
    } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "7");
    }
}

TEST(TaskPool, CancellingSkipsNoTaskBeforeOneThatRuns) {
    for (int round = 0; round < 200; ++round) {
        std::atomic<int> questions = 0;
        TaskPool pool(4, [&] { return questions++ >= 5; });
        std::vector<std::atomic<bool>> ran(1000);
        EXPECT_THROW(pool.for_each(ran.size(), [&](size_t i) { ran[i] = true; }), Cancelled);
        EXPECT_TRUE(std::ranges::is_partitioned(ran, [](const auto& flag) { return flag.load(); }));
    }
}

TEST(Text, KeepsDotsInAStem) {
    EXPECT_EQ(stem_of("Assets/v1.2/a.b.FBX"), "a.b");
    EXPECT_EQ(extension_of("Assets/v1.2/a.b.FBX"), ".fbx");
    EXPECT_EQ(extension_of("Assets/v1.2/level0"), "");
}

TEST(Transform, SurvivesAMatrixWithAReflection) {
    const Transform original{{1, 2, 3}, glm::normalize(Quat(1, 2, 3, 4)), {2, -3, 4}};
    const Mat4 again = Transform::of(original.matrix()).matrix();
    for (int column = 0; column < 4; ++column) EXPECT_LT(glm::distance(again[column], original.matrix()[column]), 1e-5);
}

TEST(UnityVersion, ReadsEverySpelling) {
    EXPECT_EQ(UnityVersion::parse("5.x.x"), (UnityVersion{5, 0, 0}));
    EXPECT_EQ(UnityVersion::parse("5.5.0p3"), (UnityVersion{5, 5, 0}));
    EXPECT_EQ(UnityVersion::parse("6000.0.67f1-DWR"), (UnityVersion{6000, 0, 67}));
    EXPECT_EQ(UnityVersion::parse("6000.3.15x1-13"), (UnityVersion{6000, 3, 15}));
    EXPECT_EQ(UnityVersion::parse("2022.3.22f1c1"), (UnityVersion{2022, 3, 22}));
    EXPECT_FALSE(UnityVersion::parse("0.0.0"));
}

} // namespace
} // namespace unprefab
