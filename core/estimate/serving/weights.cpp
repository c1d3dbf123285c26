#include "core/estimate/serving/weights.h"

#include <algorithm>
#include <variant>

#include "core/base/text.h"
#include "core/cost/weight_bytes.h"
#include "core/units/format.h"

namespace scaling {
namespace {

bool names_the_release(const WeightChoice& choice, const WeightFormat& released) {
  if (!choice.dtype) return choice.name == kAsReleased || choice.name == released.name;
  return *choice.dtype == released.dtype && kBitsInAByte * bytes_of(released.dtype) == released.width;
}

/// As quantisers do unless told otherwise.
Quantization in_every_layer(const WeightFormat& format) {
  Quantization quantization;
  for (const TensorGroup group : {TensorGroup::kExperts, TensorGroup::kMlps, TensorGroup::kMixers})
    quantization.groups[group] = {.format = &format, .bits = format.usual_bits()};
  quantization.activations = format.dtype;
  return quantization;
}

bool has_unrouted_matrices(const MlpKind<double>& mlp) {
  const auto* kind = std::get_if<ExpertMlp<double>>(&mlp);
  return kind == nullptr || kind->shared_d_ff > 0 || kind->latent > 0;
}

/// A model need not have every group, and an edit may take away one that its release has.
Quantization of_groups_in(const Model& model, Quantization quantization) {
  if (!has_experts(model)) quantization.groups[TensorGroup::kExperts] = {};
  if (std::ranges::none_of(model.mlps, has_unrouted_matrices)) quantization.groups[TensorGroup::kMlps] = {};
  if (model.tied_embeddings) quantization.groups[TensorGroup::kUnembedding] = {};
  return quantization.empty() ? Quantization{} : quantization;
}

}  // namespace

WeightChoice WeightChoice::as_released() { return WeightChoice(WeightFormat{.name = kAsReleased}); }

std::vector<WeightChoice> scaled_weight_choices() {
  std::vector<WeightChoice> choices = {WeightChoice::as_released()};
  for (const WeightFormat& format : kWeightFormats) {
    if (format.block > 0) choices.emplace_back(format);
  }
  return choices;
}

ServedWeights served_weights(const WeightChoice& choice, const Model& model, Quantization released) {
  released = of_groups_in(model, released);
  const std::string_view name = choice.dtype ? std::string_view() : choice.name;
  if (const WeightFormat* main = released.main_format(); main != nullptr && names_the_release(choice, *main))
    return {main->dtype, {.name = name, .groups = released, .released = true}};
  if (const WeightFormat* format = find_weight_format(name))
    return {format->dtype, {.name = name, .groups = of_groups_in(model, in_every_layer(*format))}};
  return {choice.dtype.value_or(Dtype::kBf16), {.name = name, .groups = {}}};
}

double served_bytes(const ServedWeights& weights, const Model& model) {
  const Quantization& groups = weights.storage.groups;
  return groups.empty() ? bytes_of(weights.dtype) * total_params(model) : stored_bytes(model, groups);
}

std::string weights_note(const ServedWeights& weights, const Model& model, const Quantization& released) {
  const WeightStorage& storage = weights.storage;
  const std::string size = format(served_bytes(weights, model), kBytes);
  if (storage.released)
    return concat({"The weights are as released, ", size, ": ", what_is_narrow(storage.groups), "."});

  const ServedWeights release = served_weights(WeightChoice::as_released(), model, released);
  const std::string against =
      release.storage.released ? concat({" As released they are ", format(served_bytes(release, model), kBytes), "."})
                               : "";
  if (!storage.groups.empty())
    return concat({"The weights are taken to be ", size, ": ", what_is_narrow(storage.groups), ".", against});
  if (storage.name == kAsReleased) return "This model has no quantization, so its weights are taken to be in 16 bits.";
  if (against.empty()) return {};
  return concat({"The weights are taken to be ", size, ": all in ", name_of(weights.dtype),
                 bytes_of(weights.dtype) < 2 ? ", with no scales." : ".", against});
}

}  // namespace scaling
