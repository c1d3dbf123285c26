// Published sizes are of the text model's tensors in the safetensors files, without any image encoder or
// multi-token-prediction layer. docs/quantization.md gives their sources.
#include "core/cost/weight_bytes.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "core/base/json.h"
#include "core/model/import/quantization_import.h"
#include "core/model/model_catalog.h"

namespace scaling {
namespace {

ImportedQuantization quantised(const char* model, const std::string& section, const std::string& beside = "") {
  const std::string file = "{" + beside + R"("quantization_config": {)" + section + "}}";
  return import_quantization(JsonField::parse(file), model_named(model).shape());
}

/// Of a section that must be wholly understood.
double quantised_bytes(const char* model, const std::string& section, const std::string& beside = "") {
  const ImportedQuantization imported = quantised(model, section, beside);
  EXPECT_THAT(imported.unread, testing::IsEmpty()) << section;
  return stored_bytes(model_named(model).shape(), imported.quantization);
}

GroupStorage stored_group(TensorGroup group, const char* model, const std::string& section,
                          const std::string& beside = "") {
  const ImportedQuantization imported = quantised(model, section, beside);
  EXPECT_THAT(imported.unread, testing::IsEmpty()) << section;
  return imported.quantization.groups[group];
}

const std::string kBlockFp8 =
    R"("quant_method": "fp8", "fmt": "e4m3", "activation_scheme": "dynamic", "weight_block_size": [128, 128])";
const std::string kOssMxfp4 = R"("quant_method": "mxfp4", "modules_to_not_convert":
    ["model.layers.*.self_attn", "model.layers.*.mlp.router", "model.embed_tokens", "lm_head"])";
const std::string kKimiInt4 = R"("quant_method": "compressed-tensors", "format": "pack-quantized", "config_groups": {
    "group_0": {"targets": ["Linear"], "input_activations": null,
                "weights": {"num_bits": 4, "type": "int", "strategy": "group", "group_size": 32, "symmetric": true}}},
    "ignore": ["lm_head", "re:.*self_attn.*", "re:.*shared_experts.*", "re:.*mlp\\.(gate|up|gate_up|down)_proj.*",
               "re:.*vision_tower.*"])";
const std::string kModelOptFp4 = R"("quant_method": "modelopt", "quant_algo": "NVFP4", "ignore": )";

