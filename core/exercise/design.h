#pragma once

#include <optional>
#include <string_view>

#include "core/exercise/grade.h"

// Parts with many right answers: the reader fills in a layout, and it is costed against the best of the candidates.
namespace scaling {

struct BestLayout {
  Overrides layout;
  double objective = 0;
};

/// Nothing when no candidate meets the constraints.
std::optional<BestLayout> best_layout(const Instance& instance, const Part& part);

/// The part's report for a layout, with nothing withheld.
std::vector<ReportRow> open_report(const Instance& instance, const Part& part, const Overrides& layout);

/// Its report shows the answer to no other part but those in `known_parts`.
Grade grade_design(const Instance& instance, const Part& part, std::string_view text,
                   std::span<const std::string> known_parts);

}  // namespace scaling
