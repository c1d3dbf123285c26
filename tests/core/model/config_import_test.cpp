#include "core/model/import/config_import.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "core/base/json.h"
#include "tests/support/refusal.h"

// Parameter counts of imported models are checked in cost/published_counts_test.cpp, and the ways that a file may be
// written in tests/package/config-file.test.js.
namespace scaling {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Rows = std::initializer_list<std::pair<std::string, std::string>>;

std::string config(const std::string& type, const std::string& more = "") {
  return R"({"model_type": ")" + type + R"(", "num_hidden_layers": 12, "hidden_size": 512, "intermediate_size": 2048,
    "num_attention_heads": 8, "num_key_value_heads": 2, "vocab_size": 1000)" +
         (more.empty() ? "" : ", " + more) + "}";
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

FlatModel shape_of(const std::string& text) { return import_config(text).model.flat; }

std::string json_of(const std::string& text) { return to_json(import_config(text).model).dump(); }

std::string refusal_of(const std::string& text) {
  return refusal([&] { import_config(text); });
}

double windowed_layers(const std::string& type, const std::string& more = "") {
  const FlatModel model = shape_of(config(type, more));
  return model.sliding_window ? model.sliding_window->layers : 0;
}

TEST(ConfigImport, TellsTheFamilyByItsArchitectureToo) {
  const std::string plain = config("llama");
  EXPECT_EQ(json_of(replaced(plain, R"("model_type": "llama")", R"("architectures": ["LlamaForCausalLM"])")),
            json_of(plain));
}

TEST(ConfigImport, TakesOurOwnModelObjectToo) {
  const std::string exported = json_of(config("gpt_oss"));
  EXPECT_EQ(json_of(exported), exported);
}

TEST(ConfigImport, RefusesOtherKindsOfModelByName) {
  for (const auto& [text, cause] : Rows{
           {config("mamba2"), "mamba2.* is a state-space"},
           {config("falcon_h1", R"("time_step_limit": [0.0, "Infinity"])"), "falcon_h1.* is a hybrid"},
           {config("bert"), "bert.* is an encoder"},
           {config("t5"), "t5.* is an encoder-decoder"},
           {config("novel", R"("mamba_d_state": 16)"), "novel.* is a hybrid.*mamba_d_state"},
           {config("novel", R"("layer_types": ["conv"])"), "conv.* is a kind of layer.*novel"},
           {config("novel", R"("is_encoder_decoder": true)"), "novel.* is an encoder-decoder"},
           {config("novel", R"("architectures": ["NovelForMaskedLM"])"), "novel.* is an encoder"},
           {config("gemma3_text", R"("use_bidirectional_attention": true)"), "gemma3_text.* is an encoder"},
           {R"({"model_type": "novel_vl", "text_config": )" + config("jamba") + "}", "jamba.* is a hybrid"},
       }) {
    EXPECT_THAT(refusal_of(text), ::testing::ContainsRegex(cause));
  }
  EXPECT_EQ(refusal_of(config("llama", R"("is_encoder_decoder": false)")), "accepted");
  EXPECT_THAT(refusal_of(config("novel", R"("type_vocab_size": 2)")), HasSubstr("is an encoder"));
  EXPECT_EQ(refusal_of(config("phi", R"("type_vocab_size": 2, "architectures": ["PhiForCausalLM"])")), "accepted");
}

TEST(ConfigImport, NamesTheKeyAtFault) {
  const std::string plain = config("llama");
  for (const auto& [text, cause] : Rows{
           {"", "it is empty"},
           {"[" + plain + "]", "must be an object"},
           {"{}", "no num_hidden_layers"},
           {R"({"model_type": "llama"})", "no num_hidden_layers"},
           {replaced(plain, "hidden_size", "size"), "no hidden_size"},
           {replaced(plain, "512", R"("NaN")"), "hidden_size: This must be a number"},
           {replaced(plain, "512", "-512"), "hidden_size: This must be a whole number"},
           {replaced(plain, "512", "4"), "more heads than the hidden size"},
           {replaced(plain, "12", "1e7"), "num_hidden_layers: This is past the limit"},
           {replaced(plain, ": 2,", ": 3,"), "num_key_value_heads: The 3 KV heads do not divide the 8"},
           {config("mixtral", R"("num_experts_per_tok": 9)"), "num_experts_per_tok: A token cannot use more"},
           {config("gpt_oss", R"("layer_types": ["full_attention"])"), "an entry for each of the 12 layers"},
           {"\n\n" + plain.substr(0, 40), "not valid JSON at line 3"},
           {std::string(1'000'001, ' '), "1 MB"},
       }) {
    EXPECT_THAT(refusal_of(text), HasSubstr(cause));
  }
}

TEST(ConfigImport, ListsWhatItAssumesOfAnUnknownDecoder) {
  const ImportedModel imported =
      import_config(R"({"model_type": "novel", "n_layers": 4, "d_model": 64, "n_heads": 4, "vocab_size": 100})");
  EXPECT_EQ(imported.family, "");
  EXPECT_EQ(imported.model.flat.d_ff, 256);
  for (const char* topic : {"novel", "tied", "KV heads", "A head's size", "four times", "ungated"}) {
    EXPECT_THAT(imported.assumptions, Contains(HasSubstr(topic)));
  }
}

TEST(ConfigImport, TellsAnUnknownDecodersGatedGelu) {
  EXPECT_TRUE(shape_of(config("novel", R"("hidden_activation": "gelu_pytorch_tanh")")).gated_mlp);
  EXPECT_TRUE(shape_of(config("phi3small", R"("hidden_act": "gegelu")")).gated_mlp);
  EXPECT_FALSE(shape_of(config("novel", R"("hidden_act": "gelu_pytorch_tanh")")).gated_mlp);
}

TEST(ConfigImport, ListsOnlyTheDefaultsThatItUsedForAKnownFamily) {
  EXPECT_THAT(import_config(config("llama")).assumptions, IsEmpty());
  const ImportedModel imported = import_config(R"({"model_type": "gemma3", "text_config": {"hidden_size": 2560}})");
  EXPECT_EQ(imported.family, "Gemma 3");
  EXPECT_THAT(imported.assumptions, Contains(HasSubstr("no vocab_size, so Gemma 3's default, 262208")));
  EXPECT_THAT(imported.assumptions, Contains(HasSubstr("Only the text model")));
}

TEST(ConfigImport, ANullOverridesAFamilysDefault) {
  EXPECT_EQ(windowed_layers("mistral"), 12);
  EXPECT_EQ(windowed_layers("mistral", R"("sliding_window": null)"), 0);
  EXPECT_EQ(shape_of(config("deepseek_v3", R"("q_lora_rank": null)")).mla->q_lora_rank, 0);
}

TEST(ConfigImport, CountsEachFamilysWindowedLayers) {
  EXPECT_EQ(windowed_layers("llama", R"("sliding_window": 128)"), 0);
  EXPECT_EQ(windowed_layers("mixtral"), 0);
  EXPECT_EQ(windowed_layers("phi3", R"("sliding_window": 2047)"), 12);
  EXPECT_EQ(windowed_layers("qwen2", R"("sliding_window": 128, "max_window_layers": 9)"), 0);
  EXPECT_EQ(windowed_layers("qwen2", R"("use_sliding_window": true, "max_window_layers": 9)"), 3);
  EXPECT_EQ(windowed_layers("qwen2_moe", R"("use_sliding_window": true, "max_window_layers": 9)"), 5);
  EXPECT_EQ(windowed_layers("gemma2"), 6);
  EXPECT_EQ(windowed_layers("gemma3_text"), 10);
  EXPECT_EQ(windowed_layers("gemma3_text", R"("sliding_window_pattern": 4)"), 9);
  EXPECT_EQ(windowed_layers("gpt_oss"), 6);
  EXPECT_EQ(windowed_layers("olmo3"), 9);
  EXPECT_EQ(windowed_layers("llama4_text", R"("no_rope_layers": [])"), 9);
  EXPECT_EQ(windowed_layers("llama4_text", R"("no_rope_layers": [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1])"), 2);
}

TEST(ConfigImport, CountsEachFamilysDenseLayers) {
  const auto dense = [](const std::string& type, const std::string& more) {
    const FlatExperts<double> moe = shape_of(config(type, more)).moe.value();
    return std::pair<int, bool>(moe.dense_layers, moe.interleaved);
  };
  EXPECT_EQ(dense("deepseek_v3", R"("first_k_dense_replace": 2)"), std::pair(2, false));
  EXPECT_EQ(dense("deepseek_v3", R"("first_k_dense_replace": 1, "moe_layer_freq": 2)"), std::pair(7, true));
  EXPECT_EQ(dense("qwen3_moe", R"("mlp_only_layers": [0, 5])"), std::pair(2, true));
  EXPECT_EQ(dense("qwen3_moe", R"("decoder_sparse_step": 3)"), std::pair(8, true));
  EXPECT_EQ(dense("llama4_text", R"("moe_layers": [9, 10, 11])"), std::pair(9, false));
  EXPECT_FALSE(shape_of(config("llama4_text", R"("moe_layers": [])")).moe);
}

TEST(ConfigImport, GivesAStackOnlyForWhatFlatFieldsCannotSay) {
  for (const char* type : {"gemma3_text", "llama4_text", "gpt_oss", "deepseek_v3", "minimax_m2", "mistral4"}) {
    EXPECT_FALSE(import_config(config(type)).model.stack) << type;
  }
  const NamedModel hybrid = import_config(config("qwen3_next")).model;
  EXPECT_THAT(hybrid.stack.value().mixer_pattern, ::testing::ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(hybrid.stack.value().mlp_pattern, IsEmpty());
}

TEST(ConfigImport, SaysWhichOfTwoValuesItTook) {
  for (
      const char* text : {
          R"({"model_type": "mistral3", "tie_word_embeddings": true,
               "text_config": {"model_type": "mistral", "tie_word_embeddings": false}})",
          R"({"model_type": "qwen3_vl_moe", "tie_word_embeddings": false, "text_config": {"tie_word_embeddings": true}})",
      }) {
    const ImportedModel imported = import_config(text);
    EXPECT_FALSE(imported.model.flat.tied_embeddings);
    EXPECT_THAT(imported.assumptions, Contains(HasSubstr("tie_word_embeddings two values, and false is used")));
  }
}

TEST(ConfigImport, TakesANameFromTheHubButNotFromALocalPath) {
  EXPECT_EQ(import_config(config("llama", R"("_name_or_path": "org/model")")).model.name, "org/model");
  EXPECT_EQ(import_config(config("llama", R"("_name_or_path": "/home/me/model")")).model.name, "Llama");
}

}  // namespace
}  // namespace scaling
