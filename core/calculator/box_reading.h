#pragma once

#include <string_view>

#include "core/reader/subject.h"
#include "core/units/dimension.h"

namespace scaling::calculator {

/// The number in a box, in base units. A bare one is in those too, except that a price is by the hour.
double read_box(std::string_view text, Dimension dimension, const Subject& subject);

}  // namespace scaling::calculator
