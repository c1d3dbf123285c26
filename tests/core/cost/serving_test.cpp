#include "core/cost/serving.h"

#include <gtest/gtest.h>

#include "tests/core/cost/support.h"

namespace scaling {
namespace {

/// Within the rounding of a figure that the book prints.
void expect_about(double got, double printed, double share = 0.03) { EXPECT_NEAR(got, printed, share * printed); }

// Part 7's pop quiz: 30B int8 parameters, and 8,192 tokens of 100 kB.
constexpr DecodeWork<double> kQuiz = {.params = 30e9, .weight_bytes = 30e9, .kv_per_sequence = 819.2e6};

TEST(Serving, DecodeStepFollowsThePopQuiz) {
  const DecodeStep<double> small = decode_step(v5e(), 16.0, 4.0, kQuiz);
  expect_about(small.time, 2.5e-3);
  EXPECT_GT(small.weights_time, small.math_time);
  const DecodeStep<double> large = decode_step(v5e(), 16.0, 256.0, kQuiz);
  expect_about(large.time, 21e-3);
  EXPECT_LT(large.weights_time, large.math_time);
}

TEST(Serving, DecodeStepFollowsTheLlama2Table) {
  const DecodeWork<double> work = {.params = 13e9, .weight_bytes = 26e9, .kv_per_sequence = 6.7e9};
  for (const auto& [batch, milliseconds] : {std::pair{1.0, 4.98}, {16.0, 20.30}, {240.0, 249.09}}) {
    expect_about(decode_step(v5e(), 8.0, batch, work).time, milliseconds * 1e-3, 0.002);
  }
}

TEST(Serving, MemorySetsTheBatchAndTheSlice) {
  EXPECT_EQ(largest_batch(v5e(), 16.0, 18.4e9, 33.5e9), 7);
  EXPECT_EQ(largest_batch(v5e(), 1.0, 18.4e9, 33.5e9), 0);
  EXPECT_EQ(smallest_slice(v5e(), 140e9), 16);
  EXPECT_EQ(smallest_slice(v5e(), 128e9), 8);
  EXPECT_EQ(smallest_slice(v5e(), 1e9), 1);
}

TEST(Serving, PrefillAndDecodeServersBalance) {
  const double prefill = forward_time(v5e(), 16.0, 70e9, 8192.0, Dtype::kBf16, 0.4);
  expect_about(prefill, 0.91);
  expect_about(server_ratio(query_rate(32.0, 0.019, 512.0), prefill), 3);
}

TEST(Serving, MoreTokensReachMoreExperts) {
  EXPECT_DOUBLE_EQ(experts_reached(8.0, 2.0, 1.0), 0.25);
  EXPECT_DOUBLE_EQ(experts_reached(8.0, 2.0, 2.0), 7.0 / 16);
  EXPECT_DOUBLE_EQ(experts_reached(8.0, 8.0, 1.0), 1);
}

TEST(Serving, SlipsChangeTheStepAsAReaderWould) {
  const DecodeWork<Term> work = {
      .params = 30e9, .weight_bytes = Term(30e9, kBytes), .kv_per_sequence = Term(819.2e6, kBytes)};
  const auto step_under = [&](Mistake mistake, double batch) {
    const Assuming assuming(only(mistake));
    const Term time = decode_step<Term>(v5e(), 16, batch, work).time;
    EXPECT_EQ(time.dimension, kSeconds);
    return time.value;
  };
  expect_about(step_under(Mistake::kNoKvCache, 256), 4.873e-3, 0.001);
  expect_about(step_under(Mistake::kNoWeights, 4), 0.3259e-3, 0.001);
  expect_about(step_under(Mistake::kOneChip, 4), 40.58e-3, 0.001);
}

}  // namespace
}  // namespace scaling
