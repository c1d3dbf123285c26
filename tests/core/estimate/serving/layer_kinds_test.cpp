#include <gtest/gtest.h>

#include "core/estimate/serving/prediction.h"
#include "core/estimate/serving/sharded_model.h"
#include "core/model/model_catalog.h"
#include "tests/support/hybrid_models.h"

namespace scaling {
namespace {

constexpr double k128k = 131'072;

ServingPrediction<double> on_h200s(const Model& model, Phase phase, double tp, double tokens = k128k) {
  return predict_serving<double>(complete_run({.model = model,
                                               .chip = chip_named("h200", Edition::kMaker),
                                               .phase = phase,
                                               .chips = tp,
                                               .tp = tp,
                                               .ep = 1,
                                               .prompt_tokens = tokens,
                                               .context_tokens = tokens}));
}

double cache_on_a_chip(std::string_view object, double tp) {
  return on_h200s(hybrids::shape(object), Phase::kDecode, tp).memory.kv_caches;
}

double bytes_moved(std::string_view object) {
  const ShardedModel<double> sharded(hybrids::shape(object), {}, false);
  return sharded.work(decode_batch(1.0, k128k)).kernels.cache_attention.bytes;
}

TEST(ServingLayerKinds, MiMoCachesThreeGigabytesAt128k) {
  EXPECT_NEAR(cache_on_a_chip(hybrids::kMiMoV2Flash, 1), 3.05e9, 0.005e9);
}

TEST(ServingLayerKinds, EachKindOfStateSplitsAlongItsOwnHeads) {
  EXPECT_EQ(cache_on_a_chip(hybrids::kQwen3Next, 8), 24'576 * k128k / 2 + 77'266'944.0 / 8);
  EXPECT_EQ(cache_on_a_chip(hybrids::kMiMoV2Flash, 8), 23'040 * k128k / 4 + 25'559'040.0 / 8);
  EXPECT_EQ(cache_on_a_chip(hybrids::kDeepSeekV32, 8), 85'888 * k128k);
}

TEST(ServingLayerKinds, AStepMovesWhatItUsesRatherThanWhatIsKept) {
  EXPECT_EQ(bytes_moved(hybrids::kDeepSeekV32), 2 * 61 * (576 * 2048 + 128 * k128k));
  EXPECT_EQ(bytes_moved(hybrids::kQwen3Next), 24'576 * k128k + 2 * 77'266'944.0);
  // All 7 full and 28 windowed layers read a cache, though only 4 and 16 keep one.
  EXPECT_EQ(bytes_moved(hybrids::kGemma3n), 2 * 2 * 2 * 256 * (7 * k128k + 28 * 512));
}

TEST(ServingLayerKinds, SparseAttentionMoreThanHalvesTheBoundOnALongPrefill) {
  const double dense = on_h200s(model_named("deepseek-v3").shape(), Phase::kPrefill, 8).bound;
  const double sparse = on_h200s(hybrids::shape(hybrids::kDeepSeekV32), Phase::kPrefill, 8).bound;
  // In GFLOPs for each token: matmuls and attention, against matmuls, the indexer and attention to its picks. The
  // indexer's may be in fp8, at twice the rate.
  EXPECT_NEAR(dense / sparse, (71.4 + 327.5) / (73.1 + 65.5 / 2 + 34.5), 0.01);
}

TEST(ServingLayerKinds, OnlyAnIndexerWhoseHeadsPickApartIsSplit) {
  const auto scoring = [](bool weighs_heads) {
    NamedModel named = hybrids::described(hybrids::kDeepSeekV32);
    std::get<StatedAttention>(named.stack.value().mixers.at(0)).indexer = {4, 128, 2048, weighs_heads};
    return ShardedModel<double>(named.shape(), {.chips = 8, .tp = 8}, false)
        .work(prefill_batch(1.0, k128k))
        .kernels.index.flops;
  };
  EXPECT_EQ(scoring(true), 61.0 * 4 * 128 * k128k * k128k);
  EXPECT_EQ(scoring(false), scoring(true) / 4);
}

TEST(ServingLayerKinds, TheBoundAllowsForNarrowerStateThanTheEstimate) {
  const auto least = [](std::string_view object) {
    return ShardedModel<double>(hybrids::shape(object), {}, false).least_state_bytes(k128k);
  };
  EXPECT_EQ(least(hybrids::kDeepSeekV32), 61 * (2 * 576 * 2048 + 128 * k128k / 2));
  EXPECT_EQ(least(hybrids::kQwen3Next), 24'576 * k128k + 2 * 36 * (32 * 128 * 128 + 3 * 8192));
}

TEST(ServingLayerKinds, APromptNeedNotPassThroughLayersThatOnlyBorrowACache) {
  const Model model = hybrids::shape(hybrids::kGemma3n);
  Model first = model;
  first.layers = 20;
  const auto flops = [](const Model& of) { return ShardedModel<double>(of, {}, false).prompt_flops(8192); };
  EXPECT_NEAR(flops(model) / flops(first), 1, 0.02);
}

TEST(ServingLayerKinds, NoEstimateBeatsItsBound) {
  for (const std::string_view object :
       {hybrids::kQwen3Next, hybrids::kKimiLinear, hybrids::kNemotron3Super, hybrids::kDeepSeekV32,
        hybrids::kDeepSeekV4Flash, hybrids::kMiMoV2Flash, hybrids::kGemma4Dense, hybrids::kGemma3n}) {
    for (const Phase phase : {Phase::kPrefill, Phase::kDecode}) {
      for (const double tokens : {64.0, 4096.0, 1e6}) {
        const ServingPrediction<double> run = on_h200s(hybrids::shape(object), phase, 1, tokens);
        EXPECT_GT(run.estimate.total, run.bound) << object << tokens;
      }
    }
  }
}

}  // namespace
}  // namespace scaling
