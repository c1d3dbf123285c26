#include "core/model/import/rule.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "core/base/json.h"
#include "core/model/import/config_families.json.h"
#include "core/model/import/config_reader.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

bool rule_holds(const std::string& rule) {
  ConfigReader config(JsonField::parse(R"({"model_type": "llama", "num_hidden_layers": 3, "n": 7, "none": null,
    "flags": [1, 0, 1], "letters": "LLG", "part": {"size": 2}, "word": "false"})"));
  return config.holds_in_every_layer(JsonField(Json(rule)));
}

TEST(ConfigRule, MeansWhatTheManualSays) {
  for (const char* rule : {
           "1 + 2 * 3 == n",
           "n - 2 - 1 == 4 && n / 2 == 3 && n % 4 == 3",
           "(absent | none | n) == 7",
           "(none + 1 ?? 5) == 5",
           "(none ? 1 : n >= 8 ? 2 : 3) == 3",
           "hidden_size == 4096 && $layers == 3 && part.size == 2",
           "flags[layer] == (layer + 1) % 2 && n[layer] == 7 && none[layer] == null",
           "(letters[layer] == 'G') == (layer == 2) && len(letters) == 3 && len(n) == null",
           "(layer in flags) == (layer < 2) && word in ['true', 'false']",
       }) {
    EXPECT_TRUE(rule_holds(rule)) << rule;
  }
  EXPECT_FALSE(rule_holds("flags[layer]"));
  EXPECT_FALSE(rule_holds("none || !n"));
}

TEST(ConfigRule, NamesTheKeyWhoseValueWillNotDo) {
  for (const auto& [rule, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"word", "word: This must be true or false"},
           {"word + 1", "word: This must be a number"},
           {"1 % flags[1]", "flags[1]: This must be a whole number, 1 or more"},
           {"layer in n", "n: This must be a list"},
           {"n +", "This rule cannot be read"},
       }) {
    EXPECT_THAT(refusal([&] { rule_holds(rule); }), ::testing::HasSubstr(cause));
  }
}

// Only an import that has the key would parse its check.
TEST(ConfigRule, EveryRuleAndCheckInTheDataCanBeRead) {
  std::vector<JsonField> entries = JsonField::parse(kConfigFamiliesJson).at("families").items();
  for (const JsonField& trait : config_rules().at("traits").members()) entries.push_back(trait);
  entries.push_back(config_rules().at("common"));
  entries.push_back(config_rules().at("unknown"));
  for (const JsonField& entry : entries) {
    entry.allow_only({"name", "types", "told_by", "like", "with", "defaults", "rules", "layer_types", "mlp_types",
                      "checks", "harmless", "harmless_when_off"});
    for (const char* section : {"rules", "checks"}) {
      if (!entry.has(section)) continue;
      for (const JsonField& rule : entry.at(section).members())
        EXPECT_EQ(refusal([&] { parse_rule(rule); }), "accepted");
    }
  }
}

}  // namespace
}  // namespace scaling
