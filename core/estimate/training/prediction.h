#pragma once

#include <array>

#include "core/estimate/training/time.h"

// One training layout, costed in full. Over Term, and under a Recording, it leaves the working behind every figure.
namespace scaling {

/// The book's roofline: peak rates, the model's own FLOPs, and all traffic overlapped perfectly. No run beats it.
template <Number N>
struct TrainingBound {
  N math = 0;
  N tensor = 0, context = 0, expert = 0, data = 0, slices = 0;
  N total = 0;  // the longest
};

template <Number N>
struct TrainingPrediction {
  TrainingBound<N> bound;
  std::array<N, kStepParts.size()> parts{};  // by StepPart; they add up to the estimate
  N estimate = 0;
  TrainingMemory<N> memory;  // of the fullest chip
  bool fits = false;
  N mfu = 0;       // causal FLOPs, against the peak rate of the job's dtype
  N run_time = 0;  // for the job's total_tokens
  std::optional<N> dollars;

  [[nodiscard]] const N& part(StepPart which) const { return parts[static_cast<std::size_t>(which)]; }
};

/// Defined for double and for Term. The layout must be valid for the job, as those from a search are.
template <Number N>
TrainingPrediction<N> cost_layout(const TrainingJob& job, const TrainingLayout& layout);

/// The public form of a prediction, with the `run` that it is for.
Json prediction_json(const TrainingJob& job, const TrainingLayout& layout,
                     const TrainingPrediction<double>& prediction);

}  // namespace scaling
