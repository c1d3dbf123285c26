#include "core/calculator/shape_editor.h"

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/calculator/layer_words.h"
#include "core/model/stack_fields.h"

namespace scaling::calculator {
namespace {

constexpr Range kSize{.most = limits::kModelSize};
constexpr Range kSizeOrNone{.least = 0, .most = limits::kModelSize};

/// Reads edits into a shape, and remembers whether there were any.
class ShapeEditor {
 public:
  explicit ShapeEditor(Form& form) : form_(&form) {}

  void size(std::string_view name, std::string_view label, double& value, const Range& range = kSize,
            std::string_view help = {}) {
    const double typed = form_->number({name, label, help, true}, range, value);
    if (typed != value) last_edited_ = name;
    value = typed;
  }

  void flag(std::string_view name, std::string_view label, bool& value) {
    const bool typed = form_->yes_or_no({name, label, "", true}, value);
    if (typed != value) last_edited_ = name;
    value = typed;
  }

  void experts(FlatModel& shape, bool counts_dense_layers) {
    form_->allow({"experts_per_token", "expert_d_ff", "shared_d_ff", "dense_layers"});
    FlatExperts<double> moe = shape.moe.value_or(FlatExperts<double>{.expert_d_ff = shape.d_ff});
    size("experts", "Experts, E", moe.experts, kSize, "1 for a dense model");
    shape.moe.reset();
    if (moe.experts == 1) return;
    size("experts_per_token", "Used by a token, k", moe.experts_per_token);
    size("expert_d_ff", "An expert's width", moe.expert_d_ff);
    size("shared_d_ff", "Shared experts' width", moe.shared_d_ff, kSizeOrNone);
    if (counts_dense_layers) size("dense_layers", "Dense layers", moe.dense_layers, kSizeOrNone);
    shape.moe = moe;
  }

  void attention(FlatModel& shape) {
    form_->allow({"kv_heads", "head_dim", "q_lora_rank", "qk_nope_head_dim", "qk_rope_head_dim", "v_head_dim"});
    Latents<double> mla =
        shape.mla.value_or(Latents<double>{.qk_nope_head_dim = shape.head_dim, .v_head_dim = shape.head_dim});
    size("kv_lora_rank", "KV latent", mla.kv_lora_rank, kSizeOrNone, "0 for none");
    if (mla.kv_lora_rank == 0) {
      shape.mla.reset();
      size("kv_heads", "KV heads, K", shape.kv_heads);
      size("head_dim", "Head size, H", shape.head_dim);
      return;
    }
    size("q_lora_rank", "Query latent", mla.q_lora_rank, kSizeOrNone);
    size("qk_nope_head_dim", "Key size, plain", mla.qk_nope_head_dim);
    size("qk_rope_head_dim", "Key size, rotary", mla.qk_rope_head_dim, kSizeOrNone);
    size("v_head_dim", "Value size", mla.v_head_dim);
    shape.mla = mla;
  }

  /// `listed_layers` is the depth before any edit: the windowed layers keep their share of it.
  void window(FlatModel& shape, double listed_layers) {
    FlatWindow window = shape.sliding_window.value_or(FlatWindow{.layers = listed_layers});
    window.layers = ceil(window.layers * shape.layers / listed_layers);
    size("window_tokens", "Sliding window", window.tokens, kSizeOrNone, "0 for none");
    shape.sliding_window.reset();
    if (window.tokens == 0) return;
    size("window_layers", "Layers with it", window.layers, {.most = shape.layers});
    shape.sliding_window = window;
  }

  [[nodiscard]] bool edited() const { return !last_edited_.empty(); }
  [[nodiscard]] const std::string& last_edited() const { return last_edited_; }

