#pragma once

#include "core/exercise/problem.h"

namespace scaling {

bool has_practice(const Problem& problem);

/// The problem at other givens, the same for the same seed. They meet its constraints and premise, and
/// docs/grading.md says how they are chosen. A problem with nothing to vary keeps its usual ones.
Instance practice(const Problem& problem, double seed);

}  // namespace scaling
