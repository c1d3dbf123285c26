#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/exercise/grade.h"

namespace scaling {

/// A design part's report on the layout that `sheet` holds. A row that has no value is left out, and one that would
/// show the answer to any of the `secret` parts is withheld.
std::vector<ReportRow> layout_report(const Instance& instance, const Part& part, Sheet& sheet,
                                     std::span<const Part* const> secret = {});

}  // namespace scaling
