#include "core/cost/training_work.h"

#include <gtest/gtest.h>

#include "core/model/model_catalog.h"

namespace scaling {
namespace {

// The layer of Qi et al. 2023 (zero-bubble pipelines), table 1: h wide, with a two-matrix MLP of 4h.
constexpr double kH = 8192;
constexpr double kS = 4096;
const Model kGptLayer =
    layered(FlatModel{.d_model = kH, .d_ff = 4 * kH, .heads = 64, .kv_heads = 64, .head_dim = 128, .gated_mlp = false});

Work<double> repeated(Remat remat, bool prunes = false) {
  return repeated_work(kGptLayer, whole_stack(kGptLayer), {.seq_len = kS, .prunes_recompute = prunes}, remat);
}

// The paper counts attention with no mask, as 4sh forward and 8sh back. A fused kernel adds 2sh for the scores.
TEST(TrainingWork, HasTheZeroBubblePapersThreePasses) {
  const Passes<Work<double>> work = training_work(kGptLayer, whole_stack(kGptLayer), {.seq_len = kS});
  EXPECT_EQ(work.forward.kernels.flops(), kH * (24 * kH + 4 * kS / 2));
  EXPECT_EQ(work.input_gradient.kernels.flops(), kH * (24 * kH + (8 + 2) * kS / 2));
  EXPECT_EQ(work.weight_gradient.kernels.flops(), kH * 24 * kH);
}

// Korthikanti et al. 2022, 4.2.2: four AllGathers and four ReduceScatters for a layer, forward and back.
TEST(TrainingWork, HasMegatronsTensorParallelTraffic) {
  const Passes<Work<double>> work = training_work(kGptLayer, whole_stack(kGptLayer), {.seq_len = kS, .tp = 8});
  EXPECT_EQ(work.total().traffic.tensor.count, 8);
  EXPECT_EQ(work.total().traffic.tensor.elements, 8 * kH);
  EXPECT_EQ(work.weight_gradient.traffic.tensor.count, 0);
}

TEST(TrainingWork, AParallelBlockHalvesTensorParallelTraffic) {
  const Model palm = model_named("palm-540b").shape();
  EXPECT_EQ(forward_traffic(palm, whole_stack(palm), 8).tensor.count, 2 * 118);
}

// DeepSeek-V3 sends a token to 8 experts, in 58 of its layers.
TEST(TrainingWork, SendsATokensCopiesOutAndBack) {
  const Model model = model_named("deepseek-v3").shape();
  const Collectives<double> sent = forward_traffic(model, whole_stack(model), 1).expert;
  EXPECT_EQ(sent.count, 2 * 58);
  EXPECT_EQ(sent.elements, 2 * 58 * 8 * 7168);
}

TEST(TrainingWork, RepeatsWhatWasNotSaved) {
  const double attention = 4 * kS * kH / 2;
  EXPECT_EQ(repeated(Remat::kNone).kernels.flops(), 0);
  EXPECT_EQ(repeated(Remat::kMatmuls).kernels.flops(), attention);
  EXPECT_EQ(repeated(Remat::kMlp).kernels.flops(), attention + 8 * kH * kH);
  EXPECT_EQ(repeated(Remat::kBlock).kernels.flops(), attention + 24 * kH * kH);
  EXPECT_EQ(repeated(Remat::kBlock, true).kernels.flops(), attention + 16 * kH * kH);
  EXPECT_EQ(repeated(Remat::kMlp).traffic.tensor.count, 0);
  EXPECT_EQ(repeated(Remat::kBlock).traffic.tensor.count, 4);
}

}  // namespace
}  // namespace scaling
