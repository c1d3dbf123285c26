#include "core/model/import/config_import.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/model/import/config_family.h"
#include "core/model/import/quantization_import.h"
#include "core/units/format.h"

namespace scaling {
namespace {

bool is_multiple(double number, double of) { return std::fmod(number, of) == 0; }

bool lists(std::span<const JsonField> indices, double layer) {
  return std::ranges::any_of(indices, [&](const JsonField& index) { return index.number() == layer; });
}

class Importer {
 public:
  explicit Importer(const JsonField& file) : file_(file), config_(file), guessing_(config_.family().empty()) {}

  ImportedModel run() && {
    guess(concat({config_.type().empty() ? "This file names no model_type"
                                         : in_quotes(config_.type()) + " is not a family that we know",
                  ", so it is read as a decoder like Llama: attention and one MLP in each layer, two norms, and only "
                  "the biases that the file states."}));
    read_stack();
    read_attention();
    read_mlp();
    read_experts();
    read_window();
    read_small_params();
    note_defaults();
    note_omissions();
    return {.model = {.name = name(), .source = "An imported config.json", .flat = model_},
            .family = config_.family(),
            .assumptions = std::move(assumptions_)};
  }

 private:
  double size_or(std::string_view field, double fallback, double least = 1) {
    const std::optional<JsonField> value = config_.find(field);
    return value ? read_model_size(*value, least) : fallback;
  }

  bool flag(std::string_view field) {
    const std::optional<JsonField> value = config_.find(field);
    return value && value->boolean();
  }

  std::optional<std::vector<JsonField>> list(std::string_view field) {
    const std::optional<JsonField> value = config_.find(field);
    return value ? std::optional(value->items()) : std::nullopt;
  }

  /// What a known family settles is an assumption for an unknown one.
  void guess(std::string_view sentence) {
    if (guessing_) assumptions_.emplace_back(sentence);
  }

  void guess_unless(std::string_view field, std::string_view sentence) {
    if (guessing_ && !config_.find(field)) guess(sentence);
  }

  void read_stack() {
    const auto essential = [&](std::string_view field) {
      return config_.nested() ? config_.at(field) : config_.stated(field);
    };
    const JsonField layers = essential("layers");
    model_.layers = read_model_size(layers);
    if (model_.layers > limits::kModelLayers) {
      layers.refuse(concat({"This is past the limit on layers, ", format_plain(limits::kModelLayers), "."}),
                    ErrorCode::kLimit);
    }
    model_.d_model = read_model_size(essential("d_model"));
    model_.vocab = read_model_size(config_.at("vocab"));
    model_.parallel_block = flag("parallel_block");
    model_.tied_embeddings = flag("tied_embeddings") || (guessing_ && !config_.find("tied_embeddings"));
    guess_unless("tied_embeddings", "The embeddings are taken as tied, which is the library's default.");
  }

  void read_attention() {
    model_.heads = read_model_size(config_.at("heads"));
    if (const std::optional<JsonField> rank = config_.find("kv_lora_rank")) {
      model_.mla = {.q_lora_rank = size_or("q_lora_rank", 0, 0),
                    .kv_lora_rank = read_model_size(*rank),
                    .qk_nope_head_dim = read_model_size(config_.at("qk_nope_head_dim")),
                    .qk_rope_head_dim = read_model_size(config_.at("qk_rope_head_dim"), 0)};
      model_.mla->v_head_dim = size_or("v_head_dim", model_.mla->qk_nope_head_dim);
      model_.head_dim = model_.mla->qk_nope_head_dim + model_.mla->qk_rope_head_dim;
      guess_unless("v_head_dim", "A value is taken to be as long as qk_nope_head_dim.");
      return;
    }
    model_.kv_heads = size_or("kv_heads", model_.heads);
    model_.head_dim = size_or("head_dim", std::floor(model_.d_model / model_.heads));
    if (!is_multiple(model_.heads, model_.kv_heads)) {
      const JsonField kv_heads = config_.at("kv_heads");
      refuse_field(ErrorCode::kImpossible, kv_heads.key(),
                   concat({kv_heads.key(), ": The ", format_plain(model_.kv_heads), " KV heads do not divide the ",
                           format_plain(model_.heads), " query heads."}));
    }
    if (model_.head_dim < 1) {
      config_.at("heads").refuse("There are more heads than the hidden size.", ErrorCode::kImpossible);
    }
    guess_unless("kv_heads", "There are taken to be as many KV heads as query heads.");
    guess_unless("head_dim", concat({"A head's size is taken as the hidden size over the heads, ",
                                     format_plain(model_.head_dim), "."}));
  }

