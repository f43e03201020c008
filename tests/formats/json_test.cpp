#include "formats/json_copy.hpp"
#include "formats/json_reader.hpp"

#include <gtest/gtest.h>

namespace unprefab {
namespace {

TEST(JsonCopy, KeepsEveryKindOfValueAndTheLargestIntegers) {
    constexpr std::string_view text = R"({"id":18446744073709551615,"rest":[-9223372036854775808,0.5,true,null,"7"]})";
    Arena arena;
    const Value document = read_json(text, arena);
    EXPECT_EQ(document["id"].number(), 0x1p64);
    JsonWriter json;
    copy_json(json, document);
    EXPECT_EQ(json.text(), text);
}

} // namespace
} // namespace unprefab
