#include "core/reader/sentence/bounds.h"

#include <algorithm>
#include <optional>

#include "core/reader/sentence/runs.h"
#include "core/reader/words/agreement.h"
#include "core/reader/words/vocabulary.h"

namespace scaling {
namespace {

using Bound = Subject::Bound;

TokenRange clause_around(const Line& line, TokenRange mark) {
  const auto goes_on = [&](std::size_t at) {
    return !line[at].is_end() && !line[at].ends_clause() && line[at].nesting() == 0;
  };
  while (goes_on(mark.first - 1)) --mark.first;
  while (goes_on(mark.last)) ++mark.last;
  return mark;
}

/// More tokens make work compute-bound, so the one regime that a clause names says which side it is about.
std::optional<Bound> side_of_regime(const Line& line, TokenRange clause) {
  std::optional<Bound> side;
  for (std::size_t at = clause.first; at < clause.last; ++at) {
    if (!vocabulary().regime_endings.contains(line.word(at))) continue;
    const std::string_view resource = line.word(at - (is_hyphen(line, at - 1) ? 2 : 1));
    const bool computes = vocabulary().compute_regimes.contains(resource);
    if (!computes && !vocabulary().traffic_regimes.contains(resource)) continue;
    if (side) return std::nullopt;
    side = computes ? Bound::kAbove : Bound::kBelow;
  }
  return side;
}

/// "D > 240" is no bound on the batch, where D is a given.
void check_bounded_symbol(const Line& line, TokenRange mark) {
  const std::size_t at = mark.first < line.answer.first ? mark.first - 1 : mark.last;
  const std::string_view name = line.word(at);
  const auto is_it = [&](const Subject::Number& given) { return given.name == name; };
  const bool stands_alone = !line[at - 1].is_operator() && !line[at + 1].is_operator();
  if (stands_alone && !vocabulary().batch_names.contains(name) && std::ranges::any_of(line.subject().givens, is_it)) {
    line.ask(only(at), "is one of the givens, but a batch size is asked for.");
  }
}

}  // namespace

void check_bound(const Line& line, TokenRange mark, Bound side) {
  const Subject& subject = line.subject();
  if (subject.bound == Bound::kNone) line.ask(mark, "makes this a bound, but the value itself is asked for.");
  if (!subject.is_unknown && asks_about(subject, "batch") && is_count_of(subject, "token")) {
    check_bounded_symbol(line, mark);
    if (const std::optional<Bound> named = side_of_regime(line, clause_around(line, mark))) {
      if (named != side) line.ask(mark, "may be the wrong way round for the regime that you name.");
      return;
    }
  }
  if (subject.bound != Bound::kEither && subject.bound != side) {
    line.ask(mark, "bounds this from the other side than is asked for.");
  }
}

}  // namespace scaling
