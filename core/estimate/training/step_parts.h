#pragma once

#include <array>
#include <string_view>

#include "core/working/number.h"

namespace scaling {

/// What a training step's time is spent on. Traffic counts only as far as the math does not hide it.
template <Number N>
struct StepParts {
  N math = 0, recompute = 0, memory = 0;
  N tensor = 0, context = 0, expert = 0, pipeline = 0, bubble = 0, data = 0, slices = 0;
  N stragglers = 0;
};

struct StepPart {
  double StepParts<double>::* seconds;
  std::string_view id;
  std::string_view means;
};

inline constexpr auto kStepParts = std::to_array<StepPart>({
    {&StepParts<double>::math, "math", "matmuls and attention on the fullest chip"},
    {&StepParts<double>::recompute, "recompute", "recomputation"},
    {&StepParts<double>::memory, "memory", "HBM traffic and kernel launches"},
    {&StepParts<double>::tensor, "tensor", "tensor-parallel traffic"},
    {&StepParts<double>::context, "context", "context-parallel traffic"},
    {&StepParts<double>::expert, "expert", "expert-parallel traffic"},
    {&StepParts<double>::pipeline, "pipeline", "traffic between stages"},
    {&StepParts<double>::bubble, "bubble", "the pipeline bubble"},
    {&StepParts<double>::data, "data", "data-parallel traffic"},
    {&StepParts<double>::slices, "slices", "traffic between slices"},
    {&StepParts<double>::stragglers, "stragglers", "waiting for the slowest chip"},
});

}  // namespace scaling
