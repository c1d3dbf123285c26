// Counts against those published for real checkpoints: Hugging Face's safetensors totals, of the text model alone.
#include <gtest/gtest.h>

#include <initializer_list>
#include <utility>

#include "core/base/json.h"
#include "core/cost/transformer.h"
#include "core/model/import/config_import.h"
#include "core/model/model_catalog.h"

namespace scaling {
namespace {

using Counts = std::initializer_list<std::pair<const char*, double>>;

struct Checkpoint {
  const char* name;
  double params;
  const char* config;  // without the keys that have the family's default, so that those are checked too
};

constexpr Checkpoint kCheckpoints[] = {
    {"Llama 3.2 3B", 3'212'749'824,
     R"({"model_type": "llama", "num_hidden_layers": 28, "hidden_size": 3072, "intermediate_size": 8192,
          "num_attention_heads": 24, "num_key_value_heads": 8, "vocab_size": 128256,
          "tie_word_embeddings": true})"},
    {"Llama 4 Maverick", 400'711'848'960,
     R"({"model_type": "llama4", "text_config": {"model_type": "llama4_text", "num_hidden_layers": 48,
          "hidden_size": 5120, "intermediate_size": 8192, "num_attention_heads": 40, "num_key_value_heads": 8,
          "vocab_size": 202048, "num_local_experts": 128, "interleave_moe_layer_step": 2}})"},
    {"Mistral 7B v0.3", 7'248'023'552,
     R"({"model_type": "mistral", "num_hidden_layers": 32, "hidden_size": 4096, "intermediate_size": 14336,
          "num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 32768, "sliding_window": null})"},
    {"Mixtral 8x22B", 140'630'071'296,
     R"({"model_type": "mixtral", "num_hidden_layers": 56, "hidden_size": 6144, "intermediate_size": 16384,
          "num_attention_heads": 48, "num_key_value_heads": 8, "vocab_size": 32768})"},
    {"Qwen2.5 0.5B", 494'032'768,
     R"({"model_type": "qwen2", "num_hidden_layers": 24, "hidden_size": 896, "intermediate_size": 4864,
          "num_attention_heads": 14, "num_key_value_heads": 2, "vocab_size": 151936,
          "tie_word_embeddings": true})"},
    {"Qwen1.5-MoE-A2.7B", 14'315'784'192,
     R"({"model_type": "qwen2_moe", "num_hidden_layers": 24, "hidden_size": 2048, "intermediate_size": 5632,
          "num_attention_heads": 16, "num_key_value_heads": 16, "vocab_size": 151936})"},
    {"Qwen3 4B", 4'022'468'096,
     R"({"model_type": "qwen3", "num_hidden_layers": 36, "hidden_size": 2560, "intermediate_size": 9728,
          "num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 151936,
          "tie_word_embeddings": true})"},
    {"Qwen3 235B-A22B", 235'093'634'560,
     R"({"model_type": "qwen3_moe", "num_hidden_layers": 94, "hidden_size": 4096,
          "intermediate_size": 12288, "num_attention_heads": 64, "num_key_value_heads": 4,
          "vocab_size": 151936, "head_dim": 128, "moe_intermediate_size": 1536})"},
    {"Gemma 2 2B", 2'614'341'888,
     R"({"model_type": "gemma2", "num_hidden_layers": 26, "hidden_size": 2304, "intermediate_size": 9216,
          "num_attention_heads": 8, "num_key_value_heads": 4, "vocab_size": 256000})"},
    {"Gemma 3 1B", 999'885'952,
     R"({"model_type": "gemma3_text", "num_hidden_layers": 26, "hidden_size": 1152,
          "intermediate_size": 6912, "num_attention_heads": 4, "num_key_value_heads": 1, "vocab_size": 262144})"},
    {"DeepSeek-V2-Lite", 15'706'484'224,
     R"({"model_type": "deepseek_v2", "num_hidden_layers": 27, "hidden_size": 2048,
          "intermediate_size": 10944, "num_attention_heads": 16, "num_key_value_heads": 16,
          "vocab_size": 102400, "q_lora_rank": null, "first_k_dense_replace": 1,
          "moe_intermediate_size": 1408, "num_experts_per_tok": 6})"},
    {"Kimi K2", 1'026'408'209'408,
     R"({"model_type": "kimi_k2", "num_hidden_layers": 61, "hidden_size": 7168, "intermediate_size": 18432,
          "num_attention_heads": 64, "num_key_value_heads": 64, "vocab_size": 163840, "n_routed_experts": 384,
          "first_k_dense_replace": 1})"},
    {"GLM-4.5-Air", 106'852'245'504,
     R"({"model_type": "glm4_moe", "num_hidden_layers": 46, "hidden_size": 4096, "intermediate_size": 10944,
          "num_attention_heads": 96, "num_key_value_heads": 8, "vocab_size": 151552, "head_dim": 128,
          "attention_bias": true, "num_nextn_predict_layers": 1})"},
    {"gpt-oss-120b", 116'829'156'672,
     R"({"model_type": "gpt_oss", "num_hidden_layers": 36, "hidden_size": 2880, "intermediate_size": 2880,
          "num_attention_heads": 64, "num_key_value_heads": 8, "vocab_size": 201088})"},
    {"Phi-3 medium", 13'960'238'080,
     R"({"model_type": "phi3", "num_hidden_layers": 40, "hidden_size": 5120, "intermediate_size": 17920,
          "num_attention_heads": 40, "num_key_value_heads": 10, "vocab_size": 32064})"},
    {"OLMo 2 1B", 1'484'916'736,
     R"({"model_type": "olmo2", "num_hidden_layers": 16, "hidden_size": 2048, "intermediate_size": 8192,
          "num_attention_heads": 16, "num_key_value_heads": 16, "vocab_size": 100352})"},
    {"OLMo 3 32B", 32'233'522'176,
     R"({"model_type": "olmo3", "num_hidden_layers": 64, "hidden_size": 5120, "intermediate_size": 27648,
          "num_attention_heads": 40, "num_key_value_heads": 8, "vocab_size": 100278})"},
    {"GPT-2 medium", 379'988'992 - 24 * 1024 * 1024,  // less its causal masks
     R"({"model_type": "gpt2", "n_layer": 24, "n_embd": 1024, "n_head": 16, "n_inner": null})"},
    {"Pythia 1B", 1'078'891'008 - 16 * (2048 * 2048 + 32),  // less its masks and rotary tables
     R"({"model_type": "gpt_neox", "num_hidden_layers": 16, "hidden_size": 2048, "intermediate_size": 8192,
          "num_attention_heads": 8, "vocab_size": 50304})"},
    {"Falcon 7B", 7'217'189'760 - 65024 * 4544,  // less the stored copy of its tied embedding
     R"({"model_type": "falcon", "num_hidden_layers": 32, "hidden_size": 4544, "num_attention_heads": 71,
          "num_kv_heads": 71})"},
    {"Falcon 40B", 41'835'970'560 - 65024 * 8192,  // likewise
     R"({"model_type": "falcon", "num_hidden_layers": 60, "hidden_size": 8192, "num_attention_heads": 128,
          "num_kv_heads": 8, "new_decoder_architecture": true})"},
    {"Falcon 40B, as first released", 41'835'970'560 - 65024 * 8192,  // likewise
     R"({"model_type": "RefinedWeb", "n_layer": 60, "hidden_size": 8192, "n_head": 128, "n_head_kv": 8})"},
};

