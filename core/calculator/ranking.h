#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/calculator/box_labels.h"
#include "core/calculator/form.h"

namespace scaling::calculator {

/// What a planner's report must know of its form, so that it claims no more than was searched.
struct Ranking {
  std::size_t rank = 1;  // of the layout to show in detail
  std::size_t pins = 0;
  BoxLabels labels = {};

  /// It follows every superlative: "Fastest with these pins".
  [[nodiscard]] std::string_view with_pins() const {
    if (pins == 0) return "";
    return pins == 1 ? " with this pin" : " with these pins";
  }

  /// The planner's own message on why it found nothing.
  [[nodiscard]] std::string shortfall(std::string_view message) const {
    return labels.worded(message) + (pins == 0 ? "" : concat({" Only layouts", with_pins(), " were tried."}));
  }
};

/// Makes the chosen row leave with the model or chip whose group was declared last, as it was a row of their table.
inline void forget_rank_with_group(Form& form) { form.allow({"rank"}); }

/// Call it once every box has been read.
inline Ranking ranking_of(const Form& form, double rank) {
  return {.rank = static_cast<std::size_t>(rank), .pins = form.contents().pins.size(), .labels = form.labels()};
}

}  // namespace scaling::calculator
