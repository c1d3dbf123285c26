// An import is right, says which keys it did not read, or is refused by name.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/model/import/config_import.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string four_layers(const std::string& type, const std::string& more) {
  return R"({"model_type": ")" + type + R"(", "num_hidden_layers": 4, "hidden_size": 512, "intermediate_size": 2048,
    "num_attention_heads": 8, "num_key_value_heads": 2, "vocab_size": 1000, )" +
         more + "}";
}

NamedModel read_four(const std::string& type, const std::string& more) {
  return import_config(four_layers(type, more)).model;
}

struct UnreadCase {
  const char* type;
  const char* keys;
  std::vector<std::string> unread;
};

void expect_unread(std::initializer_list<UnreadCase> cases) {
  for (const UnreadCase& each : cases) {
    EXPECT_EQ(read_four(each.type, each.keys).unread, each.unread) << each.type << " " << each.keys;
  }
}

TEST(UnreadKeys, ListsWhateverIsNeitherUsedNorHarmless) {
  expect_unread({
      {"novel", R"("swa_heads": 4, "rope_theta": 1e6, "pad_token_id": 0, "mixing": "new")", {"swa_heads", "mixing"}},
      {"llama", R"("memory_layers": [1], "use_gate": false)", {"memory_layers", "use_gate"}},
      {"llama", R"("memory_layers": [], "use_gate": null, "rms_norm_eps": 1e-5)", {}},
      {"llama", R"("num_experts": 8, "sliding_window": 128)", {"num_experts", "sliding_window"}},
      {"mistral", R"("attention_bias": false)", {}},
      {"mistral", R"("attention_bias": true)", {"attention_bias"}},
      {"qwen3", R"("use_sliding_window": false, "sliding_window": 4096)", {}},
      {"novel", R"("use_sliding_window": false, "sliding_window": 4096)", {}},
      {"novel", R"("q_lora_rank": 64, "moe_intermediate_size": 64)", {"q_lora_rank", "moe_intermediate_size"}},
      {"kimi_linear", R"("linear_attn_config": {"num_heads": 8, "full_rank": true})", {"linear_attn_config.full_rank"}},
  });
}

TEST(UnreadKeys, ListsAValueThatTheFamilysRulesDoNotExpect) {
  expect_unread({
      {"minimax_m2", R"("attn_type_list": [1, 1, 1, 1], "qk_norm_type": "per_layer")", {}},
      {"minimax_m2", R"("attn_type_list": [1, 1, 0, 1], "qk_norm_type": "new")", {"attn_type_list", "qk_norm_type"}},
      {"qwen3_next", R"("mamba_ssm_dtype": "bfloat16")", {"mamba_ssm_dtype"}},
      {"qwen3_next", R"("attn_output_gate": false)", {"attn_output_gate"}},
      {"glm_moe_dsa", R"("indexer_types": ["full", "shared", "half", "full"])", {"indexer_types"}},
      {"llama", R"("layer_types": ["attention", "sliding_attention", "attention", "attention"])", {"layer_types"}},
      {"novel", R"("hidden_act": "silu")", {}},
      {"novel", R"("hidden_act": "gelu")", {"hidden_act"}},
      {"novel", R"("sliding_window": 128, "sliding_window_pattern": "LX")", {"sliding_window_pattern"}},
  });
}

TEST(UnreadKeys, ListsASecondSpellingThatDisagrees) {
  expect_unread({
      {"mixtral", R"("num_local_experts": 8, "num_experts": 8)", {}},
      {"mixtral", R"("num_local_experts": 8, "num_experts": 16)", {"num_experts"}},
  });
}

TEST(UnreadKeys, LooksAtEachLayersOwnKeysAndOutsideTheTextModel) {
  const NamedModel model = read_four("llama", R"("per_layer_config": {"01": {"head_dim": 32, "skip": ["mlp"]},
                                                   "2": {"hidden_size": 256}, "3": {"vocab_size": 1000}})");
  EXPECT_THAT(model.unread, ElementsAre("per_layer_config.01.skip", "per_layer_config.2.hidden_size"));
  EXPECT_EQ(std::get<StatedAttention>(model.stack.value().mixers.at(1)).head_dim, 32);

  const std::string wrapped = R"({"model_type": "novel_vl", "vision_config": {"depth": 2}, "hidden_size": 512,
    "cross_layers": 2, "text_config": )" +
                              four_layers("llama", R"("use_cache": true)") + "}";
  EXPECT_THAT(import_config(wrapped).model.unread, ElementsAre("cross_layers"));
}

TEST(UnreadKeys, RefusesAKindOfLayerThatItDoesNotKnow) {
  const auto refusal_for = [](const std::string& type, const std::string& more) {
    return refusal([&] { read_four(type, more); });
  };
  const std::string odd = R"("layer_types": ["full_attention", "full_attention", "wavelet", "full_attention"])";
  for (const char* type : {"novel", "llama", "qwen3_next"}) {
    EXPECT_THAT(refusal_for(type, odd), ::testing::ContainsRegex("layer_types.2.: .*wavelet.* is a kind of layer"));
  }
  EXPECT_THAT(refusal_for("novel", R"("mlp_layer_types": ["dense", "dense", "dense", "peer"])"), HasSubstr("peer"));
  EXPECT_THAT(refusal_for("nemotron_h", R"("hybrid_override_pattern": "M*XE")"),
              HasSubstr("hybrid_override_pattern[2]"));
  EXPECT_THAT(refusal_for("deepseek_v4", R"("compress_ratios": [0, 4, 16, 128])"), HasSubstr("compress_ratios[2]"));
}

TEST(UnknownFamily, ReadsTheLibrarysCommonKeys) {
  const NamedModel listed = read_four("novel", R"("sliding_window": 128, "num_experts": 8, "num_experts_per_tok": 2,
    "layer_types": ["sliding_attention", "sliding_attention", "sliding_attention", "full_attention"],
    "mlp_layer_types": ["dense", "sparse", "sparse", "sparse"])");
  EXPECT_EQ(listed.flat.sliding_window.value().layers, 3);
  EXPECT_EQ(listed.flat.moe.value().dense_layers, 1);
  EXPECT_FALSE(listed.flat.tied_embeddings);
  EXPECT_THAT(listed.unread, IsEmpty());
  for (const std::string pattern : {"2", R"("LG")"}) {
    const NamedModel model = read_four("novel", R"("sliding_window": 128, "sliding_window_pattern": )" + pattern);
    EXPECT_EQ(model.flat.sliding_window.value().layers, 2);
    EXPECT_THAT(model.unread, IsEmpty());
  }
}

TEST(UnknownFamily, TakesLinearAttentionAsAGuess) {
  const NamedModel model = read_four("novel", R"("full_attention_interval": 4, "linear_num_value_heads": 8,
    "linear_num_key_heads": 4, "linear_key_head_dim": 32, "linear_value_head_dim": 32, "linear_conv_kernel_dim": 4)");
  EXPECT_THAT(model.stack.value().mixer_pattern, ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(model.unread, ElementsAre("full_attention_interval"));
}

}  // namespace
}  // namespace scaling
