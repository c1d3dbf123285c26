#pragma once

#include <string>
#include <string_view>

#include "core/exercise/variation.h"

// A design part's answer as text: a line of `name = value` for each field.
namespace scaling {

/// The fields' values, in the part's order. A refusal names the field, and its span is within `text`.
Overrides read_layout(const Instance& instance, const Part& part, std::string_view text);

/// What read_layout reads.
std::string layout_text(const Overrides& layout, std::string_view separator);

}  // namespace scaling
