#include "core/estimate/serving/server.h"

#include <gtest/gtest.h>

#include "core/model/model_catalog.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

// Part 8's example: LLaMA 3-70B in int8 on eight v5e chips, with 32 sequences of 8,192 tokens.
template <Number N = double>
Server<N> books_server() {
  return {model_named("llama-3-70b").shape(),
          chip_named("tpu-v5e", Edition::kBook),
          {.chips = 8,
           .tp = 8,
           .sharding = WeightSharding::kOneD,
           .dtypes = {.weights = Dtype::kInt8, .kv = Dtype::kInt8}}};
}

ServingBatch<double> with_a_prompt(double tokens) {
  return {.decoding = 32, .context = 8192, .prompts = 1, .prompt_tokens = tokens};
}

// The step is bound by reading weights up to 120 tokens, so 32 that decode leave room for a short prompt.
TEST(MixedStep, AShortPromptRidesAlongForNothingInTheBound) {
  const Server<double> server = books_server();
  EXPECT_NEAR(server.bound(with_a_prompt(64)), 17e-3, 0.3e-3);
  EXPECT_EQ(server.bound(with_a_prompt(64)), server.bound(decode_batch(32.0, 8192.0)));
}

// 69.5e9 parameters are multiplied, and a token caches 163,840 bytes. Attention adds 1% to this prompt.
TEST(MixedStep, ALongPromptMakesItFlopsBound) {
  const double expected = 32 * 8192 * 163'840.0 / (8 * 8.2e11) + (32 + 1024) * 2 * 69.5e9 / (8 * 1.97e14);
  EXPECT_NEAR(books_server().bound(with_a_prompt(1024)), expected, 0.01 * expected);
}

TEST(MixedStep, ReadsTheWeightsOnceAndSoBeatsTwoSteps) {
  const Server<double> server = books_server();
  const ServingTime<double> decode = server.step(decode_batch(32.0, 8192.0));
  for (const double tokens : {1, 64, 1024, 8192}) {
    const ServingTime<double> prefill = server.step(prefill_batch(1.0, tokens));
    const ServingTime<double> mixed = server.step(with_a_prompt(tokens));
    EXPECT_EQ(mixed.weights, decode.weights) << tokens;
    EXPECT_DOUBLE_EQ(mixed.attention, decode.attention + prefill.attention) << tokens;
    EXPECT_GT(mixed.total, max(decode.total, prefill.total)) << tokens;
    EXPECT_LT(mixed.total, decode.total + prefill.total) << tokens;
    EXPECT_GT(mixed.total, server.bound(with_a_prompt(tokens))) << tokens;
  }
}

TEST(MixedStep, HoldsTheCachesOfBothKindsOfSequence) {
  EXPECT_EQ(books_server().memory(with_a_prompt(1024)).kv_caches, (32 * 8192 + 1024) * 163'840.0 / 8);
}

TEST(MixedStep, ShowsTheSameNumbersInItsWorking) {
  const Recording recording;
  const ServingBatch<Term> batch = {.decoding = 32, .context = 8192, .prompts = 1, .prompt_tokens = 512};
  EXPECT_EQ(books_server<Term>().step(batch).total, Term(books_server().step(with_a_prompt(512)).total, kSeconds));
  EXPECT_EQ(books_server<Term>().bound(batch), Term(books_server().bound(with_a_prompt(512)), kSeconds));
}

}  // namespace
}  // namespace scaling
