#include <algorithm>
#include <cmath>

#include "core/reader/scratchpad.h"
#include "tests/fuzz/fuzzing.h"

namespace scaling {

void fuzz(std::string_view text) {
  Variables givens;
  givens.set("B", Term(128));
  accepts([&] {
    std::string_view rest = text;
    for (const ScratchLine& line : run_scratchpad(text, givens)) {
      const std::string_view written = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(written.size() + 1, rest.size()));
      expect(!(line.value && line.error), "a line has a value or an error");
      if (line.value && line.value->is_number())
        expect(std::isfinite(line.value->number().value), "a result is finite");
      if (line.error && line.error->span)
        expect(line.error->span->end <= written.size(), "a span lies within its line");
    }
    expect(rest.empty(), "every line has a result");
  });
}

}  // namespace scaling
