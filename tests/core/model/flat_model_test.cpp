#include "core/model/flat_model.h"

#include <gtest/gtest.h>

#include "core/model/model_catalog.h"

namespace scaling {
namespace {

bool routes(const Model& model, int index) {
  return std::holds_alternative<ExpertMlp<double>>(model.mlps.at(model.layer(index).mlp.value()));
}

bool has_window(const Model& model, int index) {
  return std::get<GroupedAttention<double>>(model.mixers.at(model.layer(index).mixer.value())).window.has_value();
}

TEST(Layered, GivesAUniformModelOneKindOfEachBlock) {
  for (const char* id : {"llama-3-70b", "mixtral-8x7b"}) {
    const Model model = model_named(id).shape();
    EXPECT_EQ(model.mixers.size(), 1U) << id;
    EXPECT_EQ(model.mlps.size(), 1U) << id;
    EXPECT_EQ(model.pattern.size(), 1U) << id;
  }
}

// DeepSeek-V3's first three layers are dense.
TEST(Layered, PutsLeadingDenseLayersFirst) {
  const Model model = model_named("deepseek-v3").shape();
  EXPECT_TRUE(std::holds_alternative<LatentAttention<double>>(model.mixers.at(0)));
  for (int index = 0; index < 61; ++index) EXPECT_EQ(routes(model, index), index >= 3) << index;
}

// Llama 4 Maverick has experts in every second layer, and full attention in every fourth.
TEST(Layered, SpreadsInterleavedLayersEvenly) {
  const Model model = model_named("llama-4-maverick").shape();
  for (int index = 0; index < 48; ++index) {
    EXPECT_EQ(routes(model, index), index % 2 == 1) << index;
    EXPECT_EQ(has_window(model, index), index % 4 != 3) << index;
  }
}

TEST(Layered, LeavesOutAKindThatNoLayerUses) {
  const Model model = layered(FlatModel{.layers = 6, .sliding_window = FlatWindow{.tokens = 128, .layers = 6}});
  EXPECT_EQ(model.mixers.size(), 1U);
  EXPECT_TRUE(has_window(model, 5));
  EXPECT_FALSE(has_experts(model));
}

}  // namespace
}  // namespace scaling
