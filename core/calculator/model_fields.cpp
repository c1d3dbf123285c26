#include "core/calculator/model_fields.h"

#include <optional>
#include <utility>

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/model/import/config_import.h"
#include "core/model/model_catalog.h"
#include "core/model/model_warnings.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

constexpr std::string_view kFromConfig = "config";
constexpr Range kSize{.most = limits::kModelSize};
constexpr Range kSizeOrNone{.least = 0, .most = limits::kModelSize};

/// Reads edits into a shape, and remembers whether there were any.
class ShapeEditor {
 public:
  explicit ShapeEditor(Form& form) : form_(&form) {}

  void size(std::string_view name, std::string_view label, double& value, const Range& range = kSize,
            std::string_view help = {}) {
    const double typed = form_->number({name, label, help, true}, range, value);
    edited_ = edited_ || typed != value;
    value = typed;
  }

  void flag(std::string_view name, std::string_view label, bool& value) {
    const bool typed = form_->yes_or_no({name, label, "", true}, value);
    edited_ = edited_ || typed != value;
    value = typed;
  }

  void experts(FlatModel& shape) {
    form_->allow({"experts_per_token", "expert_d_ff", "shared_d_ff", "dense_layers"});
    FlatExperts<double> moe = shape.moe.value_or(FlatExperts<double>{.expert_d_ff = shape.d_ff});
    size("experts", "Experts, E", moe.experts, kSize, "1 for a dense model");
    shape.moe.reset();
    if (moe.experts == 1) return;
    size("experts_per_token", "Used by a token, k", moe.experts_per_token);
    size("expert_d_ff", "An expert's width", moe.expert_d_ff);
    size("shared_d_ff", "Shared experts' width", moe.shared_d_ff, kSizeOrNone);
    size("dense_layers", "Dense layers", moe.dense_layers, kSizeOrNone);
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
    form_->allow({"window_layers"});
    FlatWindow window = shape.sliding_window.value_or(FlatWindow{.layers = listed_layers});
    window.layers = ceil(window.layers * shape.layers / listed_layers);
    size("window_tokens", "Sliding window", window.tokens, kSizeOrNone, "0 for none");
    shape.sliding_window.reset();
    if (window.tokens == 0) return;
    size("window_layers", "Layers with it", window.layers, {.most = shape.layers});
    shape.sliding_window = window;
  }

  [[nodiscard]] bool edited() const { return edited_; }

 private:
  Form* form_;
  bool edited_ = false;
};

/// The model reader has the rules of what can be; its fault goes to the input of the same name.
void check_shape(Form& form, ChosenModel& model) {
  try {
    model.named = read_model(to_json(model.named));
  } catch (const InputError& error) {
    form.add_fault(error);
  }
}

}  // namespace

std::string ChosenModel::name() const {
  if (named.name.empty()) return "This model";
  return edited ? concat({named.name, ", as edited,"}) : named.name;
}

void ChosenModel::credit(Report& report) const {
  if (const std::optional<std::string> guess = guess_warning(named)) report.warn(*guess);
  for (const std::string& assumption : assumptions) report.add_note(concat({"From your config.json: ", assumption}));
  const FlatModel& shape = named.flat;
  const std::string sizes =
      concat({"L = ", format(shape.layers), ", D = ", format(shape.d_model), ", F = ", format(shape.d_ff),
              ", N = ", format(shape.heads), ", V = ", format(shape.vocab)});
  report.add_figure("", "The model's shape", sizes, concat({named.source, edited ? ", with your edits" : ""}));
}

void ChosenModel::credit_for_estimate(Report& report) const {
  credit(report);
  if (const std::optional<std::string> unmeasured = unmeasured_warning(named.shape())) report.warn(*unmeasured);
}

ChosenModel choose_model(Form& form) {
  const std::string_view initial = form.preset().model;
  std::vector<Option> options = {{std::string(kFromConfig), "Your own config.json…"}};
  for (const NamedModel& model : models()) options.push_back({model.id, model.name, "Catalog"});
  // A later release with the same shape has an id, but no entry, of its own.
  const std::string_view typed = trimmed(form.typed("model"));
  if (const NamedModel* same = find_model(typed); same != nullptr && same->id != typed) {
    options.push_back({std::string(typed), std::string(typed), "Catalog"});
  }
  const std::size_t index = form.choice({"model", "Model", "Or drop a Hugging Face config.json here."}, options,
                                        form.is_typed("config") ? kFromConfig : initial);
  form.allow({"config"});
  if (index > 0) return {model_named(options[index].id)};

  std::optional<ImportedModel> imported = form.file({"config", "config.json"}, [](std::string_view text) {
    if (trimmed(text).empty()) refuse(ErrorCode::kMissing, "Paste the file's text, choose it, or drop it here.");
    return import_config(text);
  });
  if (!imported) return {model_named(initial)};
  imported->model.source =
      imported->family.empty() ? "Your config.json" : concat({"Your config.json, read as ", imported->family});
  return {std::move(imported->model), std::move(imported->assumptions)};
}

void adjust_model(Form& form, ChosenModel& model) {
  form.adjusting_group("Model shape", "model");
  FlatModel& shape = model.named.flat;
  const double listed_layers = shape.layers;
  ShapeEditor edit(form);
  edit.size("layers", "Layers, L", shape.layers, {.most = limits::kModelLayers});
  edit.size("d_model", "Width, D", shape.d_model);
  edit.size("d_ff", "MLP width, F", shape.d_ff);
  edit.size("vocab", "Vocabulary, V", shape.vocab);
  edit.size("heads", "Query heads, N", shape.heads);
  edit.attention(shape);
  edit.flag("gated_mlp", "Gated MLP", shape.gated_mlp);
  edit.flag("tied_embeddings", "Tied embeddings", shape.tied_embeddings);
  edit.experts(shape);
  edit.window(shape, listed_layers);
  model.edited = edit.edited();
  if (model.edited) check_shape(form, model);
}

}  // namespace scaling::calculator