  void read_mlp() {
    model_.d_ff = size_or("d_ff", 4 * model_.d_model);
    model_.gated_mlp = flag("gated_mlp");
    guess_unless("d_ff", "The MLP is taken as four times as wide as the hidden size.");
    const std::optional<JsonField> activation = config_.find("activation");
    if (activation && activation->is_text()) {
      const std::string name = lower_case(activation->text());
      model_.gated_mlp = name.contains("silu") || name.contains("swi") || name.contains("glu") || name == "gegelu";
    } else {
      model_.gated_mlp = model_.gated_mlp && (!guessing_ || config_.find("d_ff"));
    }
    guess(model_.gated_mlp ? "The MLP is taken as gated, with three matrices."
                           : "The MLP is taken as ungated, with two matrices.");
  }

  std::vector<bool> expert_layers() {
    const std::optional<std::vector<JsonField>> listed = list("expert_layer_list");
    const std::optional<std::vector<JsonField>> excluded = list("dense_layer_list");
    const double leading = size_or("leading_dense_layers", 0, 0);
    const double step = size_or("expert_layer_step", 1);
    const double multiple = size_or("expert_layer_multiple", 1);
    std::vector<bool> has_experts;
    for (int layer = 0; layer < model_.layers; ++layer) {
      const bool by_rule = layer >= leading && is_multiple(layer + 1, step) && is_multiple(layer, multiple) &&
                           (!excluded || !lists(*excluded, layer));
      has_experts.push_back(listed ? lists(*listed, layer) : by_rule);
    }
    return has_experts;
  }

  void read_experts() {
    FlatExperts<double> moe{.experts = size_or("experts", 0, 0)};
    if (moe.experts <= (guessing_ ? 1 : 0)) return;
    const std::vector<bool> has_experts = expert_layers();
    moe.dense_layers = static_cast<double>(std::ranges::count(has_experts, false));
    if (moe.dense_layers == model_.layers) return;
    moe.interleaved = !std::is_sorted(has_experts.begin(), has_experts.end());

    const JsonField used = config_.at("experts_per_token");
    moe.experts_per_token = read_model_size(used);
    if (moe.experts_per_token > moe.experts) {
      refuse_field(ErrorCode::kImpossible, used.key(),
                   concat({used.key(), ": A token cannot use more than all ", format_plain(moe.experts), " experts."}));
    }
    moe.expert_d_ff = size_or("expert_d_ff", model_.d_ff);
    moe.shared_d_ff = size_or("shared_d_ff", size_or("shared_experts", 0, 0) * moe.expert_d_ff, 0);
    model_.moe = moe;
    guess_unless("expert_d_ff", "Each expert is taken to be as wide as the MLP.");
    guess(concat({format_plain(model_.layers - moe.dense_layers), " layers are taken to have experts, with ",
                  moe.shared_d_ff > 0 ? "a shared expert." : "no shared expert."}));
  }

  /// How many layers `is_windowed` picks from a list that has an entry for each.
  double count_layers(const JsonField& list, bool (*is_windowed)(const JsonField&)) const {
    const auto layers = static_cast<std::size_t>(model_.layers);
    const std::vector<JsonField> entries = list.items();
    if (entries.size() < layers) {
      list.refuse(concat({"This must have an entry for each of the ", format_plain(model_.layers), " layers."}));
    }
    return static_cast<double>(std::ranges::count_if(std::span(entries).first(layers), is_windowed));
  }

