#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/cost/mistakes.h"
#include "core/language/eval/evaluator.h"
#include "core/language/syntax/parser.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

using ::testing::HasSubstr;

// C and W are the v5p's; `mix` has F = 32,768, with two axes for FSDP and one for tensor parallelism.
double number(const std::string& text, MistakeSet made = 0) {
  const Assuming assuming(made);
  Variables scope;
  const auto evaluated = [&](const std::string& source) { return evaluate(parse_strict(source), scope); };
  scope.set("C", evaluated("flop_rate(tpu_v5p)"));
  scope.set("W", evaluated("axes_bandwidth(tpu_v5p, 1)"));
  scope.set("mix", evaluated("mixed_parallelism(32768, C, axes_bandwidth(tpu_v5p, 2), W)"));
  return evaluated(text).number().value;
}

std::string refusal_of(const std::string& text) {
  return refusal([&] { number(text); });
}

struct Case {
  const char* text;
  double expected;
};

void expect_all(const std::vector<Case>& cases, double share) {
  for (const Case& row : cases) EXPECT_NEAR(number(row.text), row.expected, share * row.expected) << row.text;
}

TEST(TrainingFunctions, GiveTheFiguresOfParts5And6) {
  expect_all({{"state_bytes(13e9)", 130e9},
              {"adam_bytes(70e9)", 560e9},
              {"data_critical_batch(C, W)", 2'550},
              {"data_critical_batch(C, axes_bandwidth(tpu_v5p, 3))", 850},
              {"data_critical_batch(C, tpu_v5p.dcn_bandwidth)", 73'440},
              {"tensor_parallel_limit(49152, C, W)", 19},
              {"mixed_critical_batch(mix)", 99},
              {"best_fsdp_ways(mix, 48000, 64)", 13.9},
              {"training_time(6.3e24, 8960, C, 0.4)", 3.8e6},
              {"flops_utilisation(6.3e24, 3.8e6, 8960, C)", 0.4}},
             0.02);
}

TEST(TrainingFunctions, GiveTheFiguresOfPart12) {
  expect_all(
      {{"data_critical_batch(990e12, 450e9)", 2'200},
       {"data_critical_batch(990e12, 400e9, 128 / 4)", 79'200},
       {"tensor_parallel_limit(28000, 990e12, 400e9)", 11.3},
       // Far more ways than experts a token: the traffic just hides at F = 8C / W.
       {"layer_expert_time(1e6, 4096, 2, 1024, 8, 400e9) / layer_math_time(1e6, 4096, 2 * 19800, 1024, 990e12)", 1},
       // Two nodes: it just hides at F = (Z - 8) C / kW.
       {"layer_expert_time(1e6, 4096, 8, 16, 8, 400e9) / layer_math_time(1e6, 4096, 8 * 2475, 16, 990e12)", 1},
       {"layer_expert_time(1e6, 4096, 8, 8, 8, 400e9)", 0},
       {"pipeline_transfer_time(1e6, 1000, 10, 16, 1e9)", 1.5 * 2},
       {"pipeline_transfer_time(1e6, 1000, 1, 16, 1e9)", 0}},
      0.01);
}

// Rajbhandari et al. 2020, Figure 1: 7.5B parameters on 64 GPUs.
TEST(TrainingFunctions, ZeroStagesMatchTheirPaper) {
  expect_all({{"full_state_bytes(7.5e9, 0, 64)", 120e9},
              {"full_state_bytes(7.5e9, 1, 64)", 31.4e9},
              {"full_state_bytes(7.5e9, 2, 64)", 16.6e9},
              {"full_state_bytes(7.5e9, 3, 64)", 1.9e9}},
             0.02);
}

TEST(TrainingFunctions, LoadsAreTheRatiosOfTheLayerTimes) {
  const double math = number("layer_math_time(48000, 8192, 32768, 64, C)");
  EXPECT_NEAR(number("fsdp_load(mix, 48000, 16)"), number("layer_fsdp_time(8192, 32768, 4, 2 * W)") / math, 1e-12);
  EXPECT_NEAR(number("tensor_load(mix, 4)"), number("layer_tensor_time(48000, 8192, 16, W)") / math, 1e-12);
  EXPECT_DOUBLE_EQ(number("mixed_load(mix, 48000, 16, 4)"), 1'275.0 * 16 / 48'000);
  EXPECT_EQ(number("mixed_load(mix, 48000, 1, 1)"), 0);
}

TEST(TrainingFunctions, BubblesAndRent) {
  expect_all({{"pipeline_bubble(4, 8)", 3.0 / 8},
              {"pipeline_bubble(4, 8, 2)", 3.0 / 16},
              {"rental_cost(36000, 256, tpu_v5p.price)", 10 * 256 * 4.2}},
             1e-12);
}

TEST(TrainingFunctions, MakeTheCommonSlipsOnRequest) {
  EXPECT_DOUBLE_EQ(number("state_bytes(1e9)", only(Mistake::kOneMoment)), 6e9);
  EXPECT_DOUBLE_EQ(number("mixed_critical_batch(mix)", only(Mistake::kOneAxis)), 2'550.0 * 2'550 / 32'768);
  EXPECT_DOUBLE_EQ(number("data_critical_batch(C, W)", only(Mistake::kOneWayLinks)), 5'100);
  EXPECT_DOUBLE_EQ(number("training_time(100, 5, 10, 0.5)", only(Mistake::kNoMfu)), 2);
  EXPECT_DOUBLE_EQ(number("training_time(100, 5, 10, 0.5)", only(Mistake::kOneChip)), 20);
}

TEST(TrainingFunctions, RefuseWhatCannotBe) {
  EXPECT_THAT(refusal_of("training_time(1e20, 8, C, 40)"), HasSubstr("above 100%"));
  EXPECT_THAT(refusal_of("state_bytes(1e9, 4, 8)"), HasSubstr("0, 1, 2 or 3"));
  EXPECT_THAT(refusal_of("axes_bandwidth(tpu_v5e, 3)"), HasSubstr("only two"));
  EXPECT_THAT(refusal_of("mixed_critical_batch(3)"), HasSubstr("a mix of FSDP"));
}

}  // namespace
}  // namespace scaling
