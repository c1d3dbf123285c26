#pragma once

#include <optional>
#include <vector>

#include "core/calculator/form.h"
#include "core/calculator/model_fields.h"

// A model of the reader's own, which stands whole in the `model` input.
namespace scaling::calculator {

/// If the input holds a definition, adds it as the last of `options` and returns its model. One that cannot be used
/// is a fault, and the opening example's model stands in.
std::optional<ChosenModel> add_own_model(Form& form, std::vector<Option>& options);

/// Offers the model to be kept, unless it is just one from the catalog. Call it once its shape has been edited.
void offer_model(Form& form, const ChosenModel& model);

}  // namespace scaling::calculator
