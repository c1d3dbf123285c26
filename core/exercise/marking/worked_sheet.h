#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/exercise/problem.h"
#include "core/working/recording.h"

namespace scaling::marking {

/// A slip or an alternative of the part being marked, or of an earlier one whose answer it depends on.
struct Departure {
  const Part* part = nullptr;
  const Variation* variation = nullptr;
};

/// The steps that a part depends on. A design's own are left out: they differ from one layout to the next.
std::vector<const SheetStep*> steps_behind(const Problem& problem, const Part& part);

/// A part's sheet worked under some departures, with its arithmetic recorded.
class WorkedSheet {
 public:
  WorkedSheet(const Instance& instance, const Part& part, std::span<const SheetStep* const> steps,
              std::span<const Departure> departures = {});

  Recording recording;
  // Each is 0 where there is no such value at these givens.
  NodeId answer = 0;
  std::vector<NodeId> step_nodes;
  MistakeSet consulted = 0;
};

}  // namespace scaling::marking
