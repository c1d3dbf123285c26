#include "core/working/term.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <set>
#include <utility>

#include "core/base/input_error.h"
#include "core/working/number.h"

namespace scaling {
namespace {

constexpr Term kSize(36e6, kBytes);
constexpr Term kLink(90e9, kBandwidth);
constexpr Term kTime(4e-4, kSeconds);

TEST(Term, CarriesDimensionsThroughArithmetic) {
  for (const auto& [got, want] :
       std::initializer_list<std::pair<Term, Term>>{{kSize + kSize, {72e6, kBytes}},
                                                    {kSize - Term(6e6, kBytes), {30e6, kBytes}},
                                                    {kSize / kLink, kTime},
                                                    {kLink * kTime, kSize},
                                                    {kSize / Term(kSize.value, kBytes), 1},
                                                    {2 / kTime, {5000, kPerSecond}},
                                                    {-kTime, {-4e-4, kSeconds}},
                                                    {max(kTime, Term(1, kSeconds)), {1, kSeconds}},
                                                    {min(kTime, Term(1, kSeconds)), kTime},
                                                    {pow(kTime, -1), {2500, kPerSecond}},
                                                    {pow(Term(-2), Term(3)), -8},
                                                    {sqrt(kTime * kTime), kTime},
                                                    {log2(Term(1024)), 10},
                                                    {ceil(Term(2.5, kBytes)), {3, kBytes}},
                                                    {floor(Term(-2.5)), -3}}) {
    EXPECT_DOUBLE_EQ(got.value, want.value);
    EXPECT_EQ(base_unit(got.dimension), base_unit(want.dimension)) << want.value;
  }
}

TEST(Term, ABareZeroFitsAnyDimension) {
  for (const Term& size : {0 + kSize, kSize + 0, kSize - 0, max(0, kSize), max(-kSize, 0), 0 - kSize}) {
    EXPECT_EQ(size.dimension, kBytes);
  }
  EXPECT_TRUE(kSize > 0);
}

TEST(Term, RefusesWhatHasNoMeaning) {
  using enum ErrorCode;
  struct Refused {
    std::function<void()> attempt;
    ErrorCode code;
    const char* says;
  };
  for (const Refused& row :
       std::initializer_list<Refused>{{[] { kSize + kTime; }, kDimension, "add a size and a time"},
                                      {[] { kSize + Term(0, kSeconds); }, kDimension, "add a size and a time"},
                                      {[] { kSize - 1; }, kDimension, "take the difference of"},
                                      {[] { max(kSize, kTime); }, kDimension, "compare a size and a time"},
                                      {[] { compare(kSize, kLink); }, kDimension, "compare a size and a bandwidth"},
                                      {[] { pow(2, kTime); }, kDimension, "exponent cannot have a unit"},
                                      {[] { sqrt(kTime); }, kDimension, ""},
                                      {[] { log2(kSize); }, kDimension, "takes a plain number"},
                                      {[] { kSize / 0; }, kImpossible, "divides by zero"},
                                      {[] { pow(Term(0), Term(-1)); }, kImpossible, "divides by zero"},
                                      {[] { pow(Term(-8), Term(0.5)); }, kImpossible, "no fractional power"},
                                      {[] { sqrt(Term(-1)); }, kImpossible, "no square root"},
                                      {[] { log2(Term(0)); }, kImpossible, "above zero"},
                                      {[] { Term(1e200) * Term(1e200); }, kImpossible, "too large"}}) {
    EXPECT_THAT(row.attempt, testing::Throws<InputError>(
                                 testing::AllOf(testing::Field(&InputError::code, row.code),
                                                testing::Field(&InputError::message, testing::HasSubstr(row.says)))))
        << row.says;
  }
}

TEST(Term, OverlooksRoundingErrorAndNothingLarger) {
  const Term three = (Term(0.1) + 0.2) * 10;
  ASSERT_GT(three.value, 3);
  EXPECT_TRUE(three == 3);
  EXPECT_FALSE(three > 3);
  EXPECT_EQ(ceil(three).value, 3);
  EXPECT_EQ(floor(6 - three).value, 3);
  EXPECT_TRUE(Term(3 + 1e-9) > 3);
  EXPECT_EQ(ceil(Term(3 + 1e-9)).value, 4);
}

TEST(Term, TellsWhichSideEachMaxTook) {
  const auto branches_at = [](const Term& x) {
    branches_taken() = 0;
    min(max(x, 10), 100);
    return branches_taken();
  };
  EXPECT_EQ(branches_at(20), branches_at(30));
  EXPECT_EQ(std::set({branches_at(1), branches_at(20), branches_at(200)}).size(), 3);
}

TEST(Number, OneFormulaServesDoubleAndTerm) {
  for (const auto& [count, power] : {std::pair(0.5, 1.0), {1, 1}, {8, 8}, {8.000000000000002, 8}, {9, 16}}) {
    EXPECT_EQ(next_power_of_two(count), power);
    EXPECT_EQ(next_power_of_two(Term(count)).value, power);
  }
}

}  // namespace
}  // namespace scaling
