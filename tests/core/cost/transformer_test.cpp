#include "core/cost/transformer.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <regex>

#include "core/model/model_catalog.h"
#include "core/working/working.h"

namespace scaling {
namespace {

// The shape that Part 4 reasons with: F = 4D, NH = D and K = N.
constexpr double kD = 8192;
constexpr double kLayers = 64;
const FlatModel kTypicalSizes{
    .layers = kLayers, .d_model = kD, .d_ff = 4 * kD, .heads = 64, .kv_heads = 64, .head_dim = 128};
const Model kTypical = layered(kTypicalSizes);
const Stack<double> kAll = whole_stack(kTypical);

TEST(TransformerParams, LlamaByComponentAsInPart6) {
  const Model llama = model_named("llama-3-70b").shape();
  const ParamCounts<double> counts = param_counts(llama, whole_stack(llama));
  EXPECT_NEAR(counts.mlp, 56.3e9, 0.1e9);
  EXPECT_NEAR(counts.attention, 12e9, 0.1e9);
  EXPECT_NEAR(counts.vocab, 2.1e9, 0.01e9);
  EXPECT_EQ(counts.experts, 0);
}

TEST(TransformerParams, UnevenStagesAddUpToTheModel) {
  for (const NamedModel& entry : models()) {
    const Model model = entry.shape();
    double params = 0;
    double flops = 0;
    for (int first = 0; first < model.layers; first += 7) {
      const Stack<double> stage = stage_stack(model, first, min(7, model.layers - first));
      params += param_counts(model, stage).total();
      flops += flops_per_token(model, stage, 16384.0, Pass::kTraining, Mask::kCausal);
    }
    const double second_copy = model.tied_embeddings ? model.vocab * model.d_model : 0;
    EXPECT_EQ(params, total_params(model) + second_copy) << entry.id;
    EXPECT_NEAR(flops / flops_per_token(model, whole_stack(model), 16384.0, Pass::kTraining, Mask::kCausal), 1, 1e-12);
  }
}

TEST(TransformerFlops, AttentionMatchesTheMatmulsAtEightD) {
  const double length = 8 * kD;
  EXPECT_EQ(attention_flops(kTypical, kAll, length, Pass::kTraining, Mask::kFull),
            param_flops(total_params(kTypical), length, Pass::kTraining));
  EXPECT_EQ(flops_per_token(kTypical, kAll, length, Pass::kTraining, Mask::kFull), 2 * 96 * kD * kD * kLayers);
  EXPECT_EQ(flops_per_token(kTypical, kAll, length, Pass::kForward, Mask::kCausal), 1.5 * 32 * kD * kD * kLayers);
}

TEST(TransformerFlops, WindowsAndChunksMatchACountOfPairs) {
  constexpr int kLength = 2500;
  constexpr int kReach = 1000;
  double sliding = 0;
  double chunked = 0;
  for (int query = 0; query < kLength; ++query) {
    sliding += std::min(query + 1, kReach);
    chunked += query % kReach + 1;
  }
  EXPECT_NEAR(attended_pairs<double>(kLength, Window<double>{.tokens = kReach}, Mask::kCausal), sliding,
              0.002 * sliding);
  EXPECT_NEAR(attended_pairs<double>(kLength, Window<double>{.tokens = kReach, .chunked = true}, Mask::kCausal),
              chunked, 0.002 * chunked);
}

TEST(TransformerFlops, LatentAttentionCostsMoreAPairInDecode) {
  const Model model = model_named("deepseek-v3").shape();
  EXPECT_EQ(attention_flops(model, whole_stack(model), 1.0, Pass::kForward, Mask::kFull), 61 * 2 * 128 * (192 + 128));
  EXPECT_EQ(decode_attention_flops(model, whole_stack(model), 1000.0), 61.0 * 1000 * 2 * 128 * (576 + 512));
}

TEST(TransformerMemory, KvCacheAsInPart4) {
  EXPECT_EQ(kv_bytes(kTypical, 8192.0, Dtype::kInt8), 8.0 * (1 << 30));
  EXPECT_EQ(kv_bytes(kTypical, 8192.0, Dtype::kInt4), 4.0 * (1 << 30));
}

TEST(TransformerMemory, CheckpointsAsInPart4) {
  EXPECT_NEAR(checkpoint_bytes(kTypical, 4e6, 20.0, Dtype::kBf16), 84e12, 0.2e12);
  EXPECT_NEAR(activation_bytes(kTypical, kAll, 4e6, Remat::kBlock, Dtype::kBf16), 4.2e12, 0.01e12);
}

TEST(TransformerMemory, MlpCheckpointsAsInPart5) {
  const Model llama = model_named("llama-2-13b").shape();
  EXPECT_NEAR(activation_bytes(llama, whole_stack(llama), 16e6, Remat::kMlp, Dtype::kBf16), 42e12, 0.1e12);
}

// Korthikanti et al. count 34 bytes for each of D, of which 2 are dropout masks and 24 are split by tensor parallelism.
TEST(TransformerMemory, WithoutRematMatchesMegatronsCount) {
  FlatModel gpt = kTypicalSizes;
  gpt.gated_mlp = false;
  const SavedElements<double> saved = saved_elements(layered(gpt), kAll, Remat::kNone);
  EXPECT_EQ(2 * saved.residual, 8 * kD * kLayers);
  EXPECT_EQ(2 * saved.inner, 24 * kD * kLayers);
  EXPECT_EQ(saved_elements(kTypical, kAll, Remat::kMatmuls).total(), (4 + 4 + 4 + 1) * kD * kLayers);
}

// A gated MLP keeps its two halves, from which a fused kernel rebuilds their product.
TEST(TransformerMemory, WithoutRematAGatedMlpSavesTwoF) {
  const Model llama = model_named("llama-3-8b").shape();
  const double each = 4 * 4096 + 2 * (32 + 8) * 128 + 2 * 14336;
  EXPECT_EQ(activation_bytes(llama, whole_stack(llama), 8192.0, Remat::kNone, Dtype::kBf16), 2 * 8192 * 32 * each);
}

TEST(TransformerLayers, AHybridPatternAddsUpItsKinds) {
  const GroupedAttention<double> full{.heads = 8, .kv_heads = 2, .head_dim = 64};
  const GroupedAttention<double> local{.heads = 16, .kv_heads = 8, .head_dim = 32, .window = {{.tokens = 100}}};
  // Ten layers, of which the third of every three has no mixer: four full, three local and ten MLPs.
  const Model model{.layers = 10,
                    .d_model = 512,
                    .mixers = {full, local},
                    .mlps = {DenseMlp<double>{.d_ff = 2048}},
                    .pattern = {{.mixer = 0, .mlp = 0}, {.mixer = 1, .mlp = 0}, {.mlp = 0}}};
  const Stack<double> stack = whole_stack(model);
  EXPECT_EQ(param_counts(model, stack).attention, 4 * 2 * 512 * (8 + 2) * 64 + 3 * 2 * 512 * (16 + 8) * 32);
  EXPECT_EQ(param_counts(model, stack).mlp, 10 * 3 * 512 * 2048);
  EXPECT_EQ(kv_bytes(model, 1000.0, Dtype::kInt8), 4 * 1000 * 2 * 2 * 64 + 3 * 100 * 2 * 8 * 32);
  EXPECT_EQ(cache_limits(model), std::vector<double>{100});
  EXPECT_EQ(divisible_heads(model), 8);

  const Traffic<double> sent = forward_traffic(model, stack, 4);
  EXPECT_EQ(sent.tensor.count, 2 * 17);
  EXPECT_EQ(sent.context.elements, 4 * 2 * 1 * 64 + 3 * 2 * 2 * 32);
  EXPECT_EQ(sent.expert.count, 0);
}

TEST(TransformerWorking, ADenseModelsMlpsReadAsLayersTimes3DF) {
  const Recording recording;
  const BasicModel<Term> shown = with_symbols(kTypical);
  const Term mlp = param_counts(shown, whole_stack(shown)).mlp;
  const std::string text = std::regex_replace(working_line(recording, mlp.node).mathml, std::regex("<[^>]*>"), "");
  EXPECT_THAT(text, ::testing::ContainsRegex("=L[^A-Z0-9]*3[^A-Z0-9]*D[^A-Z0-9]*F="));
}

TEST(TransformerWorking, GivesTheSameNumbersWithUnits) {
  for (const NamedModel& entry : models()) {
    const Recording recording;
    const Model plain = entry.shape();
    const BasicModel<Term> shown = with_symbols(plain);
    EXPECT_EQ(total_params(shown).value, total_params(plain)) << entry.id;
    EXPECT_EQ(active_params(shown).value, active_params(plain)) << entry.id;
    EXPECT_EQ(kv_bytes(shown, Term(9000), Dtype::kFp8), Term(kv_bytes(plain, 9000.0, Dtype::kFp8), kBytes));
    EXPECT_EQ(flops_per_token(shown, whole_stack(shown), Term(9000), Pass::kTraining, Mask::kCausal),
              Term(flops_per_token(plain, whole_stack(plain), 9000.0, Pass::kTraining, Mask::kCausal), kFlops));
  }
}

}  // namespace
}  // namespace scaling
