#pragma once

#include "core/estimate/training/placement.h"

namespace scaling {

/// The book's roofline: peak rates, the model's own FLOPs, and all traffic overlapped perfectly. No run beats it.
template <Number N>
struct TrainingBound {
  N math = 0;
  N tensor = 0, context = 0, expert = 0, data = 0, slices = 0;
  N total = 0;  // the longest
};

/// The model's own FLOPs in a step, with a causal mask. Defined, like the next, for double and for Term.
template <Number N>
N step_flops(const TrainingJob& job);

template <Number N>
TrainingBound<N> training_bound(const Placement<N>& on, Zero zero, const N& flops);

}  // namespace scaling
