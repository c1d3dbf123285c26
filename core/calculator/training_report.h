#pragma once

#include <array>

#include "core/calculator/model_fields.h"
#include "core/calculator/ranking.h"
#include "core/calculator/report.h"
#include "core/search/training/plan.h"

namespace scaling::calculator {

inline constexpr auto kZeroLabels = std::to_array<Named<Zero>>(
    {{Zero::kNone, "None"}, {Zero::kOptimizer, "ZeRO-1"}, {Zero::kGradients, "ZeRO-2"}, {Zero::kWeights, "FSDP"}});

/// A finished search, with one layout in detail.
void report_training(Report& report, const TrainingSearch& search, const ChosenModel& model, const Ranking& ranking);

/// Writes the working, and credits the links and the constants behind a training estimate.
void credit_training(Report& report, const TrainingJob& job, const Recording& recording);

}  // namespace scaling::calculator
