#include <gmock/gmock.h>

#include <array>
#include <string>

#include "core/reader/reading.h"

namespace scaling {
namespace {

std::string repeated(std::string_view piece, int times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

double evaluated(const std::string& text) {
  Scope nothing;
  return evaluate(read_expression(text, nothing), nothing).number().value;
}

TEST(LongInput, AChainKeepsItsValue) {
  for (const int terms : {46, 47, 48, 49, 95, 96, 97, 600}) {
    EXPECT_EQ(evaluated("1" + repeated("+1", terms)), 1 + terms);
    EXPECT_EQ(evaluated("0" + repeated("-3+1-2", terms)), -4 * terms);
    EXPECT_EQ(evaluated("3" + repeated("/4*8/2", terms)), 3);
    EXPECT_EQ(evaluated("3" + repeated("(1)", terms) + " ms + 1 s"), 1.003);
  }
}

TEST(LongInput, TheLongestChainIsShallow) {
  const std::string sum = "1" + repeated("+1", 1999);
  EXPECT_EQ(evaluated(sum), 2000);
  Scope nothing;
  EXPECT_LT(read_expression(sum, nothing).height, 150);
  const std::array<std::string, 1> symbols = {"B"};
  EXPECT_LT(read_formula(repeated("B", 4000), symbols).height, 150);
}

TEST(LongInput, NestingUpToTheLimitIsRead) { EXPECT_EQ(evaluated(repeated("(", 100) + "7" + repeated(")", 100)), 7); }

TEST(LongInput, EveryKindOfNestingMeetsTheLimit) {
  for (const char* piece :
       {"(", "-", "2^", "not ", "sqrt ", "\\text{", "max(", "|1+", "$1*(", "\\frac1", "1//", "a.", "1<"}) {
    try {
      evaluated(repeated(piece, 500) + "a");
      ADD_FAILURE() << piece;
    } catch (const InputError& error) {
      EXPECT_THAT(error.message, testing::HasSubstr("limit on nesting")) << piece;
    }
  }
}

}  // namespace
}  // namespace scaling
