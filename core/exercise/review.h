#pragma once

#include "core/exercise/problem.h"

namespace scaling {

/// Refuses what a problem opens with, but its author cannot have meant: a practice value that its given does not take,
/// a branch of a choice that gives no option, or a slip that changes nothing. The message begins with the field.
void review(const Problem& problem);

}  // namespace scaling
