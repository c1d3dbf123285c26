#pragma once

#include <string_view>

#include "core/exercise/grade.h"
#include "core/reader/reading.h"

// Parts whose answer is a number with a unit.
namespace scaling {

/// The part's answer in `sheet`. Refuses one whose dimension is not that of the part's unit.
Term quantity_answer(Sheet& sheet, const Part& part);

/// The reader's text may use the givens, but no step.
Reading read_answer(const Instance& instance, const Part& part, std::string_view text);

Grade grade_quantity(const Instance& instance, const Part& part, std::string_view text);

}  // namespace scaling
