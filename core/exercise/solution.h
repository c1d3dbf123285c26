#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/exercise/grade.h"
#include "core/exercise/problem.h"
#include "core/working/working.h"

namespace scaling {

struct SolvedAlternative {
  std::string when;
  std::string text;
  std::optional<std::string> ruled_out;
};

struct SolvedPart {
  const Part* part = nullptr;
  /// A number; or an option's id, a formula, or the best layout as it would be typed. A plot or a checklist has none.
  std::variant<std::monostate, double, std::string> value;
  std::string text;                // the value for a reader
  std::vector<std::size_t> lines;  // its working, as places in the solution's `lines`
  std::optional<std::vector<ReportRow>> report;
  std::vector<SolvedAlternative> alternatives;
  std::optional<std::string> book_text;      // what the book prints; only at the book's givens
  std::vector<std::string_view> gives_away;  // the other parts whose answers its working shows
  std::optional<InputError> impossible;      // why it has no answer at these givens
};

/// Every answer with its working. It points into the problem.
struct Solution {
  std::vector<SolvedPart> parts;
  std::vector<WorkingLine> lines;  // each once, since parts share many
  std::string html;
};

/// Refuses only when no part has an answer.
Solution solve(const Instance& instance);

/// Refuses a part that is not a plot.
Plot plot(const Instance& instance, const Part& part);

}  // namespace scaling
