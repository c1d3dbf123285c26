#include "core/model/import/config_layers.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/stack_fields.h"
#include "core/units/format.h"

namespace scaling {
namespace {

/// Fills each field of a part from the rule of its name.
struct RuledFields {
  ConfigReader* config;
  std::string prefix;

  void size(std::string_view key, double& value) const { value = config->required(concat({prefix, key})).size(); }
  void optional_size(std::string_view key, double& value) const {
    value = config->size_or(concat({prefix, key}), 0, 0);
  }
  void flag(std::string_view key, bool& value) const { value = config->flag(concat({prefix, key})); }
  template <class Part>
  void part(std::string_view key, std::optional<Part>& value) const {
    if (!config->flag(key)) return;
    const RuledFields inner{.config = config, .prefix = concat({key, "."})};
    list_fields(value.emplace(), inner);
  }
};

template <class Part>
Part ruled(ConfigReader& config, std::string_view prefix = "") {
  Part part;
  const RuledFields fields{.config = &config, .prefix = std::string(prefix)};
  list_fields(part, fields);
  return part;
}

/// Every field of a kind, by which two are compared.
struct FieldValues {
  std::vector<double> values;

  void size(std::string_view /*key*/, double value) { values.push_back(value); }
  void optional_size(std::string_view /*key*/, double value) { values.push_back(value); }
  void flag(std::string_view /*key*/, bool value) { values.push_back(value ? 1 : 0); }
  void part(std::string_view /*key*/, auto& value) {
    if (value) list_fields(*value, *this);
  }
};

template <class Stated>
std::vector<double> field_values(Stated stated) {
  FieldValues fields{.values = {static_cast<double>(stated.index())}};
  std::visit([&](auto& kind) { list_fields(kind, fields); }, stated);
  return std::move(fields.values);
}

/// Adds `kind` to `kinds` if it is new.
template <class Stated>
std::optional<std::uint8_t> place_among(std::vector<Stated>& kinds, const std::optional<Stated>& kind) {
  if (!kind) return std::nullopt;
  const auto place = std::ranges::find(kinds, field_values(*kind), field_values<Stated>) - kinds.begin();
  if (std::cmp_equal(place, kinds.size())) kinds.push_back(*kind);
  if (kinds.size() > kMostKinds) {
    refuse(ErrorCode::kLimit,
           concat({"This model is past the limit on kinds of mixer or MLP, ", format_plain(kMostKinds), "."}));
  }
  return static_cast<std::uint8_t>(place);
}

bool are_same_experts(const FlatExperts<double>& a, const FlatExperts<double>& b) {
  return a.experts == b.experts && a.experts_per_token == b.experts_per_token && a.expert_d_ff == b.expert_d_ff &&
         a.shared_d_ff == b.shared_d_ff && a.latent == b.latent;
}

class LayerReader {
 public:
  LayerReader(ConfigReader& config, FlatModel& flat) : config_(&config), flat_(&flat) {}

  StatedStack run() {
    StatedStack stack;
    const RuledFields whole{.config = config_};
    whole.part("layer_embeddings", stack.layer_embeddings);
    whole.part("streams", stack.streams);
    read_latents();
    for (std::size_t layer = 0; layer < static_cast<std::size_t>(flat_->layers); ++layer) {
      config_->go_to(layer);
      stack.mixer_pattern.push_back(place_among(stack.mixers, mixer()));
      stack.mlp_pattern.push_back(place_among(stack.mlps, mlp()));
    }
    config_->go_to(std::nullopt);
    // Where no layer has them, the model still states them.
    if (!has_heads_) attention();
    if (!has_d_ff_) flat_->d_ff = config_->size_or("d_ff", flat_->moe ? flat_->moe->expert_d_ff : 4 * flat_->d_model);
    return stack;
  }

