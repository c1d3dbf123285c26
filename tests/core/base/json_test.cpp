#include "core/base/json.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include "tests/support/refusal.h"

namespace scaling {
namespace {

TEST(Json, WritesWhatItReadInItsOrder) {
  const std::string text = R"({"b":[1,-0.25,8.2e+21,true,null],"a":"é \"q\" \\ \n"})";
  EXPECT_EQ(json_text(parse_json(text)), text);
  EXPECT_EQ(json_text(parse_json("\xef\xbb\xbf{\r\n}")), "{}");
}

TEST(Json, WritesWhatJsonCannotHoldWithoutThrowing) {
  EXPECT_EQ(json_text(Json::array({"a\xff", std::numeric_limits<double>::infinity()})), "[\"a\uFFFD\",null]");
}

TEST(JsonField, OutlivesTheFieldThatItCameFrom) {
  const JsonField inner = JsonField::parse(R"({"a": [{"b": "x"}]})").at("a").items()[0].at("b");
  EXPECT_EQ(inner.text(), "x");
  EXPECT_EQ(inner.key(), "b");
  EXPECT_EQ(inner.path(), "a[0].b");
}

TEST(JsonField, SuggestsAnAllowedName) {
  const JsonField object = JsonField::parse(R"({"chip": 1, "layres": null})");
  EXPECT_EQ(refusal([&] { object.allow_only({"chip", "layers"}); }),
            "layres: There is no such field. Did you mean layers?");
}

TEST(Json, RefusalsNameThePlace) {
  const std::initializer_list<std::array<std::string, 2>> cases = {
      {"{\n  \"a\": }", "line 2, column 8"},
      {R"({"a": 1, "a": 2})", "a: This field is given twice"},
      {R"({"a": [0, {"b": {}, "c": 1, "b": 2}]})", "a[1].b: This field is given twice"},
      {R"({"a": [{"b": "x"}]})", "a[0].b: This must be a number"},
      {R"({"a": [{}]})", "a[0].b: This field is missing"},
      {"", "empty"},
      {R"({"a": 1e999})", "too large"},
      {std::string(100'000, '['), "limit on nesting"},
      {std::string(1'000'001, ' '), "limit on size"}};
  for (const auto& [text, says] : cases) {
    try {
      ADD_FAILURE() << "read " << JsonField::parse(text).at("a").items()[0].at("b").number();
    } catch (const InputError& error) {
      EXPECT_THAT(error.message, testing::HasSubstr(says));
    }
  }
}

}  // namespace
}  // namespace scaling
