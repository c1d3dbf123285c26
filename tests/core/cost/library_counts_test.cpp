// Counts against those of transformers 5.17, which built each model on the meta device. See docs/importing.md.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <utility>

#include "core/base/json.h"
#include "core/cost/transformer.h"
#include "core/model/import/config_import.h"
#include "core/model/model_catalog.h"

namespace scaling {
namespace {

constexpr double kCountedContext = 131'072;

struct LibraryCounts {
  double params;
  double active;
  double cache_bytes;  // in bf16, for one sequence of kCountedContext
};

void expect_library_counts(const std::string& config, const LibraryCounts& wanted, double margin = 0) {
  const ImportedModel imported = import_config(config);
  EXPECT_NE(imported.family, "");
  EXPECT_THAT(imported.model.unread, ::testing::IsEmpty());
  const Model model = read_model(to_json(imported.model)).shape();
  EXPECT_NEAR(total_params(model), wanted.params, margin * wanted.params);
  EXPECT_NEAR(active_params(model), wanted.active, margin * wanted.active);
  EXPECT_EQ(kv_bytes(model, kCountedContext, Dtype::kBf16), wanted.cache_bytes);
}

std::string joined(const std::string& entries, int times) {
  std::string text = entries;
  for (int time = 1; time < times; ++time) text += ", " + entries;
  return text;
}

std::string repeated(const std::string& entries, int times) { return "[" + joined(entries, times) + "]"; }

struct RecentModel {
  const char* name;
  std::string config;  // without the keys that have the family's default
  LibraryCounts counts;
};

TEST(LibraryCounts, RecentModelsImportToTheLastParameterAndByte) {
  const std::initializer_list<RecentModel> recent = {
      {"Granite 4.0 H Tiny",
       R"({"model_type": "granitemoehybrid", "num_hidden_layers": 40, "hidden_size": 1536, "intermediate_size": 512,
         "num_local_experts": 64, "num_experts_per_tok": 6, "num_attention_heads": 12, "num_key_value_heads": 4,
         "mamba_n_heads": 48, "mamba_d_head": 64, "mamba_d_state": 128, "tie_word_embeddings": true,
         "vocab_size": 100352, "layer_types": )" +
           repeated(R"("mamba", "mamba", "mamba", "mamba", "mamba", "attention", "mamba", "mamba", "mamba", "mamba")",
                    4) +
           R"(})",
       {6'939'037'248, 1'465'470'528, 1'131'083'776}},
      {"Granite 4.0 Micro, which has neither experts nor Mamba",
       R"({"model_type": "granitemoehybrid", "num_hidden_layers": 40, "hidden_size": 2560, "num_local_experts": 0,
         "shared_intermediate_size": 8192, "num_attention_heads": 40, "num_key_value_heads": 8, "vocab_size": 100352,
         "tie_word_embeddings": true, "layer_types": )" +
           repeated(R"("attention")", 40) + R"(})",
       {3'402'836'480, 3'402'836'480, 10'737'418'240}},
      {"Kimi Linear",
       R"({"model_type": "kimi_linear", "num_hidden_layers": 27, "hidden_size": 2304, "head_dim": 72,
         "linear_attn_config": {"full_attn_layers": [4, 8, 12, 16, 20, 24, 27], "head_dim": 128, "num_heads": 32}})",
       {49'122'675'072, 3'484'453'248, 1'100'382'208}},
      {"Nemotron Nano 9B v2",
       R"({"model_type": "nemotron_h", "hidden_size": 4480, "intermediate_size": 15680, "mamba_head_dim": 80,
         "num_attention_heads": 40,
         "hybrid_override_pattern": "M-M-M-MM-M-M-M*-M-M-M*-M-M-M-M*-M-M-M-M*-M-MM-M-M-M-M-M-"})",
       {8'888'227'328, 8'888'227'328, 2'291'032'064}},
      {"Nemotron 3 Super, with its layers as a list and in another order",
       R"({"model_type": "nemotron_h", "hidden_size": 4096, "num_key_value_heads": 2, "n_routed_experts": 512,
         "num_experts_per_tok": 22, "moe_intermediate_size": 2688, "moe_latent_size": 1024,
         "moe_shared_expert_intermediate_size": 5376, "layers_block_type": )" +
           repeated(R"("mamba", "moe", "mamba", "moe", "mamba", "moe", "mamba", "moe", "mamba", "attention", "moe")",
                    8) +
           R"(})",
       {120'668'687'360, 12'770'216'960, 1'243'971'584}},
      {"Qwen3.5 0.8B",
       R"({"model_type": "qwen3_5", "tie_word_embeddings": true, "text_config": {"num_hidden_layers": 24,
         "hidden_size": 1024, "intermediate_size": 3584, "num_attention_heads": 8, "num_key_value_heads": 2,
         "linear_num_value_heads": 16}})",
       {752'393'024, 752'393'024, 1'630'150'656}},
      {"Gemma 4 E2B",
       R"({"model_type": "gemma4_text", "num_hidden_layers": 35, "hidden_size": 1536, "intermediate_size": 6144,
         "num_key_value_heads": 1, "num_kv_shared_layers": 20, "use_double_wide_mlp": true, "layer_types": )" +
           repeated(
               R"("sliding_attention", "sliding_attention", "sliding_attention", "sliding_attention", "full_attention")",
               7) +
           R"(})",
       {4'628'569'344, 4'628'569'344, 811'597'824}},
      {"Gemma 4 26B-A4B",
       R"({"model_type": "gemma4_text", "num_hidden_layers": 30, "hidden_size": 2816, "intermediate_size": 2112,
         "num_attention_heads": 16, "num_key_value_heads": 8, "sliding_window": 1024, "attention_k_eq_v": true,
         "hidden_size_per_layer_input": 0, "enable_moe_block": true, "num_experts": 128, "top_k_experts": 8,
         "moe_intermediate_size": 704, "num_global_key_value_heads": 2})",
       {25'233'141'760, 3'822'530'560, 2'894'069'760}},
      {"Gemma 4 26B-A4B, as the library writes it back",
       R"({"model_type": "gemma4_text", "num_hidden_layers": 30, "hidden_size": 2816, "intermediate_size": 2112,
         "num_attention_heads": 16, "num_key_value_heads": 8, "sliding_window": 1024, "attention_k_eq_v": true,
         "hidden_size_per_layer_input": 0, "enable_moe_block": true, "num_experts": 128, "top_k_experts": 8,
         "moe_intermediate_size": 704, "per_layer_config": {
         "05": {"head_dim": 512, "num_key_value_heads": 2}, "11": {"head_dim": 512, "num_key_value_heads": 2},
         "17": {"head_dim": 512, "num_key_value_heads": 2}, "23": {"head_dim": 512, "num_key_value_heads": 2},
         "29": {"head_dim": 512, "num_key_value_heads": 2}}})",
       {25'233'141'760, 3'822'530'560, 2'894'069'760}},
      {"DeepSeek-V4-Flash",
       R"({"model_type": "deepseek_v4", "num_hidden_layers": 43, "hidden_size": 4096,
         "compress_ratios": [0, 0, )" +
           joined("4, 128", 20) + R"(, 4, 0]})",
       {284'332'230'231, 13'799'622'231, 907'411'456}},
      {"GLM-5.2",
       R"({"model_type": "glm_moe_dsa", "num_hidden_layers": 78, "hidden_size": 6144, "index_topk_freq": 4,
         "index_skip_topk_offset": 3})",
       {743'377'000'704, 41'250'511'104, 12'482'248'704}},
      {"MiniMax-M3",
       R"({"model_type": "minimax_m3_vl", "text_config": {"moe_layer_freq": [0, 0, 0, )" + joined("1", 57) + R"(],
         "sparse_attention_config": {"sparse_attention_freq": [0, 0, 0, )" +
           joined("1", 57) + R"(]}}})",
       {426'174'565'632, 25'962'466'560, 18'018'729'984}},
      {"Ministral 3 3B",
       R"({"model_type": "mistral3", "text_config": {"model_type": "ministral3", "num_hidden_layers": 26,
         "hidden_size": 3072, "intermediate_size": 9216, "tie_word_embeddings": true}})",
       {3'429'006'336, 3'429'006'336, 13'958'643'712}},
      {"Mistral Small 4",
       R"({"model_type": "mistral3", "text_config": {"model_type": "mistral4"}})",
       {118'972'826'624, 6'632'588'288, 3'019'898'880}},
      {"Mistral Large 3, which has only a params.json",
       R"({"dim": 7168, "n_layers": 61, "hidden_dim": 16384, "n_heads": 128, "n_kv_heads": 128, "vocab_size": 131072,
         "q_lora_rank": 1536, "kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128,
         "moe": {"num_experts": 128, "num_experts_per_tok": 4, "expert_hidden_dim": 4096, "num_shared_experts": 1,
         "first_k_dense_replace": 3, "routed_scale": 1.0}})",
       {673'421'089'792, 39'946'968'064, 9'210'691'584}},
  };
  for (const RecentModel& model : recent) {
    SCOPED_TRACE(model.name);
    expect_library_counts(model.config, model.counts);
  }
}

TEST(LibraryCounts, MiMoV2FlashKeepsThreeGigabytesAt128k) {
  const Model model = import_config(R"({"model_type": "mimo_v2_flash", "num_hidden_layers": 48, "hidden_size": 4096,
    "num_key_value_heads": 4, "swa_num_key_value_heads": 8, "head_dim": 192, "v_head_dim": 128, "sliding_window": 128,
    "hybrid_layer_pattern": [0, 1, 1, 1, 1, 0, )" +
                                    joined("1, 1, 1, 1, 1, 0", 7) + "]}")
                          .model.shape();
  EXPECT_NEAR(kv_bytes(model, kCountedContext, Dtype::kBf16), 3.05e9, 0.005e9);
  EXPECT_EQ(kv_bytes(model_named("mimo-v2-flash").shape(), kCountedContext, Dtype::kBf16), 3'045'457'920);
}

// A few families have a bias or a norm that the model object cannot state, hence the margin.
TEST(LibraryCounts, EachFamilysDefaultsGiveTheLibrarysDefaultModel) {
  for (const auto& [type, counts] : std::initializer_list<std::pair<std::string, LibraryCounts>>{
           {"llama", {6'738'415'616, 6'738'415'616, 68'719'476'736}},
           {"llama4_text", {107'769'861'120, 17'172'894'720, 7'650'410'496}},
           {"mistral", {7'241'732'096, 7'241'732'096, 536'870'912}},
           {"mixtral", {46'702'792'704, 12'879'925'248, 17'179'869'184}},
           {"ministral3", {8'489'553'920, 8'489'553'920, 18'253'611'008}},
           {"qwen2", {12'049'846'272, 12'049'846'272, 68'719'476'736}},
           {"qwen2_moe", {14'315'784'192, 2'689'173'504, 25'769'803'776}},
           {"qwen3", {12'049'461'248, 12'049'461'248, 68'719'476'736}},
           {"qwen3_moe", {15'350'731'776, 1'761'186'816, 3'221'225'472}},
           {"qwen3_5_text", {8'953'803'264, 8'953'803'264, 4'346'478'592}},
           {"qwen3_5_moe_text", {34'660'610'688, 3'454'988'928, 2'748'743'680}},
           {"qwen3_next", {79'674'391'296, 3'874'929'408, 3'298'492'416}},
           {"gemma", {8'537'680'896, 8'537'680'896, 60'129'542'144}},
           {"gemma2", {2'614'341'888, 2'614'341'888, 7'197'425'664}},
           {"gemma3_text", {2'628'658'432, 2'628'658'432, 2'516'582'400}},
           {"gemma3n_text", {6'835'235'568, 6'835'235'568, 1'090'519'040}},
           {"gemma4_text", {5'077'177'856, 5'077'177'856, 5'421'137'920}},
           {"gemma4_unified_text", {3'010'758'400, 3'010'758'400, 5'473'566'720}},
           {"vaultgemma", {2'614'222'080, 2'614'222'080, 7'197'425'664}},
           {"deepseek_v3", {671'026'404'352, 37'552'282'624, 9'210'691'584}},
           {"deepseek_v32", {671'877'929'216, 38'403'807'488, 11'257'511'936}},
           {"deepseek_v4", {284'325'869'015, 13'793'261'015, 868'614'144}},
           {"kimi_linear", {49'133'074'464, 3'494'852'640, 951'558'144}},
           {"glm", {9'399'951'360, 9'399'951'360, 5'368'709'120}},
           {"glm4", {9'400'279'040, 9'400'279'040, 5'368'709'120}},
           {"glm4_moe", {103'481'200'640, 10'053'079'040, 8'103'395'328}},
           {"glm4_moe_lite", {29'943'390'976, 3'896'763'136, 7'096'762'368}},
           {"glm_moe_dsa", {743'911'199'232, 41'784'709'632, 14'394'851'328}},
           {"minimax_m2", {228'689'748'992, 11'030'537'216, 33'285'996'544}},
           {"minimax_m3_vl_text", {447'186'441'216, 25'910'547'456, 16'106'127'360}},
           {"mimo_v2_flash", {308'778'768'832, 15'445'924'288, 3'045'457'920}},
           {"granite", {6'738'415'616, 6'738'415'616, 68'719'476'736}},
           {"granitemoe", {37'039'116'288, 11'067'985'920, 68'719'476'736}},
           {"granitemoeshared", {37'039'116'288, 11'067'985'920, 68'719'476'736}},
           {"granite_swa", {2'144'463'840, 2'144'463'840, 1'615'331'328}},
           {"granitemoe_swa", {37'039'117'312, 11'067'986'944, 17'230'200'832}},
           {"gpt_oss", {116'829'156'672, 5'711'982'912, 4'836'556'800}},
           {"phi", {1'418'270'720, 1'418'270'720, 25'769'803'776}},
           {"phi3", {3'821'079'552, 3'821'079'552, 51'539'607'552}},
           {"phimoe", {41'872'793'600, 6'640'640'000, 17'179'869'184}},
           {"olmo", {6'888'095'744, 6'888'095'744, 68'719'476'736}},
           {"olmo2", {6'888'624'128, 6'888'624'128, 68'719'476'736}},
           {"olmo3", {6'888'624'128, 6'888'624'128, 18'790'481'920}},
           {"olmoe", {13'361'612'800, 2'087'323'648, 17'179'869'184}},
           {"flex_olmo", {33'270'665'216, 24'613'621'760, 68'719'476'736}},
           {"olmo_hybrid", {7'430'870'688, 7'430'870'688, 16'160'870'400}},
           {"gpt2", {124'439'808, 124'439'808, 4'831'838'208}},
           {"gpt_bigcode", {111'446'784, 111'446'784, 402'653'184}},
           {"gptj", {6'050'882'784, 6'050'882'784, 60'129'542'144}},
           {"codegen", {6'050'882'784, 6'050'882'784, 60'129'542'144}},
           {"gpt_neox", {20'554'567'680, 20'554'567'680, 141'733'920'768}},
           {"gpt_neox_japanese", {2'598'837'760, 2'598'837'760, 42'949'672'960}},
           {"opt", {125'239'296, 125'239'296, 4'831'838'208}},
           {"biogpt", {346'763'264, 346'763'264, 12'884'901'888}},
           {"xglm", {564'463'616, 564'463'616, 12'884'901'888}},
           {"bloom", {16'156'544, 16'156'544, 67'108'864}},
           {"mpt", {1'311'213'568, 1'311'213'568, 25'769'803'776}},
           {"falcon", {6'921'720'704, 6'921'720'704, 1'073'741'824}},
           {"starcoder2", {3'030'371'328, 3'030'371'328, 4'026'531'840}},
           {"stablelm", {2'795'443'200, 2'795'443'200, 42'949'672'960}},
           {"persimmon", {9'397'175'296, 9'397'175'296, 77'309'411'328}},
           {"cohere", {34'980'831'232, 34'980'831'232, 171'798'691'840}},
           {"cohere2", {34'980'831'232, 34'980'831'232, 46'976'204'800}},
           {"cohere2_moe", {190'004'928'512, 57'129'377'792, 46'976'204'800}},
           {"ernie4_5", {360'748'032, 360'748'032, 2'415'919'104}},
           {"ernie4_5_moe", {21'825'437'888, 3'352'150'208, 7'516'192'768}},
           {"exaone4", {9'429'069'824, 9'429'069'824, 18'790'481'920}},
           {"exaone_moe", {28'550'639'616, 6'706'704'384, 18'790'481'920}},
           {"hunyuan_v1_dense", {8'859'684'864, 8'859'684'864, 68'719'476'736}},
           {"hy_v3", {295'033'528'320, 20'675'715'072, 42'949'672'960}},
           {"seed_oss", {28'921'040'896, 28'921'040'896, 34'359'738'368}},
           {"smollm3", {3'075'098'624, 3'075'098'624, 9'663'676'416}},
           {"solar_open", {102'651'793'408, 12'054'827'008, 25'769'803'776}},
           {"afmoe", {19'232'600'000, 3'678'547'904, 8'791'261'184}},
           {"arcee", {4'022'766'080, 4'022'766'080, 42'949'672'960}},
           {"apertus", {6'979'596'352, 6'979'596'352, 68'719'476'736}},
           {"aria_text", {18'517'069'824, 8'853'393'408, 68'719'476'736}},
           {"axk1", {518'983'052'288, 32'779'332'608, 9'210'691'584}},
           {"bitnet", {2'741'155'840, 2'741'155'840, 10'066'329'600}},
           {"cwm", {32'581'097'472, 32'581'097'472, 10'200'547'328}},
           {"diffllama", {1'204'885'504, 1'204'885'504, 17'179'869'184}},
           {"helium", {2'172'643'840, 2'172'643'840, 32'212'254'720}},
           {"hyperclovax", {6'738'677'760, 6'738'677'760, 68'719'476'736}},
           {"jais2", {8'090'401'280, 8'090'401'280, 55'834'574'848}},
           {"mellum", {12'149'923'072, 2'439'060'736, 7'516'192'768}},
           {"minicpm3", {4'073'875'968, 4'073'875'968, 4'680'843'264}},
           {"nanochat", {256'573'440, 256'573'440, 4'831'838'208}},
           {"youtu", {1'961'560'064, 1'961'560'064, 4'831'838'208}},
       }) {
    SCOPED_TRACE(type);
    expect_library_counts(R"({"model_type": ")" + type + R"(", "text_config": {}})", counts, 1e-4);
  }
}

TEST(LibraryCounts, TheCatalogsRecentModelsMatchToTheLastParameter) {
  for (const auto& [id, params] : std::initializer_list<std::pair<const char*, double>>{
           {"deepseek-v3.2", 671'877'929'216},
           {"deepseek-v4-flash", 284'332'230'231},
           {"deepseek-v4-pro", 1'572'997'179'491},
           {"kimi-k2.5", 1'026'408'209'408},
           {"kimi-linear-48b-a3b", 49'122'675'072},
           {"glm-5", 743'911'199'232},
           {"glm-5.2", 743'377'000'704},
           {"minimax-m2", 228'689'748'992},
           {"minimax-m3", 426'174'565'632},
           {"mimo-v2-flash", 308'778'768'832},
           {"qwen3-next-80b-a3b", 79'674'391'296},
           {"qwen3.5-27b", 26'895'998'464},
           {"qwen3.5-35b-a3b", 34'660'610'688},
           {"qwen3.5-122b-a10b", 122'111'526'912},
           {"qwen3.5-397b-a17b", 396'346'350'336},
           {"qwen3.6-27b", 26'895'998'464},
           {"qwen3.6-35b-a3b", 34'660'610'688},
           {"nemotron-h-56b", 56'324'350'464},
           {"nemotron-3-nano-30b-a3b", 31'577'937'344},
           {"nemotron-3-super-120b-a12b", 120'668'687'360},
           {"nemotron-3-ultra-550b-a55b", 549'308'968'960},
           {"granite-4.0-h-tiny", 6'939'037'248},
           {"granite-4.0-h-small", 32'207'337'984},
           {"gemma-3n-e4b", 6'835'235'568},
           {"gemma-4-e2b", 4'628'569'344},
           {"gemma-4-e4b", 7'463'013'376},
           {"gemma-4-26b-a4b", 25'233'141'760},
           {"gemma-4-31b", 30'697'345'280},
           {"ministral-3-8b", 8'489'553'920},
           {"mistral-small-3.1-24b", 23'572'403'200},
           {"mistral-small-4", 118'972'826'624},
           {"mistral-large-3", 673'421'089'792},
       }) {
    EXPECT_EQ(total_params(model_named(id).shape()), params) << id;
  }
}

}  // namespace
}  // namespace scaling
