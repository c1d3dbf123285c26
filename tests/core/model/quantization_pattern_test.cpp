#include "core/model/import/quantization_pattern.h"

#include <gtest/gtest.h>

#include <string>

namespace scaling {
namespace {

struct PatternCase {
  const char* pattern;
  const char* name;
  bool matches;
};

TEST(ModulePattern, NamesAndWildcardsMatchWholeParts) {
  for (const auto& [pattern, name, matches] : std::initializer_list<PatternCase>{
           {"lm_head", "language_model.lm_head", true},
           {"gate", "model.layers.3.mlp.gate_proj", false},
           {"model.layers.3.mlp.gate", "model.layers.3.mlp.gate_proj", false},
           {"model.layers.1", "model.layers.1.mlp.up_proj", true},
           {"model.layers.1", "model.layers.12.mlp.up_proj", false},
           {"model.layers.1.", "model.layers.1.mlp.up_proj", true},
           {"mlp.up_proj.weight", "model.layers.1.mlp.up_proj", true},
           {"attn", "model.layers.1.self_attn.o_proj", false},
           {"model.layers.1*", "model.layers.12.mlp.up_proj", true},
           {"model.layers.1.*", "model.layers.12.mlp.up_proj", false},
           {"model.layers.*.self_attn", "model.layers.7.self_attn.q_proj", true},
           {"*.attn.*", "layers.7.attn.wq_a", true},
           {"*.?_proj", "model.layers.7.mlp.up_proj", false},
           {"mtp.layers.0*", "model.layers.0.mlp.up_proj", false},
           {"layers.<0-2,15>.mlp", "model.layers.15.mlp.up_proj", true},
           {"layers.<0-2,15>.mlp", "model.layers.12.mlp.up_proj", false},
           {"layers.<0-2>*", "model.layers.12.mlp.up_proj", true},
       }) {
    EXPECT_EQ(ModulePattern::read(pattern).value().matches(name), matches) << pattern << " on " << name;
  }
}

// Each answer is that of Python's re.match.
TEST(ModulePattern, RegularExpressionsMatchFromTheStart) {
  for (const auto& [pattern, name, matches] : std::initializer_list<PatternCase>{
           {R"(re:.*mlp\.(gate|up|gate_up|down)_proj.*)", "model.layers.0.mlp.up_proj", true},
           {R"(re:.*mlp\.(gate|up|gate_up|down)_proj.*)", "model.layers.0.mlp.experts.0.up_proj", false},
           {"re:.*mlp.gate$", "model.layers.0.mlp.gate_proj", false},
           {"re:.*mlp.gate", "model.layers.0.mlp.gate_proj", true},
           {"re:mlp", "model.layers.0.mlp.gate_proj", false},
           {".*attn.*", "model.layers.0.self_attn.q_proj", true},
           {R"(^model\.layers\.\d+\.self_attn\.[qk]_proj$)", "model.layers.10.self_attn.k_proj", true},
           {R"(^model\.layers\.\d\.)", "model.layers.10.self_attn.k_proj", false},
           {R"(re:model\.layers\.([0-9]|[1-5][0-9])\.)", "model.layers.59.mlp", true},
           {R"(re:model\.layers\.([0-9]|[1-5][0-9])\.)", "model.layers.60.mlp", false},
           {R"(re:(?:language_model\.)?model\.[^.]+\.\w+?\.mlp)", "model.layers.60.mlp", true},
           {"re:.*shared_experts?[.]", "mlp.shared_expert.up_proj", true},
           {"re:lm_head|.*o_proj", "model.layers.0.self_attn.o_proj", true},
       }) {
    EXPECT_EQ(ModulePattern::read(pattern).value().matches(name), matches) << pattern << " on " << name;
  }
}

TEST(ModulePattern, OtherSyntaxIsNotGuessedAt) {
  for (const char* pattern :
       {"", "re:", "re:^(?!.*experts).*", "re:(a", "re:a)", "re:(ab)+", R"(re:\d{2})", R"(re:\bx)", "re:*a", "re:[a",
        "re:a\\", "layers.<1-", "layers.<a>", "layers.<99999999999>"}) {
    EXPECT_FALSE(ModulePattern::read(pattern)) << pattern;
  }
}

TEST(ModulePattern, ManyWildcardsNeedNoBacktracking) {
  std::string pattern = "re:";
  for (int i = 0; i < 500; ++i) pattern += ".*";
  EXPECT_FALSE(ModulePattern::read(pattern + "[b]").value().matches(std::string(100, 'a')));
}

}  // namespace
}  // namespace scaling
