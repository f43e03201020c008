#include "base/report.hpp"
#include "base/text.hpp"
#include "formats/serialized/serialized_file.hpp"
#include "formats/serialized_builder.hpp"
#include "formats/value_json.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace unprefab {
namespace {

using test::Packer;
using test::SerializedBuilder;
using testing::HasSubstr;
using Tree = std::vector<test::TreeLine>;

Tree operator+(Tree front, const Tree& back) {
    front.insert(front.end(), back.begin(), back.end());
    return front;
}

Tree array(int depth, const std::string& type, const std::string& name, const std::string& item) {
    return {{depth, type, name},
            {depth + 1, "Array", "Array", true},
            {depth + 2, "int", "size"},
            {depth + 2, item, "data"}};
}

Tree text(int depth, const std::string& name) {
    return array(depth, "string", name, "char");
}

Tree root() {
    return {{0, "Thing", "Base"}};
}

/// A list of structures comes before the name, so that finding the name has to pass over it.
SerializedBuilder sample(uint32_t format = 22, bool big_endian = false) {
    const Tree tree = root() + array(1, "map", "m_Pairs", "pair") +
                      Tree{{4, "UInt8", "first", true}, {4, "float", "second"}} + text(1, "m_Name") +
                      array(1, "vector", "m_Shorts", "SInt16") + Tree{{1, "UInt64", "m_Big"}};
    Packer bytes{big_endian};
    bytes.put(1).put<uint8_t>(7).align().put(0.5F).text("Crate").put(1).put<int16_t>(-2).align().put(UINT64_MAX);
    return {.format = format, .big_endian = big_endian, .objects = {{9001, tree, bytes.bytes}}};
}
constexpr std::string_view sample_json =
    R"({"m_Pairs":[{"first":7,"second":0.5}],"m_Name":"Crate","m_Shorts":[-2],"m_Big":"18446744073709551615"})";

std::string json_of(Value value, const ReferenceWriter& write_reference = {}) {
    JsonWriter json;
    write_json(json, value, write_reference);
    return json.take();
}

std::string error_of(auto work) {
    try {
        work();
    } catch (const Error& error) {
        return std::string(name_of(error.code())) + ": " + error.what();
    }
    return "no error";
}

struct Serialized : testing::Test {
    Layouts layouts;
    Report report;
    Arena arena;

