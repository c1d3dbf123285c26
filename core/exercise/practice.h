#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/exercise/problem.h"

namespace scaling {

/// How many draws `practice` makes before it gives up.
inline constexpr int kPracticeDraws = 600;

bool has_practice(const Problem& problem);

/// A value of the language, as a caller would give it.
WrittenGiven written_given(const Value& value);

/// Is shown each value that a given could be drawn from.
using CandidateCheck = void (*)(const Given& given, const Value& candidate);

/// Each given is drawn in turn, so that its choices may depend on those before it. They may break a constraint.
std::vector<GivenChange> draw_givens(const Instance& usual, Random& random, CandidateCheck check = nullptr);

/// The problem at other givens, the same for the same seed. They meet its constraints and premise, and
/// docs/grading.md says how they are chosen. A problem with nothing to vary keeps its usual ones.
Instance practice(const Problem& problem, double seed);

}  // namespace scaling
