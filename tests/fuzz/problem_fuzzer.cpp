// A problem file, and then all that a page does with one.
#include "core/api/tutor/problem_json.h"
#include "core/base/json.h"
#include "core/exercise/grade.h"
#include "core/exercise/library.h"
#include "core/exercise/practice.h"
#include "core/exercise/presentation.h"
#include "core/exercise/solution.h"
#include "tests/fuzz/fuzzing.h"

namespace scaling {

void fuzz(std::string_view text) {
  accepts([&] {
    Library library;
    const Problem& problem = library.add(text);
    const Instance usual(problem);
    accepts([&] { parse_json(json_text(presentation_json(present(usual)))); });
    accepts([&] { solve(practice(problem, 1)); });
    for (const Part& part : problem.parts) {
      accepts([&] { grade(usual, part, "2"); });
      if (part.kind == PartKind::kPlot) accepts([&] { plot(usual, part); });
    }
  });
}

}  // namespace scaling