TEST(PublishedCounts, EveryFamilyImportsToTheLastParameter) {
  for (const Checkpoint& checkpoint : kCheckpoints) {
    const NamedModel imported = import_config(checkpoint.config).model;
    EXPECT_EQ(total_params(imported.shape()), checkpoint.params) << checkpoint.name;
    EXPECT_EQ(total_params(read_model(to_json(imported)).shape()), checkpoint.params) << checkpoint.name;
  }
}

TEST(PublishedCounts, TheCatalogMatchesToTheLastParameter) {
  for (const auto& [id, params] : Counts{
           {"llama-2-13b", 13'015'864'320},
           {"llama-3-8b", 8'030'261'248},
           {"llama-3-70b", 70'553'706'496},
           {"llama-3-405b", 405'853'388'800},
           {"llama-3.2-1b", 1'235'814'400},
           {"llama-3.2-3b", 3'212'749'824},
           {"llama-4-scout", 107'769'861'120},
           {"llama-4-maverick", 400'711'848'960},
           {"deepseek-v2-lite", 15'706'484'224},
           {"deepseek-v3", 671'026'404'352},
           {"kimi-k2", 1'026'408'209'408},
           {"glm-4.5-air", 106'852'245'504},
           {"gpt-oss-20b", 20'914'757'184},
           {"gpt-oss-120b", 116'829'156'672},
           {"qwen2.5-7b", 7'615'616'512},
           {"qwen2.5-72b", 72'706'203'648},
           {"qwen3-4b", 4'022'468'096},
           {"qwen3-8b", 8'190'735'360},
           {"qwen3-30b-a3b", 30'532'122'624},
           {"qwen3-235b-a22b", 235'093'634'560},
           {"gemma-2-9b", 9'241'705'984},
           {"gemma-2-27b", 27'227'128'320},
           {"gemma-3-27b", 27'009'346'304},
           {"mistral-7b", 7'241'732'096},
           {"mixtral-8x7b", 46'702'792'704},
           {"mixtral-8x22b", 140'630'071'296},
           {"phi-3-mini", 3'821'079'552},
           {"olmo-2-32b", 32'234'279'936},
           {"olmo-3-7b", 7'298'011'136},
           {"gpt-2-xl", 1'557'611'200},
           {"llama-2-7b", 6'738'417'664 - 32 * 64},  // less its rotary tables
           {"glm-4.5", 352'797'829'024 - 89 * 160},  // less its routers' balancing terms, which are not trained
       }) {
    EXPECT_EQ(total_params(model_named(id).shape()), params) << id;
  }
}

TEST(PublishedCounts, TheRestOfTheCatalogMatchesItsRoundedSize) {
  for (const auto& [id, params] : Counts{{"llama-2-70b", 69e9},
                                         {"qwen3-32b", 32.8e9},
                                         {"gemma-7b", 8.54e9},
                                         {"gpt-3-175b", 175e9},
                                         {"palm-540b", 540e9},
                                         {"book-18b", 18.4e9},
                                         {"book-212b-moe", 212e9}}) {
    EXPECT_NEAR(total_params(model_named(id).shape()), params, 0.005 * params) << id;
  }
}

TEST(PublishedCounts, ActiveParametersMatchTheMakers) {
  for (const auto& [id, active] : Counts{{"deepseek-v3", 37e9},
                                         {"mixtral-8x7b", 13e9},
                                         {"mixtral-8x22b", 39e9},
                                         {"qwen3-235b-a22b", 22e9},
                                         {"llama-4-maverick", 17e9},
                                         {"book-212b-moe", 31.2e9}}) {
    EXPECT_NEAR(active_params(model_named(id).shape()), active, 0.02 * active) << id;
  }
  // OpenAI leaves the input embedding out.
  const Model gpt_oss = model_named("gpt-oss-20b").shape();
  EXPECT_NEAR(matmul_params(gpt_oss, whole_stack(gpt_oss)), 3.6e9, 0.02e9);
}

TEST(KvCache, UsesTheStatedHeadSize) {
  const Model qwen3_4b = import_config(R"({"model_type": "qwen3", "num_hidden_layers": 36, "hidden_size": 2560,
      "num_attention_heads": 32, "num_key_value_heads": 8, "head_dim": 128})")
                             .model.shape();
  EXPECT_EQ(kv_bytes_per_token(qwen3_4b, Dtype::kBf16), 147'456);
}

TEST(KvCache, HoldsOnlyTheLatent) {
  const Model deepseek_v3 = import_config(R"({"model_type": "deepseek_v3", "num_hidden_layers": 61, "hidden_size": 7168,
      "num_key_value_heads": 128, "kv_lora_rank": 512, "qk_rope_head_dim": 64})")
                                .model.shape();
  EXPECT_EQ(kv_bytes_per_token(deepseek_v3, Dtype::kBf16), 70'272);
}

TEST(KvCache, StopsGrowingInWindowedLayers) {
  const Model gpt_oss_120b = import_config(R"({"model_type": "gpt_oss", "num_hidden_layers": 36, "hidden_size": 2880,
      "num_key_value_heads": 8, "head_dim": 64, "sliding_window": 128})")
                                 .model.shape();
  EXPECT_EQ(kv_bytes(gpt_oss_120b, 8192.0, Dtype::kBf16), 306'708'480);
  EXPECT_EQ(kv_bytes(gpt_oss_120b, 100.0, Dtype::kBf16), 100 * 73'728);
}

}  // namespace
}  // namespace scaling
