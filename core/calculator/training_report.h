#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/calculator/model_fields.h"
#include "core/calculator/report.h"
#include "core/search/training/plan.h"

namespace scaling::calculator {

inline constexpr std::array<std::string_view, 4> kZeroLabels = {"None", "ZeRO-1", "ZeRO-2", "FSDP"};

/// A finished search, with the layout of this `rank` (from 1) in detail.
void report_training(Report& report, const TrainingSearch& search, const ChosenModel& model, std::size_t rank);

}  // namespace scaling::calculator