 private:
  /// What the family's table makes of the file's word for this layer's block.
  std::string kind_of(std::string_view rule, std::string_view table) {
    const RuleValue word = config_->required(rule);
    const std::string text = word.value.is_text() ? word.value.text() : json_text(word.value.json());
    if (const std::optional<JsonField> kind = config_->family().find(table, text)) return kind->text();
    const std::string& type = config_->family().type();
    word.refuse(concat({in_quotes(text), " is a kind of layer that we cannot count",
                        type.empty() ? "" : " in " + in_quotes(type), "."}));
  }

  std::optional<StatedMixer> mixer() {
    const std::string kind = kind_of("layer_type", "layer_types");
    if (kind == "attention") return attention();
    if (kind == "compressed_attention") return ruled<CompressedAttention<double>>(*config_);
    if (kind == "linear_attention") return ruled<LinearAttention<double>>(*config_, "linear_attention.");
    if (kind == "mamba2") return ruled<Mamba2<double>>(*config_, "mamba2.");
    return std::nullopt;
  }

  std::optional<StatedMlp> mlp() {
    const std::string kind = kind_of("mlp_type", "mlp_types");
    if (kind == "dense") return dense_mlp();
    if (kind == "experts") return experts();
    return std::nullopt;
  }

  void read_latents() {
    if (config_->rule("kv_lora_rank").is_null()) return;
    const double nope = config_->required("qk_nope_head_dim").size();
    flat_->mla = {.q_lora_rank = config_->size_or("q_lora_rank", 0, 0),
                  .kv_lora_rank = config_->required("kv_lora_rank").size(),
                  .qk_nope_head_dim = nope,
                  .qk_rope_head_dim = config_->required("qk_rope_head_dim").size(0),
                  .v_head_dim = config_->size_or("v_head_dim", nope)};
  }

  void complete_heads(StatedAttention& kind) {
    kind.heads = config_->required("heads").size();
    if (flat_->mla) {
      kind.kv_heads = 1;
      kind.head_dim = flat_->mla->qk_nope_head_dim + flat_->mla->qk_rope_head_dim;
      kind.v_head_dim = 0;
      return;
    }
    kind.kv_heads = config_->size_or("kv_heads", kind.heads);
    kind.head_dim = config_->size_or("head_dim", std::floor(flat_->d_model / kind.heads));
    if (kind.v_head_dim == kind.head_dim) kind.v_head_dim = 0;
    if (std::fmod(kind.heads, kind.kv_heads) != 0) {
      config_->rule("kv_heads")
          .refuse(concat({"The ", format_plain(kind.kv_heads), " KV heads do not divide the ", format_plain(kind.heads),
                          " query heads."}),
                  ErrorCode::kImpossible);
    }
    if (kind.head_dim < 1) {
      config_->rule("heads").refuse("There are more heads than the hidden size.", ErrorCode::kImpossible);
    }
  }

  /// The first such layer gives the flat model its sizes. The others state only those that differ.
  StatedAttention attention() {
    auto kind = ruled<StatedAttention>(*config_);
    complete_heads(kind);
    if (!std::exchange(has_heads_, true)) {
      flat_->heads = kind.heads;
      flat_->kv_heads = kind.kv_heads;
      flat_->head_dim = kind.head_dim;
    }
    if (kind.heads == flat_->heads) kind.heads = 0;
    if (kind.kv_heads == flat_->kv_heads) kind.kv_heads = 0;
    if (kind.head_dim == flat_->head_dim) kind.head_dim = 0;
    kind.chunked = kind.chunked && kind.window_tokens > 0;
    return kind;
  }

  StatedDenseMlp dense_mlp() {
    const double d_ff = config_->size_or("d_ff", 4 * flat_->d_model);
    if (!std::exchange(has_d_ff_, true)) flat_->d_ff = d_ff;
    return {.d_ff = d_ff == flat_->d_ff ? 0 : d_ff};
  }

