#include "core/base/json.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace scaling {
namespace {

TEST(Json, WritesWhatItRead) {
  const std::string text = R"({"a":[1,-0.25,8.2e11,true,null],"b":"é \"q\" \\ \u000a"})";
  EXPECT_EQ(Json::parse(text).dump(), text);
  EXPECT_EQ(Json::parse("\xef\xbb\xbf{\r\n}").dump(), "{}");
}

TEST(Json, RefusalsNameThePlace) {
  const std::initializer_list<std::array<std::string, 2>> cases = {
      {"{\n  \"a\": }", "line 2, column 8"},
      {R"({"a": 1, "a": 2})", "a: This field is given twice"},
      {R"({"a": [{"b": "x"}]})", "a[0].b: This must be a number"},
      {R"({"a": [{}]})", "a[0].b: This field is missing"},
      {"", "empty"},
      {R"({"a": 1e999})", "too large"},
      {std::string(100'000, '['), "limit on nesting"},
      {std::string(1'000'001, ' '), "limit on size"}};
  for (const auto& [text, says] : cases) {
    try {
      ADD_FAILURE() << "read " << Json::parse(text).at("a").items()[0].at("b").number();
    } catch (const InputError& error) {
      EXPECT_THAT(error.message, testing::HasSubstr(says));
    }
  }
}

}  // namespace
}  // namespace scaling
