#pragma once

#include <cstddef>

#include "core/calculator/model_fields.h"
#include "core/calculator/report.h"
#include "core/search/serving/plan.h"

namespace scaling::calculator {

/// A finished search, with the layout of this `rank` (from 1) in detail.
void report_serving(Report& report, const ServingSearch& search, const ChosenModel& model, std::size_t rank);

}  // namespace scaling::calculator
