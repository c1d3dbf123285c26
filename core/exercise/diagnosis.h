#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/exercise/slips.h"

// Which slips explain a reader's number or formula.
namespace scaling {

/// The part's answer under some assumption, with these values for its symbols. A quantity has no symbols.
using AnswerAt = std::function<std::optional<Value>(const Overrides& symbols)>;

/// A reader's answer that is not the part's.
struct Miss {
  double typed = 0;   // its value at `symbols`
  double answer = 0;  // the right value there
  Overrides symbols;  // a formula's, at their typical values
  /// Whether the reader's answer is what the part gives under an assumption.
  std::function<bool(const AnswerAt&)> follows;
};

struct Diagnosis {
  std::vector<Slip> slips;
  bool together = false;  // both were made, rather than any one of them

  /// Sentences that name the slips, with a space in front; "" when there are none.
  [[nodiscard]] std::string sentences() const;
};

/// Every slip that alone gives the reader's answer.
Diagnosis single_slips(const Instance& instance, const Part& part, const Miss& miss);

/// Those; or where there is none, two slips that give it together, if no other two do. No slip is named that errs the
/// other way from the reader.
Diagnosis diagnose(const Instance& instance, const Part& part, const Miss& miss);

}  // namespace scaling
