#include "core/cost/serving.h"

#include <gtest/gtest.h>

#include "core/cost/serving_sharding.h"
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

TEST(Serving, BatchWithinALimitIsTheLastThatMeetsIt) {
  for (const double limit : {2.4e-3, 3e-3, 9e-3, 10e-3, 21e-3, 0.5}) {
    const double batch = batch_within(v5e(), 16.0, kQuiz, limit);
    EXPECT_LE(decode_step(v5e(), 16.0, batch, kQuiz).time, limit);
    EXPECT_GT(decode_step(v5e(), 16.0, batch + 1, kQuiz).time, limit);
  }
  EXPECT_EQ(batch_within(v5e(), 16.0, kQuiz, 1e-3), 0);
}

TEST(Serving, BestBatchKeepsToTheTighterLimit) {
  EXPECT_EQ(best_batch(v5e(), 16.0, kQuiz, 2.54e-3), 4);
  EXPECT_EQ(best_batch(v5e(), 16.0, kQuiz, 1.0), 275);  // (256 GB - 30 GB) / 819.2 MB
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
  EXPECT_EQ(tokens_freed_per_step(32.0, 8192.0, 4096.0), 96);
}

TEST(Serving, ExpertsRaiseTheCriticalBatch) {
  EXPECT_EQ(expert_critical_batch(240.0, 16.0, 2.0), 1920);
  EXPECT_DOUBLE_EQ(experts_reached(8.0, 2.0, 1.0), 0.25);
  EXPECT_DOUBLE_EQ(experts_reached(8.0, 2.0, 2.0), 7.0 / 16);
  EXPECT_DOUBLE_EQ(experts_reached(8.0, 8.0, 1.0), 1);
}

TEST(Serving, SpeculationPaysOnlyWhileTheStepIsMemoryBound) {
  EXPECT_DOUBLE_EQ(speculative_tokens(0.5, 2.0), 1.75);
  EXPECT_EQ(speculative_tokens(0.0, 4.0), 1);
  EXPECT_EQ(speculative_tokens(1.0, 4.0), 5);
  EXPECT_THROW(speculative_tokens(1.5, 4.0), InputError);

  const DecodeStep<double> idle = {.kv_time = 0, .weights_time = 10, .math_time = 1, .time = 10};
  EXPECT_DOUBLE_EQ(speculative_token_time(idle, 2.0, 0.5, 2.0), 8);
  const DecodeStep<double> busy = {.kv_time = 0, .weights_time = 1, .math_time = 10, .time = 10};
  EXPECT_GT(speculative_token_time(busy, 0.0, 0.9, 2.0), busy.time);
}

TEST(ServingSharding, LimitsFollowPartEight) {
  expect_about(compute_bound_ways(v5e(), 28672.0, 2 * 9e10, Dtype::kBf16), 26);
  // The book rounds W_hbm / W_ici to 8.
  EXPECT_DOUBLE_EQ(memory_bound_ways(v5e(), 28672.0, 64.0, 8.2e11 / 8, Dtype::kBf16, Dtype::kBf16), 56);
  EXPECT_DOUBLE_EQ(memory_bound_ways(v5e(), 28672.0, 64.0, 8.2e11 / 8, Dtype::kInt8, Dtype::kBf16), 28);
  const SplitMatmul<double> split = split_matmul(v5e(), Matmul<double>{64, 8192, 28672}, 32.0, 9e10);
  expect_about(split.ici_time, 11.65e-6);
  expect_about(split.hbm_time, 18e-6);
  expect_about(split.math_time, 4.8e-6);
}

TEST(ServingSharding, TwoDimensionsWinPastSeventyTwoChips) {
  StationaryMlp<double> mlp = {.batch = 512, .d_model = 4096, .d_ff = 16384, .chips = 128, .axis_bandwidth = 1.8e11};
  EXPECT_DOUBLE_EQ(mlp.best_x(), 4);
  EXPECT_LT(mlp.comms_time(4), mlp.comms_time(3.9));
  EXPECT_LT(mlp.comms_time(4), mlp.comms_time(4.1));
  EXPECT_DOUBLE_EQ(mlp.crossover_chips(), 72);
  mlp.chips = 72;
  EXPECT_DOUBLE_EQ(mlp.comms_time(mlp.best_x()), mlp.one_d_comms_time());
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
