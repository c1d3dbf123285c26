// A calculator's messages name its boxes as the reader sees them.
#include "core/calculator/box_labels.h"

#include <regex>
#include <set>

#include "core/model/model_catalog.h"
#include "core/search/training/plan.h"
#include "tests/core/calculator/calculated.h"

namespace scaling {
namespace {

TEST(BoxLabels, ReplaceNamesButNotPlainWordsOrQuotations) {
  calculator::BoxLabels labels;
  labels.add("tp", "Tensor parallel");
  labels.add("seq_len", "Sequence");
  labels.add("chips", "Chips");
  EXPECT_EQ(labels.worded("chips must be up to tp × 8 chips, and “seq_len” is not seq_len."),
            "“Chips” must be up to “Tensor parallel” × 8 chips, and “seq_len” is not “Sequence”.");
}

TEST(BoxLabels, AreInACalculatorsFault) {
  EXPECT_EQ(Calculated("training", {{"batch_tokens", 100}}).faults(),
            "batch_tokens: A batch holds at least one sequence, and “Sequence, tokens” is 4,096.");
}

TEST(BoxLabels, AreNotInThePlannersOwn) {
  try {
    complete_job({.model = model_named("llama-3-8b").shape(),
                  .chip = chip_named("h100-sxm", Edition::kMaker),
                  .chips = 8,
                  .batch_tokens = 100,
                  .seq_len = 4096});
    FAIL();
  } catch (const InputError& error) {
    EXPECT_THAT(error.message, testing::HasSubstr("seq_len is 4,096"));
  }
}

TEST(BoxLabels, LeaveTheKeysOfAConfig) {
  EXPECT_THAT(Calculated("transformer", {{"config", R"({"model_type": "llama", "num_hidden_layers": -1})"}}).faults(),
              testing::HasSubstr("_"));
}

struct SweptForm {
  std::string_view kind;
  calculator::Inputs inputs = {};
};

std::vector<SweptForm> swept_forms() {
  const calculator::Inputs job = {{"model", "llama-3.2-1b"}, {"chips", "6"}, {"batch_tokens", "8192"}};
  const calculator::Inputs experts = {{"experts", "4"}, {"experts_per_token", "2"}};
  const calculator::Inputs served = {{"model", "llama-3.2-1b"}, {"chips", "2"}};
  return {{"roofline"},
          {"roofline", {{"chip", "v100"}}},
          {"sharding"},
          {"sharding", {{"chip", "h100-sxm"}}},
          {"sharding", {{"chip", "l4"}, {"nvlink_bandwidth", "1e11"}}},
          {"collective"},
          {"collective", {{"chip", "h100-sxm"}}},
          {"transformer"},
          {"transformer", {{"model", "deepseek-v3"}}},
          {"training", job},
          {"training", with(job, {{"splits", "even"}, {"pipeline_interleave", "2"}, {"pp", "1"}})},
          {"training", with(with(job, experts), {{"chip", "h100-sxm"}, {"ep", "2"}, {"dp", "2"}})},
          {"pipeline"},
          {"pipeline", with(experts, {{"chip", "tpu-v5e"}, {"schedule", "interleaved"}})},
          {"pipeline", {{"times", "own"}}},
          {"serving", served},
          {"serving", with(with(served, experts), {{"chip", "h100-sxm"}})},
          {"hardware"}};
}

std::vector<std::string> trying_texts(const calculator::DeclaredField& field) {
  if (field.kind == calculator::FieldKind::kNumber) return {"0", "7", "5000"};
  std::vector<std::string> ids;
  if (field.name == "model") return ids;
  for (const calculator::Option& option : field.options) ids.push_back(option.id);
  return ids;
}

/// Everything that can say why there is no answer.
std::vector<std::string> messages_of(const Calculated& shown) {
  std::vector<std::string> messages = {shown.summary()};
  for (const calculator::FormFault& fault : shown.form().faults) messages.push_back(fault.error.message);
  for (const calculator::Section& section : shown.report().sections) messages.push_back(section.heading.caption);
  return messages;
}

TEST(BoxLabels, NoMessageOfAnyCalculatorHasAnInputsName) {
  const std::regex name(R"([a-z0-9]_[a-z]|\b[dtpce]p\b|\b2d\b|^[a-z]+:)");
  std::set<std::string> messages;
  std::size_t faults = 0;
  for (const auto& [kind, inputs] : swept_forms()) {
    for (const calculator::DeclaredField& field : Calculated(kind, inputs).fields()) {
      for (const std::string& text : trying_texts(field)) {
        const Calculated shown(kind, with(inputs, {{field.name, text}}));
        faults += shown.form().faults.size();
        for (std::string& message : messages_of(shown)) messages.insert(std::move(message));
      }
    }
  }
  EXPECT_GT(faults, 300U);
  for (const std::string& message : messages) EXPECT_FALSE(std::regex_search(message, name)) << message;
}

}  // namespace
}  // namespace scaling