  StatedExperts experts() {
    FlatExperts<double> moe{.experts = config_->required("experts").size()};
    const RuleValue used = config_->required("experts_per_token");
    moe.experts_per_token = used.size();
    if (moe.experts_per_token > moe.experts) {
      used.refuse(concat({"A token cannot use more than all ", format_plain(moe.experts), " experts."}),
                  ErrorCode::kImpossible);
    }
    moe.expert_d_ff = config_->size_or("expert_d_ff", config_->size_or("d_ff", 4 * flat_->d_model));
    moe.shared_d_ff = config_->size_or("shared_d_ff", config_->size_or("shared_experts", 0, 0) * moe.expert_d_ff, 0);
    moe.latent = config_->size_or("expert_latent", 0, 0);
    if (flat_->moe && !are_same_experts(*flat_->moe, moe)) {
      refuse(ErrorCode::kFormat, "This model's experts differ from layer to layer. It cannot be imported.");
    }
    flat_->moe = moe;
    return {};
  }

  ConfigReader* config_;
  FlatModel* flat_;
  bool has_heads_ = false;
  bool has_d_ff_ = false;
};

/// Moves the mixers into the flat model if they are its own attention, with one kind of window at most.
void flatten_mixers(StatedStack& stack, FlatModel& flat) {
  std::optional<FlatWindow> window;
  for (std::uint8_t place = 0; std::cmp_less(place, stack.mixers.size()); ++place) {
    const auto* kind = std::get_if<StatedAttention>(&stack.mixers[place]);
    if (kind == nullptr) return;
    const StatedMixer plain = StatedAttention{.window_tokens = kind->window_tokens, .chunked = kind->chunked};
    if (field_values(plain) != field_values(stack.mixers[place]) || (window && kind->window_tokens > 0)) return;
    if (kind->window_tokens == 0) continue;
    const auto layers = static_cast<double>(std::ranges::count(stack.mixer_pattern, std::optional(place)));
    window = FlatWindow{.tokens = kind->window_tokens, .layers = layers, .chunked = kind->chunked};
  }
  flat.sliding_window = window;
  stack.mixers.clear();
  stack.mixer_pattern.clear();
}

/// The same for the MLPs. Beside stated mixers, it matters just where the dense ones stand.
void flatten_mlps(StatedStack& stack, FlatModel& flat) {
  if (stack.mlps.size() > (flat.moe ? 2 : 1)) return;
  if (flat.moe) {
    const auto has_experts = [&](std::optional<std::uint8_t> place) {
      return std::holds_alternative<StatedExperts>(stack.mlps[place.value_or(0)]);
    };
    const bool interleaved = !std::ranges::is_sorted(stack.mlp_pattern, {}, has_experts);
    if (interleaved && !stack.mixers.empty()) return;
    flat.moe->interleaved = interleaved;
    flat.moe->dense_layers = flat.layers - static_cast<double>(std::ranges::count_if(stack.mlp_pattern, has_experts));
  }
  stack.mlps.clear();
  stack.mlp_pattern.clear();
}

bool is_in_every_layer(const KindPattern& pattern) {
  return std::ranges::all_of(pattern, [](std::optional<std::uint8_t> place) { return place.has_value(); });
}

}  // namespace

std::optional<StatedStack> read_config_layers(ConfigReader& config, FlatModel& flat) {
  StatedStack stack = LayerReader(config, flat).run();
  if (is_in_every_layer(stack.mixer_pattern)) flatten_mixers(stack, flat);
  if (is_in_every_layer(stack.mlp_pattern)) flatten_mlps(stack, flat);
  stack.mixer_pattern = shortest_repeat(stack.mixer_pattern);
  stack.mlp_pattern = shortest_repeat(stack.mlp_pattern);
  if (stack.mixer_pattern.empty() && stack.mlp_pattern.empty() && !stack.layer_embeddings && !stack.streams) {
    return std::nullopt;
  }
  return stack;
}

}  // namespace scaling