TEST(StoredBytes, GptOssIsRightToTheByte) {
  EXPECT_EQ(quantised_bytes("gpt-oss-120b", kOssMxfp4), 65'248'815'744);
  EXPECT_EQ(quantised_bytes("gpt-oss-20b", kOssMxfp4), 13'761'264'768);
}

TEST(StoredBytes, MatchPublishedCheckpoints) {
  const auto expect_near = [](double bytes, double published, double share) {
    EXPECT_NEAR(bytes, published, share * published);
  };
  expect_near(quantised_bytes("deepseek-v3", kBlockFp8), 673'150'611'808, 1e-6);
  expect_near(quantised_bytes("kimi-k2", kKimiInt4), 594'205'904'896, 1e-5);
  // Its scales are in bf16, which its config does not say.
  expect_near(quantised_bytes("qwen3-8b", kBlockFp8), 9'436'551'168, 1e-4);
  EXPECT_EQ(quantised_bytes("qwen3-8b", R"("quant_method": "awq", "bits": 4, "group_size": 128, "zero_point": true,
                                           "version": "gemm", "modules_to_not_convert": null)"),
            6'098'479'104);
  EXPECT_EQ(quantised_bytes("llama-3-70b", R"("bits": 4, "group_size": 64)"), 39'688'355'840);
  EXPECT_EQ(quantised_bytes("llama-3-70b", R"("bits": 8, "group_size": 64, "mode": "affine")"), 74'964'549'632);
}

TEST(StoredBytes, CatalogModelsHaveTheirReleases) {
  const auto bytes = [](const char* id) { return stored_bytes(model_named(id).shape(), model_named(id).quantization); };
  EXPECT_EQ(bytes("gpt-oss-120b"), 65'248'815'744);
  EXPECT_EQ(bytes("gpt-oss-20b"), 13'761'264'768);
  EXPECT_NEAR(bytes("deepseek-v3"), 673'150'611'808, 1e6);
  EXPECT_NEAR(bytes("kimi-k2.7-code"), 594'205'904'896, 1e6);
  // These three keep their routers, or what mixes their streams, in fp32.
  EXPECT_NEAR(bytes("deepseek-v4-flash"), 155'997'081'820, 1.5e8);
  EXPECT_NEAR(bytes("mimo-v2-flash"), 311'862'258'560, 1.5e8);
  EXPECT_NEAR(bytes("minimax-m2.7"), 230'121'630'720, 1.5e8);
  EXPECT_EQ(bytes("llama-3-70b"), 141'107'412'992);
}

TEST(QuantizationImport, ScalesAndZeroPointsCount) {
  const auto bits = [](const std::string& section) {
    return stored_group(TensorGroup::kMlps, "llama-3-8b", section).bits;
  };
  const std::string nf4 = R"("quant_method": "bitsandbytes", "load_in_4bit": true, "bnb_4bit_quant_type": "nf4")";
  // QLoRA, section 3.
  EXPECT_EQ(bits(nf4), 4.5);
  EXPECT_NEAR(bits(nf4 + R"(, "bnb_4bit_use_double_quant": true)"), 4.127, 1e-4);
  EXPECT_EQ(bits(kModelOptFp4 + "[]"), 4.5);
  EXPECT_EQ(bits(R"("quant_algo": "FP8", "producer": {"name": "modelopt"})"), 8);
  EXPECT_EQ(bits(R"("quant_method": "mxfp8")"), 8.25);
  EXPECT_EQ(bits(R"("quant_method": "quark", "exclude": ["lm_head"],
                    "global_quant_config": {"weight": {"dtype": "fp4", "qscheme": "per_group", "group_size": 32}})"),
            4.25);
  // GPTQ also has an int32 for each input: of 4096 for two matrices, and of 14336 for the third.
  EXPECT_NEAR(bits(R"("quant_method": "gptq", "bits": 4, "group_size": 128, "sym": true, "desc_act": true)"),
              4 + 20.0 / 128 + 32.0 * (2 * 4096 + 14336) / (3 * 4096 * 14336), 1e-6);
  EXPECT_NEAR(bits(R"("quant_method": "bitsandbytes", "load_in_8bit": true, "llm_int8_threshold": 6)"),
              8 + 32.0 * (2 * 14336 + 4096) / (3 * 4096 * 14336), 1e-6);
}

TEST(QuantizationImport, AListLeavesItsShareWide) {
  const auto wide = [](TensorGroup group, const char* model, const std::string& list) {
    return stored_group(group, model, kModelOptFp4 + list).wide_share;
  };
  // Of attention's 2 × 4096 × (4096 + 1024) weights, the output has 4096 × 4096.
  EXPECT_EQ(wide(TensorGroup::kMixers, "llama-3-8b", R"(["model.layers.<0-31>.self_attn.o_proj"])"), 0.4);
  // As a wildcard, this is layers 1 and 10 to 19.
  EXPECT_EQ(wide(TensorGroup::kMlps, "llama-3-8b", R"(["model.layers.1*"])"), 11.0 / 32);
  EXPECT_EQ(wide(TensorGroup::kMlps, "llama-3-8b", R"(["language_model.model.layers.1.*"])"), 1.0 / 32);
  EXPECT_EQ(wide(TensorGroup::kExperts, "mixtral-8x7b", R"(["*.block_sparse_moe.experts.<2-3>"])"), 0.25);
  EXPECT_NEAR(wide(TensorGroup::kExperts, "mixtral-8x7b", R"(["*.w2"])"), 1.0 / 3, 1e-6);
  // The router, and a layer past the last, are not among the matrices.
  EXPECT_EQ(wide(TensorGroup::kExperts, "deepseek-v3", R"(["gate", "*.mlp.gate", "model.layers.61*", "mtp*"])"), 0);
}

TEST(QuantizationImport, EachKindOfLayerHasItsOwnNames) {
  // MiMo-V2-Flash's checkpoint has 1,610,612,736 weights of attention in bf16, and 2,872,049,664 in fp8.
  EXPECT_NEAR(stored_group(TensorGroup::kMixers, "mimo-v2-flash",
                           kBlockFp8 + R"(, "ignored_layers": ["model.layers.<0-47>.self_attn.o_proj"])")
                  .wide_share,
              1'610'612'736.0 / (1'610'612'736.0 + 2'872'049'664.0), 1e-6);
  // Qwen3-Coder-Next-FP8's has 1,535,115,264 in fp8. Each of 36 layers has 2048 × 64 that the list names.
  EXPECT_NEAR(stored_group(TensorGroup::kMixers, "qwen3-next-80b-a3b",
                           kBlockFp8 + R"(, "ignore": ["linear_attn.conv1d", "linear_attn.in_proj_ba"])")
                  .wide_share,
              36.0 * 2048 * 64 / (36.0 * 2048 * 64 + 1'535'115'264), 1e-6);

  // In Gemma 4, `mlp` is the dense MLP beside the experts. In Nemotron-H, every block is a `mixer`.
  const Quantization gemma =
      quantised("gemma-4-26b-a4b", kModelOptFp4 + R"(["*.mlp*", "*.self_attn*"])", R"("model_type": "gemma4", )")
          .quantization;
  EXPECT_EQ(to_json(gemma), parse_json(R"({"experts": {"format": "nvfp4", "bits": 4.5}, "activations": "fp4"})"));
  EXPECT_EQ(stored_group(TensorGroup::kMixers, "nemotron-3-nano-30b-a3b",
                         kModelOptFp4 + R"(["backbone.layers.*.mixer.?_proj", "mixer.in_proj", "mixer.out_proj"])",
                         R"("model_type": "nemotron_h", )")
                .format,
            nullptr);
}

TEST(QuantizationImport, ListedLayersEachHaveTheirFormat) {
  const Quantization mixed = quantised("qwen3-30b-a3b", R"("quant_method": "modelopt", "quant_algo": "MIXED_PRECISION",
      "quantized_layers": {"model.layers.<0-47>.self_attn.o_proj": {"quant_algo": "FP8"},
                           "model.layers.<0-35>.mlp.experts": {"quant_algo": "W4A16_NVFP4", "group_size": 16},
                           "lm_head": {"quant_algo": "MXFP8"}})")
                                 .quantization;
  EXPECT_EQ(to_json(mixed), parse_json(R"({"experts": {"format": "nvfp4", "bits": 4.5, "wide_share": 0.25},
      "mixers": {"format": "fp8", "bits": 8, "wide_share": 0.555556}, "unembedding": {"format": "mxfp8", "bits": 8.25}})"));

  const std::string gptq = R"("quant_method": "gptq", "bits": 4, "dynamic": {"-:.*attn.*": {}, "+:.*": {"bits": 8}})";
  EXPECT_EQ(stored_group(TensorGroup::kMixers, "llama-3-8b", gptq).format, nullptr);
  EXPECT_EQ(stored_group(TensorGroup::kMlps, "llama-3-8b", gptq).format->name, "int8");
}

TEST(QuantizationImport, ExpertsMayHaveADtypeOfTheirOwn) {
  const std::string fp4 = R"("expert_dtype": "fp4", )";
  EXPECT_EQ(stored_group(TensorGroup::kExperts, "deepseek-v3", kBlockFp8, fp4).bits, 4.25);
  EXPECT_EQ(stored_group(TensorGroup::kMlps, "deepseek-v3", kBlockFp8, fp4).format->name, "fp8");
  EXPECT_EQ(quantised("deepseek-v3", kBlockFp8, fp4).quantization.activations, Dtype::kFp8);

  // Where a second quantiser redid the experts, what it passed over is still in fp8.
  const std::string redone = kBlockFp8 + R"(, "quant_algo": "MIXED_PRECISION", "ignore": ["*.attn.*", "mtp.*"],
      "quantized_layers": {"layers.<3-60>.ffn.experts": {"quant_algo": "NVFP4", "group_size": 16}})";
  EXPECT_EQ(stored_group(TensorGroup::kExperts, "deepseek-v3", redone, fp4).bits, 4.5);
  EXPECT_EQ(stored_group(TensorGroup::kMixers, "deepseek-v3", redone, fp4).format->name, "fp8");
}

TEST(QuantizationImport, GivesUpOnAListThatWouldTakeTooLong) {
  std::string list = R"(["lm_head")";
  for (int expert = 0; expert < 256; ++expert)
    list += R"(, "experts.)" + std::to_string(expert) + "." + std::string(1000, 'x') + '"';
  const ImportedQuantization imported = quantised("deepseek-v3", kModelOptFp4 + list + "]");
  EXPECT_THAT(imported.unread, testing::ElementsAre("quantization_config.ignore"));
  EXPECT_TRUE(imported.quantization.empty());
}

TEST(QuantizationImport, NamesWhatItDoesNotUnderstand) {
  struct Case {
    std::string section;
    const char* unread;
    bool still_narrow;
  };
  for (const auto& [section, unread, still_narrow] : std::initializer_list<Case>{
           {R"("quant_method": "aqlm", "nbits_per_codebook": 16)", "quantization_config.quant_method", false},
           {R"("quant_method": "awq", "bits": "four")", "quantization_config.bits", false},
           {R"("quant_method": "awq", "bits": 7)", "quantization_config.bits", false},
           {R"("quant_method": "modelopt", "quant_algo": "FP3")", "quantization_config.quant_algo", false},
           {R"("quant_method": "compressed-tensors", "format": "dense")", "quantization_config.format", false},
           {R"("quant_method": "mxfp4")", "quantization_config", false},
           {kBlockFp8 + R"x(, "ignore": "(too long to read)")x", "quantization_config.ignore", false},
           {kBlockFp8 + R"(, "store_dtype": "fp6")", "quantization_config.store_dtype", true},
           {kBlockFp8 + R"(, "ignored_layers": ["model.layers.0.mystery"])", "quantization_config.ignored_layers",
            true},
           {kBlockFp8 + R"(, "ignore": ["re:^(?!.*mlp).*"])", "quantization_config.ignore", true},
           {kBlockFp8 + R"(, "sparsity_config": {"format": "sparse-24"})", "quantization_config.sparsity_config", true},
       }) {
    const ImportedQuantization imported = quantised("llama-3-8b", section);
    EXPECT_THAT(imported.unread, testing::ElementsAre(unread)) << section;
    EXPECT_EQ(imported.quantization.empty(), !still_narrow) << section;
  }
  EXPECT_THAT(quantised("deepseek-v3", kBlockFp8, R"("expert_dtype": "fp3", )").unread,
              testing::ElementsAre("expert_dtype"));
}

}  // namespace
}  // namespace scaling
