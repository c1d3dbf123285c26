#pragma once

#include "core/calculator/model_fields.h"
#include "core/calculator/ranking.h"
#include "core/calculator/report.h"
#include "core/search/serving/plan.h"

namespace scaling::calculator {

/// A finished search, with one layout in detail.
void report_serving(Report& report, const ServingSearch& search, const ChosenModel& model, const Ranking& ranking);

}  // namespace scaling::calculator
