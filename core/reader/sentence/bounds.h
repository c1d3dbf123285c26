#pragma once

#include "core/reader/sentence/line.h"

// Answers that are written as a bound: "B > 240", "at most 7".
namespace scaling {

/// Asks unless the subject can be bounded from this side, which is kAbove for "at least". `mark` is the sign or the
/// words that bound it.
void check_bound(const Line& line, TokenRange mark, Subject::Bound side);

}  // namespace scaling