 private:
  Form* form_;
  std::string last_edited_;
};

constexpr auto kStackLabels = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"heads", "heads"},
    {"kv_heads", "KV heads"},
    {"key_heads", "key heads"},
    {"head_dim", "head size"},
    {"key_dim", "key size"},
    {"value_dim", "value size"},
    {"v_head_dim", "value size"},
    {"state_size", "state size"},
    {"groups", "groups"},
    {"window_tokens", "window"},
    {"ratio", "tokens in an entry"},
    {"top_k", "keys kept"},
    {"d_ff", "width"},
    {"width", "width"},
    {"count", "how many"},
});

/// Offers those sizes of a part of a stack that it states, and that have a label.
struct PartEditor {
  ShapeEditor* edit;
  std::string prefix;  // of its inputs' names
  std::string title;

  void size(std::string_view key, double& value) const {
    for (const auto& [labelled, label] : kStackLabels) {
      if (labelled == key) edit->size(concat({prefix, "_", key}), concat({title, ": ", label}), value);
    }
  }
  void optional_size(std::string_view key, double& value) const {
    if (value > 0) size(key, value);
  }
  void flag(std::string_view /*key*/, bool /*value*/) const {}
  void part(std::string_view key, auto& value) const {
    const PartEditor inner{edit, concat({prefix, "_", key}), concat({title, ", ", key})};
    if (value) list_fields(*value, inner);
  }
};

template <class Stated>
void edit_kinds(ShapeEditor& edit, std::string_view prefix, const FlatModel& flat, std::vector<Stated>& kinds) {
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const PartEditor fields{&edit, concat({prefix, std::to_string(i)}), kind_name(completed(kinds[i], flat))};
    std::visit([&](auto& kind) { list_fields(kind, fields); }, kinds[i]);
  }
}

void edit_stack(ShapeEditor& edit, const FlatModel& flat, StatedStack& stack) {
  edit_kinds(edit, "mixer", flat, stack.mixers);
  edit_kinds(edit, "mlp", flat, stack.mlps);
  const PartEditor tables{&edit, "layer_embeddings", "Per-layer embeddings"};
  if (stack.layer_embeddings) list_fields(*stack.layer_embeddings, tables);
  const PartEditor streams{&edit, "streams", "Residual streams"};
  if (stack.streams) list_fields(*stack.streams, streams);
}

/// The model reader has the rules of what can be; its fault goes to the input of the same name.
void check_shape(Form& form, NamedModel& model, std::string_view last_edited) {
  try {
    model = read_model(to_json(model));
  } catch (const InputError& error) {
    if (!error.field.starts_with("stack")) {
      form.add_fault(error);
      return;
    }
    // A stack's paths are not the names of inputs. It was sound before the edits, so one of those is blamed.
    form.add_fault(last_edited, error.code, std::string_view(error.message).substr(error.field.size() + 2));
  }
}

}  // namespace

bool edit_shape(Form& form, NamedModel& model) {
  FlatModel& shape = model.flat;
  const double listed_layers = shape.layers;
  const bool lists_mixers = model.stack && !model.stack->mixers.empty();
  const bool lists_mlps = model.stack && !model.stack->mlps.empty();
  ShapeEditor edit(form);
  edit.size("layers", "Layers, L", shape.layers, {.most = limits::kModelLayers},
            lists_mixers || lists_mlps ? "Their pattern is repeated or cut to fit" : "");
  edit.size("d_model", "Width, D", shape.d_model);
  edit.size("d_ff", "MLP width, F", shape.d_ff);
  edit.size("vocab", "Vocabulary, V", shape.vocab);
  edit.size("heads", "Query heads, N", shape.heads);
  edit.attention(shape);
  edit.flag("gated_mlp", "Gated MLP", shape.gated_mlp);
  edit.flag("tied_embeddings", "Tied embeddings", shape.tied_embeddings);
  edit.experts(shape, !lists_mlps);
  form.allow({"window_tokens", "window_layers"});
  if (!lists_mixers) edit.window(shape, listed_layers);
  if (model.stack) edit_stack(edit, shape, *model.stack);
  if (edit.edited()) check_shape(form, model, edit.last_edited());
  return edit.edited();
}

}  // namespace scaling::calculator
