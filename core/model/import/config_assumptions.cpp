#include "core/model/import/config_assumptions.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/units/format.h"

namespace scaling {
namespace {

using Sentences = std::vector<std::string>;

double layers_with_experts(const Model& model) {
  double count = 0;
  for (std::size_t index = 0; index < static_cast<std::size_t>(model.layers); ++index) {
    const std::optional<std::uint8_t> mlp = model.layer(index).mlp;
    if (mlp && std::holds_alternative<ExpertMlp<double>>(model.mlps[*mlp])) ++count;
  }
  return count;
}

/// What a known family settles is an assumption for an unknown one.
Sentences guesses(ConfigReader& config, const NamedModel& named) {
  const FlatModel& model = named.flat;
  const std::string& type = config.family().type();
  Sentences sentences{
      concat({type.empty() ? "This file names no model_type" : in_quotes(type) + " is not a family that we know",
              ", so it is read as a decoder like Llama: attention and one MLP in each layer, two norms, "
              "and only the biases that the file states."})};
  const auto unless = [&](std::string_view rule, std::string_view sentence) {
    if (config.rule(rule).is_null()) sentences.emplace_back(sentence);
  };
  unless("tied_embeddings", "The embeddings are taken as not tied, which is the library's default.");
  if (model.mla) {
    unless("v_head_dim", "A value is taken to be as long as qk_nope_head_dim.");
  } else {
    unless("kv_heads", "There are taken to be as many KV heads as query heads.");
    unless("head_dim",
           concat({"A head's size is taken as the hidden size over the heads, ", format_plain(model.head_dim), "."}));
  }
  if (!model.moe || model.moe->dense_layers > 0)
    unless("d_ff", "The MLP is taken as four times as wide as the hidden size.");
  sentences.emplace_back(model.gated_mlp ? "The MLP is taken as gated, with three matrices."
                                         : "The MLP is taken as ungated, with two matrices.");
  if (model.moe) {
    unless("expert_d_ff", "Each expert is taken to be as wide as the MLP.");
    sentences.push_back(
        concat({format_plain(layers_with_experts(named.shape())), " layers are taken to have experts, with ",
                model.moe->shared_d_ff > 0 ? "a shared expert." : "no shared expert."}));
  }
  if (model.sliding_window && model.sliding_window->layers == model.layers) {
    sentences.emplace_back("Every layer is taken to use the sliding window.");
  }
  return sentences;
}

void add_defaults(const ConfigReader& config, Sentences& sentences) {
  for (const JsonField& fallback : config.defaults_used()) {
    sentences.push_back(concat({"The file has no ", fallback.key(), ", so ", config.family().name(), "'s default, ",
                                json_text(fallback.json()), ", is used."}));
  }
}

void add_disagreements(const ConfigKeys& keys, Sentences& sentences) {
  for (const JsonField& name : config_rules().at("passed_down").items()) {
    const std::optional<JsonField> outer = keys.file().find(name.text());
    const std::optional<JsonField> inner = keys.section().find(name.text());
    if (!outer || !inner || outer->json() == inner->json()) continue;
    sentences.push_back(concat({"The file gives ", name.text(), " two values, and ",
                                json_text(keys.find(name.text()).value_or(*inner).json()), " is used."}));
  }
}

void add_omissions(ConfigReader& config, Sentences& sentences) {
  const JsonField& file = config.keys().file();
  const bool nested = config.keys().nested();
  const auto in_file = [&](const JsonField& key) { return file.has(key.text()); };
  if (nested || std::ranges::any_of(config_rules().at("encoders").items(), in_file)) {
    sentences.emplace_back("Only the text model is counted, not any image or audio encoder.");
  }
  if (config.size_or("prediction_layers", 0, 0) > 0) {
    sentences.emplace_back("The multi-token-prediction layers are not counted.");
  }
  for (const JsonField& architecture : file.items_of("architectures")) {
    const std::string& name = architecture.text();
    if (nested || name.contains("LM") || name.contains("Generation")) continue;
    sentences.push_back(concat({in_quotes(name), " is counted as a language model, with an output embedding."}));
    break;
  }
}

}  // namespace

std::vector<std::string> config_assumptions(ConfigReader& config, const NamedModel& model) {
  Sentences sentences = config.guessing() ? guesses(config, model) : Sentences{};
  add_defaults(config, sentences);
  add_disagreements(config.keys(), sentences);
  add_omissions(config, sentences);
  return sentences;
}

}  // namespace scaling
