#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/cost/training_work.h"
#include "core/cost/transformer.h"
#include "core/model/model_catalog.h"
#include "tests/support/hybrid_models.h"

namespace scaling {
namespace {

constexpr double kLongContext = 131'072;

// Parameters are transformers 5.17's, on the meta device. Caches are from its modelling code.
TEST(LayerKinds, CountWhatTheLibraryBuilds) {
  struct Row {
    std::string_view model;
    double params, active, growing, fixed;
  };
  const std::vector<Row> rows = {
      {hybrids::kQwen3Next, 79'674'391'296, 3'874'929'408, 24'576, 77'266'944},
      {hybrids::kKimiLinear, 49'133'074'464, 3'494'852'640, 6'912, 45'588'480},
      {hybrids::kNemotron3Super, 120'668'687'360, 12'770'216'960, 8'192, 170'229'760},
      {hybrids::kDeepSeekV32, 671'877'929'216, 38'403'807'488, 85'888, 0},
      {hybrids::kDeepSeekV4Flash, 284'332'230'231, 13'799'622'231, 6'880, 5'636'096},
      {hybrids::kMiMoV2Flash, 308'778'768'832, 15'445'924'288, 23'040, 25'559'040},
      {hybrids::kGemma4Dense, 30'697'345'280, 30'697'345'280, 81'920, 838'860'800},
      {hybrids::kGemma3n, 6'835'235'568, 6'835'235'568, 8'192, 16'777'216},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(row.model);
    const Model model = hybrids::shape(row.model);
    EXPECT_EQ(total_params(model), row.params);
    EXPECT_EQ(total_params(with_symbols(model)).value, row.params);
    EXPECT_EQ(active_params(model), row.active);
    EXPECT_EQ(cache_growth(model, Dtype::kBf16).bytes_per_token, row.growing);
    EXPECT_EQ(cache_growth(model, Dtype::kBf16).fixed_bytes, row.fixed);
    EXPECT_EQ(kv_bytes(with_symbols(model), Term(kLongContext), Dtype::kBf16).value,
              row.growing * kLongContext + row.fixed);
  }
}

TEST(LayerKinds, ARecurrentStateIsNotNarrowedWithTheCache) {
  const CacheGrowth growth = cache_growth(hybrids::shape(hybrids::kQwen3Next), Dtype::kFp8);
  EXPECT_EQ(growth.bytes_per_token, 24'576 / 2);
  EXPECT_EQ(growth.fixed_bytes, 77'266'944);
}

double forward_mixing(const Model& model, double length) {
  return attention_flops(model, whole_stack(model), length, Pass::kForward, Mask::kCausal);
}

TEST(LayerKinds, RecurrentLayersCostTheSameForEveryToken) {
  const double softmax = 12 * 4 * 16 * 256 * kLongContext * kLongContext / 2;
  EXPECT_EQ(forward_mixing(hybrids::shape(hybrids::kQwen3Next), kLongContext),
            softmax + 36 * kLongContext * 6 * 32 * 128 * 128);
  const Model mamba = hybrids::shape(hybrids::kNemotron3Super);
  EXPECT_EQ(decode_attention_flops(mamba, whole_stack(mamba), 1000.0),
            8.0 * 4 * 32 * 128 * 1000 + 40.0 * 4 * 128 * 64 * 128);
}

TEST(LayerKinds, SparseAttentionScoresEveryPairAndAttendsToTheBest) {
  const Model model = hybrids::shape(hybrids::kDeepSeekV32);
  const double scoring = 61.0 * 2 * 64 * 128 * kLongContext * kLongContext / 2;
  const double picked = 61.0 * 2 * 128 * (512 + 64 + 512) * (kLongContext * 2048 - 2048 * 1024);
  EXPECT_DOUBLE_EQ(forward_mixing(model, kLongContext), scoring + picked);
  EXPECT_DOUBLE_EQ(attention_flops(model, whole_stack(model), kLongContext, Pass::kTraining, Mask::kCausal),
                   scoring + 3 * picked);
}

TEST(LayerKinds, SparseAttentionOnAShortSequenceIsMaskedDenseAttention) {
  const Model sparse = hybrids::shape(hybrids::kDeepSeekV32);
  EXPECT_EQ(mixing_flops(sparse, whole_stack(sparse), 4096.0, Pass::kForward, Mask::kCausal),
            forward_mixing(model_named("deepseek-v3").shape(), 4096));
}

TEST(LayerKinds, CompressedAttentionMeetsItsWindowAndItsEntries) {
  const Model model = hybrids::shape(hybrids::kDeepSeekV4Flash);
  const double keys = 43 * 128 + 21 * 512 + 20 * kLongContext / 128;
  EXPECT_EQ(decode_attention_flops(model, whole_stack(model), kLongContext), 4 * 64 * 512 * keys);
  EXPECT_EQ(index_flops(model, whole_stack(model), kLongContext), 21 * 2 * 64 * 128 * kLongContext / 4);
}

TEST(LayerKinds, ATableThatIsLookedUpCostsNoFlops) {
  const Model model = hybrids::shape(hybrids::kGemma3n);
  const double tables = 35.0 * 262'144 * 256;
  EXPECT_NEAR(matmul_params(model, whole_stack(model)), 6'835'235'568 - tables, 1e6);
}

TEST(LayerKinds, StagesHoldEveryParameterOnce) {
  for (const std::string_view object : {hybrids::kNemotron3Super, hybrids::kDeepSeekV4Flash, hybrids::kGemma3n}) {
    Model model = hybrids::shape(object);
    model.tied_embeddings = false;
    EXPECT_EQ(param_counts(model, stage_stack(model, 0, 13)).total() +
                  param_counts(model, stage_stack(model, 13, model.layers - 13)).total(),
              total_params(model));
  }
}

TEST(LayerKinds, OneBlockLayersSendOnlyTheirOwnBlocksTraffic) {
  const Model model = hybrids::shape(hybrids::kNemotron3Super);
  const Traffic<double> sent = forward_traffic(model, whole_stack(model), 1);
  EXPECT_EQ(sent.tensor.count, 2 * 88);
  EXPECT_EQ(sent.expert.elements, 40 * 2 * 22 * 1024);
  EXPECT_EQ(sent.context.elements, 8 * 2 * 2 * 128);
  EXPECT_EQ(two_block_layers(model, whole_stack(model)), 44);
}

TEST(LayerKinds, EveryStreamIsSavedBetweenLayers) {
  const Model model = hybrids::shape(hybrids::kDeepSeekV4Flash);
  EXPECT_EQ(saved_elements(model, whole_stack(model), Remat::kBlock).total(), 43 * 4 * 4096);
}

TEST(LayerKinds, NoGradientPassesThroughAnIndexer) {
  const Model model = hybrids::shape(hybrids::kDeepSeekV32);
  const Passes<Work<double>> work = training_work(model, whole_stack(model), {.seq_len = 8192});
  EXPECT_EQ(work.total().kernels.index.flops, 61.0 * 2 * 64 * 128 * 8192 / 2);
}

}  // namespace
}  // namespace scaling
