#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/model.h"
#include "core/model/quantization.h"
#include "core/units/dtype.h"

// What a `weight_dtype` means for one model. See docs/quantization.md.
namespace scaling {

inline constexpr std::string_view kAsReleased = "released";

/// A dtype, a format that has its own scales, or the model as it was released.
struct WeightChoice {
  WeightChoice(Dtype plain) : dtype(plain), name(name_of(plain)) {}  // NOLINT(google-explicit-constructor)
  explicit WeightChoice(const WeightFormat& format) : name(format.name) {}
  static WeightChoice as_released();

  std::optional<Dtype> dtype;
  std::string_view name;
};

/// All that `weight_dtype` can be, but for the plain dtypes.
std::vector<WeightChoice> scaled_weight_choices();

struct WeightStorage {
  std::string_view name;  // of the choice, unless that was a plain dtype
  Quantization groups;    // empty when every weight has one dtype, and no scales
  bool released = false;

  friend bool operator==(const WeightStorage&, const WeightStorage&) = default;
};

struct ServedWeights {
  Dtype dtype = Dtype::kBf16;  // of all the weights, or of the main narrow ones
  WeightStorage storage;
};

/// To name the dtype or format in which a model was released is to ask for that checkpoint, with what it leaves wide.
ServedWeights served_weights(const WeightChoice& choice, const Model& model, Quantization released);

double served_bytes(const ServedWeights& weights, const Model& model);

/// A sentence on what is narrow. Empty where the dtype's name says it all, and the model has no narrow release.
std::string weights_note(const ServedWeights& weights, const Model& model, const Quantization& released);

}  // namespace scaling
