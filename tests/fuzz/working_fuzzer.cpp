// A reader's working, and an answer that uses its names.
#include <algorithm>

#include "core/exercise/library.h"
#include "core/exercise/marking/marking.h"
#include "core/exercise/marking/own_names.h"
#include "tests/fuzz/fuzzing.h"

namespace scaling {
namespace {

constexpr std::string_view kProblem = R"json({
  "format": 1, "id": "class.load", "chapter": "class", "title": "Loading", "topic": "Bandwidth",
  "statement": "Weights are read.", "hints": ["One.", "Two.", "Three."], "solution": "It takes {T}.",
  "givens": [
    { "name": "P", "means": "parameters", "value": 70e9, "range": [1, 1e14] },
    { "name": "N", "means": "chips", "value": 16, "range": [1, 1e6] }
  ],
  "steps": [
    { "name": "V", "means": "Bytes on each chip", "value": "per_chip(array_bytes(bf16, P), N)" },
    { "name": "T", "means": "Time to read them", "value": "V / tpu_v5e.hbm_bandwidth" }
  ],
  "parts": [
    { "id": "time", "kind": "quantity", "asks": "How long?", "answer": "T", "unit": "s" },
    { "id": "size", "kind": "formula", "asks": "How much?", "answer": "V", "symbols": ["P", "N"] }
  ]
})json";

}  // namespace

void fuzz(std::string_view text) {
  static Library library;
  static const Problem& problem = library.add(kProblem);
  const Instance instance(problem);
  for (const Part& part : problem.parts) {
    accepts([&] {
      const marking::MarkedWorking marked = marking::mark_working(instance, part, text);
      expect(marked.lines.size() == static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1,
             "every line has a mark");
    });
    accepts([&] { marking::spelled_out(instance, part, text.substr(text.rfind('\n') + 1), text); });
  }
}

}  // namespace scaling
