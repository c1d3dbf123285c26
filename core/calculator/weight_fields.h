#pragma once

#include <optional>
#include <string_view>

#include "core/calculator/form.h"
#include "core/calculator/report.h"
#include "core/estimate/serving/weights.h"
#include "core/model/model_json.h"

// The `weight_dtype` input. It starts at "As released" for a model that has a quantization, and otherwise at `usual`.
namespace scaling::calculator {

WeightChoice choose_weights(Form& form, std::string_view label, const NamedModel& model, Dtype usual);

/// The same with "any", which leaves the choice to a search.
std::optional<WeightChoice> pin_weights(Form& form, std::string_view label, const NamedModel& model, Dtype usual);

/// Says what is narrow, where the choice's name does not.
void note_weights(Report& report, const ServedWeights& weights, const NamedModel& model);

/// The result `weight_bytes`, with that note. `params` is the model's total, as it is in the working.
void add_weight_bytes(Report& report, const WeightChoice& choice, const NamedModel& model, const Term& params);

}  // namespace scaling::calculator
