#include "core/reader/grammar/unit_reach.h"

#include <algorithm>
#include <string>

#include "core/base/text.h"
#include "core/reader/grammar/operators.h"
#include "core/reader/grammar/questions.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/unit_words.h"

namespace scaling {
namespace {

/// Whether it has only numbers of the size that people write before a prefixed unit.
bool has_everyday_numbers(const Expression& tree) {
  if (tree.kind == Expression::Kind::kName) return false;
  if (tree.kind == Expression::Kind::kNumber) return tree.number >= 0.01 && tree.number < 1e5;
  return tree.kind != Expression::Kind::kPower && std::ranges::all_of(tree.operands, has_everyday_numbers);
}

}  // namespace

double take_shorter_times(Cursor& in, double factor) {
  double seconds = 0;
  while (factor >= 1) {
    const std::size_t start = in.at;
    // "17 s, 35 ms" is two answers; "2 days, 3 hours" is one.
    if (factor >= 60 && in.dialect() == Dialect::kAnswer && (in.peek().is("and") || in.peek().sign == Sign::kComma)) {
      ++in.at;
    }
    // "an hour and a half", but not "a day and a half hour"
    const double share = in.previous().is("and") && in.peek().is("a") ? scale_word(in.peek(1).word()).value_or(1) : 1;
    if (share < 1 && !is_time_word(in.peek(2).word()) && !in.peek(2).is("of")) {
      in.at += 2;
      return seconds + share * factor;
    }
    if (!in.peek().is_number()) {
      in.at = start;
      break;
    }
    const double amount = in.next().number;
    std::optional<UnitPhrase> units = UnitPhrase{60, kSeconds};
    if (factor < 3'600 || !in.take_word("m")) units = take_units(in);
    if (!units || units->dimension != kSeconds || units->factor >= factor || amount * units->factor >= factor) {
      in.at = start;
      break;
    }
    factor = units->factor;
    seconds += amount * factor;
  }
  return seconds;
}

bool unit_takes_quotient(Cursor& in, const UnitPhrase& units) {
  // Where anything else is asked for, the % of "1e15 / 40%" is the divisor's.
  if (!units.has_unit) {
    return in.names().subject().is_percentage && in.previous().sign == Sign::kPercent && !in.peek().is_operator();
  }
  // A suffix makes arithmetic less than plain: 4M / 2 s is more often a rate.
  const bool usually = next_infix(in).level < Level::kProduct && !in.found.has_scale;
  if (in.dialect() != Dialect::kFormula) return in.takes_other_reading() != usually;
  // A formula has no dimensions to go by, but one divides by a rate, and ends with a time.
  if (units.factor != 1 && units.dimension.seconds == 0) {
    refuse(ErrorCode::kAmbiguous, "Is this the unit of the divisor, or of the whole? Brackets will say.",
           in.previous().span);
  }
  return units.dimension == kSeconds;
}

void refuse_unit_of_sum(const Cursor& in, const Expression& rest, const Expression& last, const UnitPhrase& units) {
  const Span sum = in.since(rest.span.start);
  std::size_t behind = 1;  // to the last token before the unit
  while (behind < in.at && !in.back(behind).is_number() && !in.back(behind).closes()) ++behind;
  const bool are_figures = rest.kind == Expression::Kind::kNumber && last.kind == Expression::Kind::kNumber;
  if (are_figures && in.back(behind + 1).sign == Sign::kMinus && rest.number < in.back(behind).number)
    refuse_range(sum);
  constexpr std::string_view kQuestion = "Is the unit that of the last term, or of the whole sum? Brackets will say.";
  const Span terms{sum.start, in.back(behind).span.end};
  if (has_everyday_numbers(rest) && terms.end > last.span.start) {
    refuse(ErrorCode::kAmbiguous, kQuestion, terms, concat({"(", in.typed(terms), ")"}));
  }
  // The letters s and B may be symbols.
  const std::string unit = units.dimension == kSeconds ? "seconds"
                           : units.dimension == kBytes ? "bytes"
                                                       : base_unit(units.dimension);
  refuse(ErrorCode::kAmbiguous, kQuestion, rest.span,
         concat({"(", in.typed(rest.span), ") ", units.dimension == kPerSecond ? "Hz" : std::string_view(unit)}));
}

}  // namespace scaling
