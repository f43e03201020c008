#include "base/error.hpp"
#include "formats/yaml/yaml_file.hpp"
#include "formats/yaml/yaml_parser.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace unprefab {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Yaml : public testing::Test {
protected:
    Value parse(std::string_view text) { return parse_yaml(text, text, arena_); }

private:
    Arena arena_;
};

constexpr std::string_view scene = R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1 &-8679921383154817045
GameObject:
  m_Component:
  - component: {fileID: 4, guid: 00000000000000001000000000000000,
      type: 3}
  - 33: {fileID: 5}
  m_Name: A name that
    goes on
  m_Empty:
  m_Layer: 2
--- !u!4 &7 stripped
Transform:
  m_Children: []
)";

TEST(YamlFile, ReadsObjectsWithAnyLineEnding) {
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : scene) windows += c == '\n' ? "\r\n" : std::string(1, c);
    for (const std::string& text : {std::string(scene), windows}) {
        ASSERT_TRUE(is_unity_yaml(as_bytes(text)));
        const YamlFile file{Bytes(text)};
        ASSERT_EQ(file.objects().size(), 2);
        EXPECT_TRUE(file.objects()[*file.find(7)].stripped);
        Arena arena;
        const Value fields = file.read(*file.find(-8679921383154817045), arena);
        const Value reference = fields["m_Component"].at(0)["component"];
        EXPECT_EQ(reference["guid"].text(), "00000000000000001000000000000000");
        EXPECT_EQ(reference["type"].integer(), 3);
        EXPECT_EQ(fields["m_Component"].at(1)["33"]["fileID"].integer(), 5);
        EXPECT_EQ(fields["m_Name"].text(), "A name that goes on");
        EXPECT_EQ(fields["m_Empty"].text(), "");
        EXPECT_EQ(fields["m_Layer"].integer(), 2);
    }
}

TEST_F(Yaml, UnfoldsQuotedText) {
    const Value fields =
        parse("a: 'it''s: two\n\n  lines\n'\nb: \"\\u6A21\\uD83D\\uDE00\\xE9\\n\\\n  \\ x\"\n'c d': 1\n");
    EXPECT_EQ(fields["a"].text(), "it's: two\nlines ");
    EXPECT_EQ(fields["b"].text(), "模😀é\n x");
    EXPECT_EQ(fields["c d"].integer(), 1);
}

TEST_F(Yaml, ATabIndentsByFour) {
    const Value importer = parse("Importer:\n  mipmaps:\n\tmode: 1\n    srgb: 2\n  size: 3\n")["Importer"];
    EXPECT_EQ(importer["mipmaps"]["srgb"].integer(), 2);
    EXPECT_EQ(importer["size"].integer(), 3);
}

TEST_F(Yaml, ReadsDictionariesOfEveryEra) {
    for (const char* text :
         {"m:\n- _A: 1\n- _B: 2\n", "m:\n- first:\n    name: _A\n  second: 1\n- first: _B\n  second: 2\n",
          "m:\n  data:\n    first:\n      name: _A\n    second: 1\n  data:\n    first:\n      name: _B\n    second: "
          "2\n",
          "m:\n  _A: 1\n  _B: 2\n"}) {
        const auto entries = parse(text)["m"].entries();
        ASSERT_EQ(entries.size(), 2) << text;
        EXPECT_EQ(entries[1].first.text(), "_B");
        EXPECT_EQ(entries[1].second.integer(), 2);
    }
}

TEST_F(Yaml, LeavesTheTypeOfAScalarToItsReader) {
    const Value fields = parse("hex: 0100000002000000\nzero: -0\nhuge: Infinity\nnested:\n- - 1\n  - 2\n");
    EXPECT_THAT(fields["hex"].numbers<int32_t>(), testing::ElementsAre(1, 2));
    EXPECT_TRUE(std::signbit(fields["zero"].real()));
    EXPECT_TRUE(std::isinf(fields["huge"].real()));
    EXPECT_EQ(fields["nested"].at(0).at(1).integer(), 2);
}

TEST_F(Yaml, NamesTheLineOfAFault) {
    EXPECT_THAT([&] { parse("a: 1\nb: {x: 1"); }, ThrowsMessage<Error>(HasSubstr("line 2")));
    EXPECT_THAT([&] { parse("a: 1\nb: 'open\n"); }, ThrowsMessage<Error>(HasSubstr("line 2")));
    EXPECT_THAT([&] { parse("a: " + std::string(300, '[')); }, ThrowsMessage<Error>(HasSubstr("256 levels")));
}

} // namespace
} // namespace unprefab
