#include "core/passage/reader_model.h"

#include <algorithm>
#include <initializer_list>

#include "core/base/first_use.h"
#include "core/base/text.h"
#include "core/cost/transformer.h"

namespace scaling {
namespace {

void require_of(const ReaderModel& model, bool holds, std::string_view but) {
  require(holds, concat({model.name, " ", but}));
}

/// Refuses a size that only some of the model's layers have.
void require_even_stack(const ReaderModel& model, std::string_view name) {
  const StatedStack& stack = model.stack;
  const auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
  };
  const auto has_gap = [](const KindPattern& pattern) {
    return std::ranges::count(pattern, std::optional<std::uint8_t>()) > 0;
  };
  require_of(model,
             !is_among({"N", "K", "H", "cache_layers", "kv_bytes_per_token", "has_window", "has_latents"}) ||
                 stack.mixers.empty(),
             "has layers that do not attend as the book's do, and this is about attention.");
  require_of(model, !is_among({"L", "F", "expert_F"}) || !(has_gap(stack.mixer_pattern) || has_gap(stack.mlp_pattern)),
             "has layers of one block, and this is about layers with both attention and an MLP.");
  const auto has_own_width = [](const StatedMlp& kind) {
    return std::holds_alternative<StatedDenseMlp>(kind) && std::get<StatedDenseMlp>(kind).d_ff > 0;
  };
  require_of(model, name != "F" || std::ranges::none_of(stack.mlps, has_own_width), "has MLPs of several widths.");
  require_of(model, name != "expert_F" || !model.flat.moe || model.flat.moe->latent == 0,
             "has experts that work on a vector shorter than D.");
}

std::optional<Value> size_of_any(const ReaderModel& model, std::string_view name) {
  const FlatModel& flat = model.flat;
  if (name == "name") return model.name;
  if (name == "L") return Term(flat.layers);
  if (name == "D") return Term(flat.d_model);
  if (name == "N") return Term(flat.heads);
  if (name == "V") return Term(flat.vocab);
  if (name == "total_params") return Term(model.params);
  if (name == "active_params") return Term(model.active_params);
  if (name == "is_gated") return flat.gated_mlp;
  if (name == "is_tied") return flat.tied_embeddings;
  if (name == "has_experts") return flat.moe.has_value();
  if (name == "has_latents") return flat.mla.has_value();
  if (name == "has_window") return flat.sliding_window.has_value();
  return std::nullopt;
}

Value size_of(const ReaderModel& model, std::string_view name) {
  require_even_stack(model, name);
  if (const std::optional<Value> size = size_of_any(model, name)) return *size;
  const FlatModel& flat = model.flat;
  if (name == "F" || name == "params") {
    require_of(model, !flat.moe, "is a mixture of experts, and this is about a dense model.");
    return Term(name == "F" ? flat.d_ff : model.params);
  }
  if (name == "E" || name == "k" || name == "expert_F") {
    if (!flat.moe) refuse(ErrorCode::kImpossible, concat({model.name, " has no experts."}));
    return Term(name == "E" ? flat.moe->experts : name == "k" ? flat.moe->experts_per_token : flat.moe->expert_d_ff);
  }
  if (name == "K" || name == "H") {
    require_of(model, !flat.mla, "has latent attention, and this is about heads of keys and values.");
    return Term(name == "K" ? flat.kv_heads : flat.head_dim);
  }
  if (name == "cache_layers" || name == "kv_bytes_per_token") {
    require_of(model, !flat.sliding_window, "has layers that keep only recent tokens, and this is about a full cache.");
    return name == "cache_layers" ? Term(flat.layers) : Term(model.kv_bytes_per_token, kBytes);
  }
  refuse(ErrorCode::kUnknownName, concat({"A model has no size ", in_quotes(name), "."}));
}

}  // namespace

ReaderModel reader_model(const NamedModel& model) {
  // The tutor has the counts for Term already, and need not carry them for double too.
  const BasicModel<Term> shape = with_symbols(model.shape());
  return {.name = model.name.empty() ? "Your model" : model.name,
          .flat = model.flat,
          .stack = model.stack.value_or(StatedStack{}),
          .params = total_params(shape).value,
          .active_params = active_params(shape).value,
          .kv_bytes_per_token = kv_bytes_per_token(shape, Dtype::kBf16).value};
}

Value ValueTraits<ReaderModel>::member(const ReaderModel& model, std::string_view name) {
  return on_first_use<SetupPart>([&] { return size_of(model, name); });
}

}  // namespace scaling
