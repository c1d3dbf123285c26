#include "core/model/model_json.h"

#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/model/model_catalog.h"
#include "core/model/stack_json.h"
#include "core/units/format.h"

namespace scaling {
namespace {

constexpr auto kQkNormNames = std::to_array<Named<QkNorm>>({
    {QkNorm::kNone, "none"},
    {QkNorm::kPerHead, "per_head"},
    {QkNorm::kAllHeads, "all_heads"},
});

constexpr auto kSmallFlags = std::to_array<std::pair<std::string_view, bool SmallParams::*>>({
    {"final_norm", &SmallParams::final_norm},
    {"norm_bias", &SmallParams::norm_bias},
    {"qkv_bias", &SmallParams::qkv_bias},
    {"out_bias", &SmallParams::out_bias},
    {"mlp_bias", &SmallParams::mlp_bias},
    {"router_bias", &SmallParams::router_bias},
    {"shared_expert_gate", &SmallParams::shared_expert_gate},
    {"attention_sinks", &SmallParams::attention_sinks},
});

double size_or(const JsonField& object, std::string_view key, double fallback, double least = 1) {
  const std::optional<JsonField> field = object.find(key);
  return field ? read_model_size(*field, least) : fallback;
}

void require_at_most(const JsonField& object, std::string_view key, double most, std::string_view of_what,
                     ErrorCode code = ErrorCode::kImpossible) {
  if (object.number_or(key, 0) <= most) return;
  object.at(key).refuse(concat({"This cannot be more than ", of_what, ", ", format_plain(most), "."}), code);
}

FlatExperts<double> read_experts(const JsonField& spec, const JsonField& model_spec) {
  spec.allow_only({"experts", "experts_per_token", "shared_experts", "shared_d_ff", "expert_d_ff", "dense_layers",
                   "interleaved", "latent"});
  FlatExperts<double> moe;
  moe.experts = read_model_size(spec.at("experts"));
  moe.experts_per_token = read_model_size(spec.at("experts_per_token"));
  const std::optional<JsonField> width = spec.find("expert_d_ff");
  moe.expert_d_ff = read_model_size(width ? *width : model_spec.at("d_ff"));
  const double shared = size_or(spec, "shared_experts", spec.has("shared_d_ff") ? 1 : 0, 0);
  moe.shared_d_ff = shared * size_or(spec, "shared_d_ff", moe.expert_d_ff);
  moe.dense_layers = size_or(spec, "dense_layers", 0, 0);
  moe.interleaved = spec.boolean_or("interleaved", false);
  moe.latent = size_or(spec, "latent", 0);
  require_at_most(spec, "experts_per_token", moe.experts, "the number of experts");
  require_at_most(spec, "dense_layers", model_spec.at("layers").number() - 1, "all the layers but one");
  return moe;
}

Latents<double> read_latent_attention(const JsonField& spec) {
  spec.allow_only({"q_lora_rank", "kv_lora_rank", "qk_nope_head_dim", "qk_rope_head_dim", "v_head_dim"});
  return {.q_lora_rank = size_or(spec, "q_lora_rank", 0, 0),
          .kv_lora_rank = read_model_size(spec.at("kv_lora_rank")),
          .qk_nope_head_dim = read_model_size(spec.at("qk_nope_head_dim")),
          .qk_rope_head_dim = read_model_size(spec.at("qk_rope_head_dim"), 0),
          .v_head_dim = read_model_size(spec.at("v_head_dim"))};
}

FlatWindow read_window(const JsonField& spec, double layers) {
  spec.allow_only({"tokens", "layers", "chunked"});
  require_at_most(spec, "layers", layers, "the model's layers");
  return {.tokens = read_model_size(spec.at("tokens")),
          .layers = size_or(spec, "layers", layers),
          .chunked = spec.boolean_or("chunked", false)};
}

SmallParams read_small_params(const JsonField& spec) {
  spec.allow_only({"norms_per_layer", "final_norm", "norm_bias", "qk_norm", "qkv_bias", "out_bias", "mlp_bias",
                   "router_bias", "shared_expert_gate", "attention_sinks", "learned_positions"});
  SmallParams small;
  small.norms_per_layer = static_cast<int>(size_or(spec, "norms_per_layer", 0, 0));
  small.learned_positions = size_or(spec, "learned_positions", 0, 0);
  for (const auto& [key, flag] : kSmallFlags) small.*flag = spec.boolean_or(key, false);
  const std::optional<QkNorm> found = find_named(kQkNormNames, spec.text_or("qk_norm", "none"));
  if (!found) spec.at("qk_norm").refuse("This must be none, per_head or all_heads.");
  small.qk_norm = *found;
  return small;
}

void read_heads(const JsonField& spec, FlatModel& model) {
  model.heads = read_model_size(spec.at("heads"));
  model.kv_heads = size_or(spec, "kv_heads", model.heads);
  model.head_dim = size_or(spec, "head_dim", model.d_model / model.heads);
  if (const std::optional<JsonField> mla = spec.find("mla")) {
    model.mla = read_latent_attention(*mla);
    model.kv_heads = 1;
    model.head_dim = model.mla->qk_nope_head_dim + model.mla->qk_rope_head_dim;
  }
  if (std::fmod(model.heads, model.kv_heads) != 0) {
    spec.at("kv_heads")
        .refuse(concat({"The KV heads must divide the ", format_plain(model.heads), " query heads."}),
                ErrorCode::kImpossible);
  }
  if (model.head_dim != std::floor(model.head_dim)) {
    spec.at("heads").refuse("The heads do not divide d_model, so head_dim must be given.", ErrorCode::kImpossible);
  }
}

FlatModel read_shape(const JsonField& spec) {
  FlatModel model;
  model.layers = read_model_size(spec.at("layers"));
  require_at_most(spec, "layers", limits::kModelLayers, "the limit on layers", ErrorCode::kLimit);
  model.d_model = read_model_size(spec.at("d_model"));
  model.vocab = read_model_size(spec.at("vocab"));
  read_heads(spec, model);
  if (const std::optional<JsonField> moe = spec.find("moe")) model.moe = read_experts(*moe, spec);
  model.d_ff = model.moe && model.moe->dense_layers == 0 ? size_or(spec, "d_ff", model.moe->expert_d_ff)
                                                         : read_model_size(spec.at("d_ff"));
  model.gated_mlp = spec.boolean_or("gated_mlp", true);
  model.tied_embeddings = spec.boolean_or("tied_embeddings", false);
  model.parallel_block = spec.boolean_or("parallel_block", false);
  if (const std::optional<JsonField> window = spec.find("sliding_window"))
    model.sliding_window = read_window(*window, model.layers);
  if (const std::optional<JsonField> small = spec.find("small_params")) model.small = read_small_params(*small);
  return model;
}

Json experts_json(const FlatExperts<double>& moe) {
  const bool as_wide_as_routed = std::fmod(moe.shared_d_ff, moe.expert_d_ff) == 0;
  Json json = Json::object({{"experts", moe.experts},
                            {"experts_per_token", moe.experts_per_token},
                            {"shared_experts", as_wide_as_routed ? moe.shared_d_ff / moe.expert_d_ff : 1},
                            {"expert_d_ff", moe.expert_d_ff},
                            {"dense_layers", moe.dense_layers}});
  if (!as_wide_as_routed) json["shared_d_ff"] = moe.shared_d_ff;
  if (moe.interleaved) json["interleaved"] = true;
  if (moe.latent > 0) json["latent"] = moe.latent;
  return json;
}

Json small_params_json(const SmallParams& small) {
  Json json = Json::object();
  if (small.norms_per_layer > 0) json["norms_per_layer"] = small.norms_per_layer;
  for (const auto& [key, flag] : kSmallFlags) {
    if (small.*flag) json[key] = true;
  }
  if (small.qk_norm != QkNorm::kNone) json["qk_norm"] = name_in(kQkNormNames, small.qk_norm);
  if (small.learned_positions > 0) json["learned_positions"] = small.learned_positions;
  return json;
}

}  // namespace

double read_model_size(const JsonField& field, double least) {
  const double size = field.number();
  if (size < least || size != std::floor(size)) {
    field.refuse(
        concat({"This must be a whole number, ", format_plain(least), " or more, but it is ", format_plain(size), "."}),
        ErrorCode::kImpossible);
  }
  if (size > limits::kModelSize) {
    field.refuse(concat({"This is past the limit on a model's sizes, ", format_plain(limits::kModelSize), "."}),
                 ErrorCode::kLimit);
  }
  return size;
}

NamedModel read_model(const JsonField& spec) {
  if (!spec.is_text()) {
    NamedModel model = read_model_object(spec);
    if (const std::optional<JsonField> stored = spec.find("quantization"))
      model.quantization = read_quantization(*stored);
    return model;
  }
  if (const NamedModel* model = find_model(spec.text())) return *model;
  spec.refuse(unknown_model_message(spec.text()), ErrorCode::kUnknownName);
}

NamedModel read_model_object(const JsonField& spec) {
  if (!spec.is_object()) spec.refuse("A model is a catalog id, such as llama-3-70b, or an object.");
  // From `params` on, these are what importModel adds. They are worked out again from the shape, and never read.
  spec.allow_only({"id",
                   "name",
                   "source",
                   "layers",
                   "d_model",
                   "d_ff",
                   "heads",
                   "kv_heads",
                   "head_dim",
                   "vocab",
                   "gated_mlp",
                   "tied_embeddings",
                   "parallel_block",
                   "moe",
                   "mla",
                   "sliding_window",
                   "small_params",
                   "stack",
                   "unread",
                   "unknown_family",
                   "quantization",
                   "params",
                   "weight_bytes",
                   "active_params",
                   "kv_bytes_per_token",
                   "growing_bytes_per_token",
                   "fixed_state_bytes",
                   "warnings",
                   "family",
                   "assumptions"});
  NamedModel model{.id = spec.text_or("id"),
                   .name = spec.text_or("name"),
                   .source = spec.text_or("source"),
                   .flat = read_shape(spec)};
  if (const std::optional<JsonField> stack = spec.find("stack")) model.stack = read_stack(*stack, model.flat);
  for (const JsonField& key : spec.items_of("unread")) model.unread.push_back(key.text());
  model.unknown_family = spec.boolean_or("unknown_family", false);
  return model;
}

Json to_json(const NamedModel& model) {
  const FlatModel& shape = model.flat;
  Json json = Json::object();
  if (!model.id.empty()) json["id"] = model.id;
  if (!model.name.empty()) json["name"] = model.name;
  if (!model.source.empty()) json["source"] = model.source;
  json["layers"] = shape.layers;
  json["d_model"] = shape.d_model;
  json["d_ff"] = shape.d_ff;
  json["heads"] = shape.heads;
  json["kv_heads"] = shape.mla ? Json() : Json(shape.kv_heads);
  json["head_dim"] = shape.mla ? Json() : Json(shape.head_dim);
  json["vocab"] = shape.vocab;
  json["gated_mlp"] = shape.gated_mlp;
  json["tied_embeddings"] = shape.tied_embeddings;
  if (shape.parallel_block) json["parallel_block"] = true;
  if (shape.moe) json["moe"] = experts_json(*shape.moe);
  if (const auto& mla = shape.mla) {
    json["mla"] = Json::object({{"q_lora_rank", mla->q_lora_rank > 0 ? Json(mla->q_lora_rank) : Json()},
                                {"kv_lora_rank", mla->kv_lora_rank},
                                {"qk_nope_head_dim", mla->qk_nope_head_dim},
                                {"qk_rope_head_dim", mla->qk_rope_head_dim},
                                {"v_head_dim", mla->v_head_dim}});
  }
  if (const auto& window = shape.sliding_window) {
    json["sliding_window"] = Json::object({{"tokens", window->tokens}, {"layers", window->layers}});
    if (window->chunked) json["sliding_window"]["chunked"] = true;
  }
  Json small = small_params_json(shape.small);
  if (!small.empty()) json["small_params"] = std::move(small);
  if (model.stack) json["stack"] = to_json(*model.stack);
  if (!model.quantization.empty()) json["quantization"] = to_json(model.quantization);
  if (!model.unread.empty()) json["unread"] = model.unread;
  if (model.unknown_family) json["unknown_family"] = true;
  return json;
}

}  // namespace scaling
