#pragma once

#include <span>
#include <vector>

#include "core/exercise/marking/evidence.h"

namespace scaling::marking {

/// One way in which a line may have gone wrong.
struct Suspicion {
  double mended = 0;  // the line's value without the slip
  int weight = 0;
  std::vector<const Misstep*> missteps;  // all that explain it equally well
  bool is_whole = false;                 // the whole line is the slip's value
  bool is_exact = false;                 // to the digit
  bool is_plain = false;  // it is a step, with the slip's own figure and unit in it or under the step's name
};

/// What is taken to be so about the lines before the one in question.
struct SoFar {
  std::span<const double> results;
  std::span<const Misstep* const> made;
  bool has_unplaced_input = false;  // the line uses one that matches nothing
};

/// The slips that could be in line `at`, one for each value that mending them gives.
std::vector<Suspicion> suspicions_of(const Evidence& evidence, std::span<const Misstep> missteps, std::size_t at,
                                     SoFar so_far);

}  // namespace scaling::marking