    SerializedFile open(const Bytes& bytes, UnityVersion assumed = {}) {
        return {"file", source_of(bytes), layouts, report, assumed};
    }
    std::string first_object(const SerializedBuilder& builder) { return json_of(open(builder.build()).read(0, arena)); }
    std::string refusal(const SerializedBuilder& builder) {
        return error_of([&] { first_object(builder); });
    }
    static SerializedBuilder without_trees() {
        SerializedBuilder builder = sample();
        builder.trees = false;
        return builder;
    }
};

TEST_F(Serialized, ReadsEveryFormatInBothByteOrders) {
    for (uint32_t format = 9; format <= 23; ++format) {
        for (const bool big_endian : {false, true}) {
            SCOPED_TRACE(std::to_string(format) + (big_endian ? " big" : " little"));
            const Bytes bytes = sample(format, big_endian).build();
            EXPECT_TRUE(is_serialized_file(bytes.span().first(64), bytes.size()));
            const SerializedFile file = open(bytes);
            EXPECT_EQ(file.find(100), 0);
            EXPECT_EQ(file.objects()[0].class_id, ClassId{9001});
            EXPECT_EQ(file.externals()[0].path, "archive:/CAB-1/CAB-1");
            EXPECT_EQ(file.name(0), "Crate");
            EXPECT_EQ(json_of(file.read(0, arena)), sample_json);
        }
    }
}

TEST_F(Serialized, RefusesAnUnknownFormatByName) {
    const Bytes bytes = sample(24).build();
    EXPECT_TRUE(is_serialized_file(bytes.span().first(64), bytes.size()));
    EXPECT_THAT(refusal(sample(24)), HasSubstr("unsupported: offset 8: this is a SerializedFile of version 24"));
    EXPECT_FALSE(is_serialized_file(as_bytes(std::string(64, '\0')), 4096));
    EXPECT_FALSE(is_serialized_file(as_bytes("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"), 4096));
}

TEST_F(Serialized, KeepsTheWholeObjectsOfAFileThatIsCutShort) {
    SerializedBuilder builder = sample();
    builder.objects.push_back(builder.objects[0]);
    const Bytes whole = builder.build();
    const SerializedFile file = open(whole.slice(0, whole.size() - 1));
    EXPECT_EQ(json_of(file.read(0, arena)), sample_json);
    EXPECT_THAT(error_of([&] { file.read(1, arena); }), HasSubstr("past the file's end"));
    EXPECT_THAT(report.contents().entries.begin()->first.message, HasSubstr("cut short"));
    EXPECT_THAT(error_of([&] { open(whole.slice(0, 100)); }), HasSubstr("ends inside its tables"));
}

TEST_F(Serialized, AnObjectMustUseExactlyItsSize) {
    SerializedBuilder builder = sample();
    std::string& bytes = builder.objects[0].bytes;
    bytes += "more";
    EXPECT_THAT(refusal(builder), HasSubstr("end 4 bytes before"));
    bytes.resize(bytes.size() - 5);
    EXPECT_THAT(refusal(builder), HasSubstr("ends before its fields"));
    bytes[3] = 0x7f;
    EXPECT_THAT(refusal(builder), HasSubstr("a count of 2130706433"));
}

TEST_F(Serialized, BoundsListsOfEmptyItemsAndNesting) {
    SerializedBuilder builder{
        .objects = {{9001, root() + array(1, "vector", "m_Items", "Empty"), Packer().put(2).bytes}}};
    EXPECT_EQ(first_object(builder), R"({"m_Items":[{},{}]})");
    builder.objects[0].bytes = Packer().put(INT32_MAX).bytes;
    EXPECT_THAT(refusal(builder), HasSubstr("limit-exceeded"));

    builder.format = 11;
    builder.objects[0].tree.clear();
    for (int depth = 0; depth < 300; ++depth) builder.objects[0].tree.push_back({depth, "Nest", "inner"});
    EXPECT_THAT(refusal(builder), HasSubstr("limit of 256 levels"));
}

Tree managed_type(int depth) {
    return Tree{{depth, "ReferencedManagedType", "type"}} + text(depth + 1, "class") + text(depth + 1, "ns") +
           text(depth + 1, "asm") + Tree{{depth, "ReferencedObjectData", "data"}};
}

TEST_F(Serialized, ReadsBothSerializeReferenceRegistries) {
    const Tree start{{1, "ManagedReferencesRegistry", "references"}, {2, "int", "version"}};
    const Tree first = start + Tree{{2, "ReferencedObject", "00000000"}} + managed_type(3);
    const Tree second =
        start + array(2, "vector", "RefIds", "ReferencedObject") + Tree{{5, "SInt64", "rid"}} + managed_type(5);
    const std::string item = Packer().text("Item").text("Game").text("Main").put(5).bytes;
    const std::string item_json = R"("type":{"class":"Item","ns":"Game","asm":"Main"},"data":{"price":5})";

    SerializedBuilder builder{.referenced_tree = root() + Tree{{1, "int", "price"}} + second};
    builder.objects = {{114, root() + first,
                        Packer().put(1).raw(item).text("Terminus").text("UnityEngine.DMAT").text("FAKE_ASM").bytes}};
    EXPECT_EQ(first_object(builder), R"({"references":{"version":1,"00000000":{)" + item_json + "}}}");

    builder.objects = {
        {114, root() + second, Packer().put(2).put(2).put<int64_t>(9).raw(item).put<int64_t>(-2).zeros(12).bytes}};
    EXPECT_EQ(first_object(builder), R"({"references":{"version":2,"RefIds":[{"rid":"9",)" + item_json +
                                         R"(},{"rid":"-2","type":{"class":"","ns":"","asm":""},"data":{}}]}})");
}

TEST_F(Serialized, BorrowsTheTreeOfAnotherInputOrOfALearnedTable) {
    EXPECT_THAT(refusal(without_trees()), HasSubstr("--layouts"));
    open(sample().build());
    EXPECT_EQ(first_object(without_trees()), sample_json);
    EXPECT_EQ(layouts.save(std::array{ClassId::mesh}), "unprefab layouts 1\n");

    Layouts later;
    later.load(Bytes(layouts.save()));
    EXPECT_EQ(later.save(), layouts.save());
    const SerializedFile file("file", source_of(without_trees().build()), later, report);
    EXPECT_EQ(json_of(file.read(0, arena)), sample_json);
    EXPECT_TRUE(report.contents().entries.empty());
}

TEST_F(Serialized, GuessesTheNearestLayoutThatFitsAndSaysSo) {
    layouts.load(Bytes(std::string("\xEF\xBB\xBFunprefab layouts 1\r\n"
                                   "class 9001 any 2021.2.0 2021.2.9 Long\r\nstruct Long i32 a; i32 b\r\n"
                                   "class 9001 any 2021.1.0 2021.1.9 Flag\r\nstruct Flag bool+ flag\r\n"
                                   "class 9001 any 2021.2.0 2021.2.9 Part\r\nstruct Part unread rest\r\n"
                                   "class 9001 any 2017.1.0 2017.1.9 Far\r\nstruct Far i32 far\r\n"
                                   "class 9001 any 2020.1.0 2020.1.9 Near\r\nstruct Near Long b..\r\n")));
    SerializedBuilder builder = without_trees();
    builder.objects[0].bytes = Packer().put(7).bytes;
    EXPECT_EQ(first_object(builder), R"({"b":7})");
    const Report::Finding finding = report.contents().entries.begin()->first;
    EXPECT_EQ(finding.code, Code::guessed_layout);
    EXPECT_THAT(finding.message, HasSubstr("that of 2020.1.9"));
    builder.objects[0].bytes += "x";
    EXPECT_THAT(refusal(builder), HasSubstr("no known layout fits"));
}

TEST_F(Serialized, NamesTheFaultOfATable) {
    const auto refusal_of = [&](const std::string& text) { return error_of([&] { layouts.load(Bytes(text)); }); };
    EXPECT_THAT(refusal_of("{}"), HasSubstr("unrecognised"));
    EXPECT_THAT(refusal_of("unprefab layouts 2\n"), HasSubstr("unsupported"));
    EXPECT_THAT(refusal_of("unprefab layouts 1\nclass 1 any 5.0 6.0 A\n"),
                HasSubstr("line 2: the layout table has no struct 'A'"));
    EXPECT_THAT(refusal_of("unprefab layouts 1\nclass 1 any 5.0 6.0 A\nstruct A A a\n"), HasSubstr("limit-exceeded"));
}

TEST_F(Serialized, ReadsAClassDatabase) {
    const auto version = [](uint64_t major) { return major << 48; };
    Packer body;
    body.zeros(8).put(1).put(version(2022));
    body.put(1).put(9001).put(1).put(version(2020)).put<uint8_t>(1).zeros(4).put<uint8_t>(0x80).put<uint16_t>(0);
    body.put(0).put(2);
    body.put<uint16_t>(0).put<uint16_t>(0).put(4).zeros(7).put<uint16_t>(1).put<uint16_t>(1);
    body.put<uint16_t>(1).put<uint16_t>(2).put(4).zeros(7).put<uint16_t>(0);
    body.put(3).raw("\5Thing\3int\6m_Size");
    const auto size = static_cast<uint32_t>(body.bytes.size());
    layouts.load(Bytes(Packer().raw("TPK*\2").zeros(7).put(size).put(size).raw(body.bytes).bytes));

    SerializedBuilder builder = without_trees();
    builder.objects[0].bytes = Packer().put(7).bytes;
    EXPECT_EQ(first_object(builder), R"({"m_Size":7})");
    EXPECT_TRUE(report.contents().entries.empty());
}

TEST_F(Serialized, KeepsTheFieldsOfAnUnknownScriptForALayoutBuiltInCode) {
    SerializedBuilder builder = without_trees();
    builder.objects = {{114, {}, Packer().zeros(12).put(1).zeros(12).text("Door").put(258).bytes}};
    const SerializedFile file = open(builder.build());
    EXPECT_EQ(file.name(0), "Door");
    EXPECT_EQ(json_of(file.read(0, arena)["m_UnreadBytes"]), R"("02010000")");

    Field fields = Field::mono_behaviour();
    fields.children.push_back(Field::number("code", Scalar::i16));
    const Layout layout(fields);
    EXPECT_EQ(file.read_as(0, layout, arena)["code"].integer(), 258);
}

TEST_F(Serialized, AStrippedVersionIsAssumedOrInferred) {
    SerializedBuilder builder = sample(21);
    EXPECT_EQ(open(builder.build(), {2018, 4}).version(), (UnityVersion{2021, 3, 1}));
    builder.version = "0.0.0";
    EXPECT_EQ(open(builder.build(), {2019, 4, 8}).version(), (UnityVersion{2019, 4, 8}));
    EXPECT_EQ(open(builder.build()).version(), (UnityVersion{2019, 3}));
}

TEST_F(Serialized, EveryBuiltInLayoutParses) {
    std::string table;
    for (const char* part : {"learned.txt", "written.txt"})
        table += test::read_file(test::project_root() / "data/layouts" / part).text();
    EXPECT_EQ(error_of([&] { layouts.load(Bytes(table)); }), "no error");
}

TEST_F(Serialized, ReadsRealPlayersWithoutTrees) {
    for (const std::string player : {"built/player-2019", "built/player-2022"}) {
        const auto folder = test::corpus(player);
        if (!folder) GTEST_SKIP();
        const SerializedFile settings = open(test::read_file(*folder / "globalgamemanagers"));
        const auto only = [&](ClassId id) {
            const auto objects = settings.objects();
            return settings.read(std::ranges::find(objects, id, &ObjectInfo::class_id) - objects.begin(), arena);
        };
        EXPECT_EQ(only(ClassId::build_settings)["scenes"].at(0).text(), "Assets/Scenes/SampleScene.unity");
        const Bytes info = test::read_file(*folder / "app.info");
        EXPECT_EQ(only(ClassId::player_settings)["productName"].text(), split(info.text(), '\n').at(1));

        for (const char* name : {"level0", "sharedassets0.assets"}) {
            const SerializedFile file = open(test::read_file(*folder / name));
            for (size_t i = 0; i < file.objects().size(); ++i) {
                const Value fields = file.read(i, arena);
                EXPECT_EQ(file.name(i), fields["m_ParsedForm"].or_else(fields)["m_Name"].text());
            }
        }
    }
    EXPECT_TRUE(report.contents().entries.empty());
}

TEST_F(Serialized, InfersARealPlayersVersionFromItsTypes) {
    const auto path = test::corpus("built/player-2022/sharedassets0.assets");
    if (!path) GTEST_SKIP();
    std::string bytes(test::read_file(*path).text());
    bytes.replace(48, 11, "0.0.0.0.0.0");
    EXPECT_EQ(open(Bytes(bytes)).version().major, 2022);
}

TEST(ClassName, IsUnitysOrTheNumber) {
    EXPECT_EQ(class_name(ClassId::lod_group), "LODGroup");
    EXPECT_EQ(class_name(ClassId::terrain_layer), "TerrainLayer");
    EXPECT_EQ(class_name(ClassId{9001}), "Class9001");
}

TEST(ValueJson, AYamlScalarIsANumberOnlyIfNothingIsLost) {
    for (const char* number : {"0", "-0", "12", "0.70710678", "-1.5e-05"})
        EXPECT_EQ(json_of(Value::of_plain(number)), number);
    for (const std::string text : {"", "007", "1e000000", "9007199254740993", "1.", "Infinity", "-", "1e+999"})
        EXPECT_EQ(json_of(Value::of_plain(text)), '"' + text + '"');
    for (const char* key : {"m_Name", "guid", "fileID", "rid", "_typelessdata"})
        EXPECT_EQ(json_of(Value::of_plain("12").named(key)), R"("12")");
}

TEST(ValueJson, GroupsRepeatedKeysAndOffersReferences) {
    Arena arena;
    const Value fields = arena.map({{"data", Value::of_plain("1")},
                                    {"m_Mesh", arena.map({{"fileID", Value::of_plain("43")}})},
                                    {"data", Value::of_plain("2")}});
    EXPECT_EQ(json_of(fields), R"({"data":[1,2],"m_Mesh":{"fileID":"43"}})");
    const auto by_name = [](JsonWriter& json, Value) {
        json.value("Cube");
        return true;
    };
    EXPECT_EQ(json_of(fields, by_name), R"({"data":[1,2],"m_Mesh":"Cube"})");
}

} // namespace
} // namespace unprefab