  double windowed_layers() {
    if (const std::optional<JsonField> types = config_.find("layer_types")) {
      return count_layers(*types, [](const JsonField& type) {
        return type.text().contains("sliding") || type.text().contains("chunked") || type.text().contains("local");
      });
    }
    if (const std::optional<JsonField> flags = config_.find("window_flags"); flags && !flags->items().empty()) {
      return count_layers(*flags, [](const JsonField& entry) { return entry.number() != 0; });
    }
    const double step = size_or("full_attention_step", 0);
    const double end = min(size_or("end_of_windowed_layers", model_.layers, 0), model_.layers);
    const double first = min(size_or("first_windowed_layer", 0, 0), end);
    guess("Every layer is taken to use the sliding window.");
    return end - first - (step > 0 ? std::floor(end / step) - std::floor(first / step) : 0);
  }

  void read_window() {
    const double tokens = size_or("window", 0, 0);
    const double layers = tokens > 0 ? windowed_layers() : 0;
    if (layers > 0) model_.sliding_window = {.tokens = tokens, .layers = layers, .chunked = flag("chunked")};
  }

  void read_small_params() {
    model_.small = {.norms_per_layer = static_cast<int>(size_or("norms_per_layer", 0)),
                    .final_norm = true,
                    .norm_bias = flag("norm_bias"),
                    .qkv_bias = flag("qkv_bias"),
                    .out_bias = flag("out_bias"),
                    .mlp_bias = flag("mlp_bias"),
                    .router_bias = flag("router_bias"),
                    .shared_expert_gate = flag("shared_expert_gate"),
                    .attention_sinks = flag("attention_sinks"),
                    .learned_positions = size_or("learned_positions", 0)};
    if (flag("qk_norm_per_head")) model_.small.qk_norm = QkNorm::kPerHead;
    if (flag("qk_norm_all_heads")) model_.small.qk_norm = QkNorm::kAllHeads;
  }

  void note_defaults() {
    for (const JsonField& fallback : config_.defaults_used()) {
      assumptions_.push_back(concat({"The file has no ", fallback.key(), ", so ", config_.family(), "'s default, ",
                                     json_text(fallback.json()), ", is used."}));
    }
  }

  void note_omissions() {
    if (config_.nested() || file_.has("vision_config") || file_.has("audio_config")) {
      assumptions_.emplace_back("Only the text model is counted, not any image or audio encoder.");
    }
    if (size_or("prediction_layers", 0, 0) > 0) {
      assumptions_.emplace_back("The multi-token-prediction layers are not counted.");
    }
    for (const JsonField& architecture : file_.items_of("architectures")) {
      const std::string& name = architecture.text();
      if (config_.nested() || name.contains("LM") || name.contains("Generation")) continue;
      assumptions_.push_back(concat({in_quotes(name), " is counted as a language model, with an output embedding."}));
      break;
    }
  }

  [[nodiscard]] std::string name() const {
    const std::optional<JsonField> path = file_.find("_name_or_path");
    // A local path names nothing that a reader knows, and should not travel in a shared link.
    if (path && path->is_text() && std::ranges::count(path->text(), '/') == 1 && is_letter(path->text().front()) &&
        !path->text().ends_with('/') && path->text().size() <= kLongestName) {
      return path->text();
    }
    if (!guessing_) return config_.family();
    return config_.type().empty() || config_.type().size() > kLongestName ? "Imported model" : config_.type();
  }

  static constexpr std::size_t kLongestName = 100;

  const JsonField& file_;
  FamilyConfig config_;
  bool guessing_;
  FlatModel model_;
  std::vector<std::string> assumptions_;
};

}  // namespace

ImportedModel import_config(std::string_view text) {
  const JsonField file = JsonField::parse(text);
  const bool is_our_own = file.has("layers") && file.has("d_model") && file.has("vocab");
  if (is_our_own) return {.model = read_model(file)};
  ImportedModel imported = Importer(file).run();
  // Whatever is returned must be a valid `model`, even where a derived size has passed a limit.
  read_model(to_json(imported.model));
  add_quantization(file, imported);
  return imported;
}

}  // namespace scaling
