#pragma once

#include "core/calculator/form.h"
#include "core/model/model_json.h"

namespace scaling::calculator {

/// An input for each of the model's sizes, named as in the public `model` object. Returns whether any was changed.
bool edit_shape(Form& form, NamedModel& model);

}  // namespace scaling::calculator
