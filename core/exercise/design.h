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

/// The part's report for a layout. A row that has no value is left out.
std::vector<ReportRow> layout_report(const Instance& instance, const Part& part, const Overrides& layout);

Grade grade_design(const Instance& instance, const Part& part, std::string_view text);

}  // namespace scaling
