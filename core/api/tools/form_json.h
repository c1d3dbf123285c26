#pragma once

#include "core/base/json_field.h"
#include "core/calculator/form.h"

namespace scaling::calculator {

/// From an object of texts, numbers and booleans.
Inputs read_inputs(const JsonField& object);
Json inputs_json(const Inputs& inputs);

/// The `provisional`, `examples`, `faults` and `groups` of a calculation.
Json form_json(const FormContents& form);

}  // namespace scaling::calculator
