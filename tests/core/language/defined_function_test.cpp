#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/language/builtins/functions.h"
#include "core/language/syntax/parser.h"
#include "core/working/working.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

/// A scope with functions of its own, and a name that they must not see.
class WithFunctions : public Variables {
 public:
  explicit WithFunctions(std::string_view definitions)
      : table_(read_own_functions(JsonField::parse(concat({R"({"functions": [)", definitions, "]}"})))) {
    set("size", Term(7));
  }

  [[nodiscard]] const FunctionTable* own_functions() const override { return table_.get(); }

  Value run(std::string_view text) { return evaluate(parse_strict(text), *this); }

  std::string shown(std::string_view text) {
    std::string result;
    const std::string message = refusal([&] { result = run(text).text(); });
    return result.empty() ? message : result;
  }

 private:
  std::shared_ptr<const FunctionTable> table_;
};

constexpr std::string_view kTransfer = R"json({
  "name": "transfer", "summary": "A copy.", "example": "transfer(2 GB, 1 GB/s).time == 2 s",
  "parameters": [{"name": "size", "unit": "B"}, {"name": "rate", "unit": "B/s"},
                 {"name": "links", "type": "whole", "default": "1"}, {"name": "wait", "unit": "s", "optional": true}],
  "constraints": [{"holds": "links <= 6", "message": "There are 6 links, not {links}."}],
  "steps": [{"name": "W", "means": "All the links", "value": "links * rate"},
            {"name": "moving", "symbol": "T_move", "means": "Time on the wire", "value": "size / W"},
            {"name": "share", "means": "Each link's share", "value": "size / links"}],
  "results": {"time": "if(has_value(wait), wait + moving, moving)", "share": "share"}})json";

/// A function of one number `x`.
std::string function_of_x(std::string_view name, std::string_view fields) {
  return concat({R"({"name": ")", name, R"(", "summary": "S.", "source": "S",)",
                 R"("parameters": [{"name": "x", "type": "any"}],)", fields, "}"});
}

TEST(DefinedFunction, GivesResultsOrNamesTheFault) {
  WithFunctions scope(kTransfer);
  for (const auto& [text, expected] : {
           std::pair{"transfer(6 GB, 1e9).time", "6 s"},
           {"transfer(6 GB, 1e9, 3, 1 s).time", "3 s"},
           {"transfer(6 GB, 1e9, 3)", "time: 2 s; share: 2 GB"},
           {"transfer(6 GB, 1e9).links", "1"},
           {"argmin(n, list(1, 2), transfer(6 GB, 1e9, n).time)", "2"},
           {"transfer(6 GB, 0).share", "6 GB"},
           {"transfer(6 GB, 0).time", "This divides by zero."},
           {"transfer(6 GB, 1e9).W", "There is no result “W”; there are time and share."},
           {"transfer(6 GB, 1e9, 7)", "There are 6 links, not 7."},
           {"transfer(6 GB, 1e9, 1.5)", "In transfer, links must be a whole number, but it is 1.5."},
           {"transfer(1 s, 1e9)", "In transfer, size must be a size, but it is a time."},
           {"transfer(1)", "There are too few arguments for transfer(size: B, rate: B/s, links: whole?, wait: s?)."},
           {"transfr(1, 2)", "There is no function “transfr”. Did you mean transfer?"},
       }) {
    EXPECT_EQ(scope.shown(text), expected) << text;
  }
}

TEST(DefinedFunction, ShowsOnlyTheStepsThatAResultUses) {
  WithFunctions scope(kTransfer);
  const Recording recording;
  const NodeId time = scope.run("transfer(6 GB, 1e9, 3).time").node();
  const std::vector<WorkingLine> lines = working(recording, {&time, 1});
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[0].means, "All the links");
  EXPECT_EQ(lines[1].means, "Time on the wire");
  EXPECT_THAT(lines[1].mathml, testing::HasSubstr("move"));
}

TEST(DefinedFunction, AFaultInASharedOneIsMarkedAtItsCall) {
  Scope scope;
  try {
    evaluate(parse_strict("1 + nvlink_capacity(tpu_v5e, 8)"), scope);
    FAIL();
  } catch (const InputError& error) {
    EXPECT_EQ(error.span->start, 4);
    EXPECT_EQ(error.span->end, 31);
    EXPECT_EQ(error.field, "");
  }
}

TEST(DefinedFunction, ASheetsOwnComesBeforeANewerSharedOneButOnlyInThatSheet) {
  WithFunctions scope(function_of_x("batch_counted", R"("result": "x + 1")"));
  EXPECT_EQ(scope.shown("batch_counted(1)"), "2");
  EXPECT_EQ(scope.shown("tokens_freed(32, 8192, 4096)"), "96");
}

TEST(DefinedFunction, RunawayWorkIsRefused) {
  // Each calls the one before it twice.
  const auto doubling = [](const auto& fields) {
    std::string all = function_of_x("f0", R"("result": "x")");
    for (int i = 1; i < 40; ++i) {
      all += "," + function_of_x("f" + std::to_string(i), fields("f" + std::to_string(i - 1) + "(x)"));
    }
    return all;
  };
  const auto sum = [](const std::string& call) { return concat({R"("result": ")", call, " + ", call, "\""}); };
  const auto pair = [](const std::string& call) {
    return concat({R"("results": {"a": ")", call, R"(", "b": ")", call, "\"}"});
  };
  EXPECT_EQ(WithFunctions(doubling(sum)).shown("f10(1)"), "1,024");
  EXPECT_THAT(WithFunctions(doubling(sum)).shown("f39(1)"), testing::HasSubstr("limit on work"));
  EXPECT_THAT(WithFunctions(doubling(pair)).shown("f39(1)"), testing::HasSubstr("limit on work"));
}

}  // namespace
}  // namespace scaling
