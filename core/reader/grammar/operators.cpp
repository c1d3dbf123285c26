#include "core/reader/grammar/operators.h"

#include "core/base/text.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/grammar/operands.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/unit_names.h"

namespace scaling {
namespace {

using Kind = Expression::Kind;

/// Whether the letter x is a times sign. It is not where it could be the symbol X of a formula in lower case.
bool is_times_letter(const Cursor& in) {
  const Token& letter = in.peek();
  if ((!letter.is("x") && !letter.is("X")) || !starts_operand(in, 1)) return false;
  if (!in.names().knows(letter.text)) return true;
  const Token& next = in.peek(1);
  if (in.dialect() != Dialect::kFormula) return in.previous().is_number() && next.is_number();
  const auto is_capital = [](const Token& token) { return token.is_word() && is_upper(token.text[0]); };
  return letter.is("x") && (next.is_number() || is_capital(next) || is_capital(in.previous()));
}

Infix word_infix(const Cursor& in) {
  const Token& word = in.peek();
  if (word.is("or")) return {Level::kEither, Kind::kOr};
  if (word.is("and")) return {Level::kBoth, Kind::kAnd};
  if (is_times_letter(in)) return {Level::kProduct, Kind::kMultiply};
  if (word.is("per") || (word.is("every") && in.peek(1).is_number())) return {Level::kProduct, Kind::kDivide};
  if (in.peek(1).is("by") && (word.is("divided") || word.is("multiplied"))) {
    return {Level::kProduct, word.is("divided") ? Kind::kDivide : Kind::kMultiply, 2};
  }
  const Token& before = in.previous();
  const bool after_share =
      before.sign == Sign::kPercent || before.is("percent") || scale_word(before.word()).value_or(1) < 1;
  if (word.is("of") && after_share && starts_number(in.peek(1))) return {Level::kProduct, Kind::kMultiply};
  // "3 over 8" divides, but "14 ms over 8 chips" does not.
  const bool after_operand = !before.is_word() || (in.dialect() == Dialect::kFormula && in.names().knows(before.text));
  const bool counted = is_noun(in.peek(2).word());
  if (word.is("over") && after_operand && !counted && starts_operand(in, 1)) return {Level::kProduct, Kind::kDivide};
  return {};
}

/// Whether the sign that is next only starts a remark: "240+", "14-ish", "14 ms - bound by memory".
bool is_punctuation(const Cursor& in) {
  if (in.dialect() != Dialect::kAnswer) return false;
  const Token& token = in.peek();
  const Token& next = in.peek(1);
  if (token.sign == Sign::kPlus) {
    return !token.spaced && (next.is_end() || next.ends_clause() || (next.spaced && is_noun(next.word())));
  }
  const bool prose =
      next.word().size() > 2 && !next.text.contains('_') && !starts_operand(in, 1) && !find_unit(next.text);
  return prose && (token.spaced || next.is("ish"));
}

/// 2½ and 2\frac{1}{2} are sums to some people, and products to others.
void refuse_mixed_number(const Cursor& in) {
  const std::size_t step = in.peek(1).opens() ? 3 : 1;
  const Token& above = in.peek(step == 3 ? 2 : 1);
  const Token& below = in.peek(step == 3 ? 5 : 2);
  if (!in.previous().whole || !above.whole || !below.whole || above.number >= below.number) return;
  if (step == 3 && !(in.peek(3).closes() && in.peek(6).closes())) return;
  refuse(ErrorCode::kAmbiguous, "Is this fraction added, or multiplied? Write + or * before it.",
         {in.peek().span.start, in.peek(2 * step).span.end});
}

/// Whether the bracket that is next holds a remark, and not a factor. One that holds only a figure, as in
/// "8192 (2^13)", is a remark, which the sentence compares with the answer.
bool bracket_holds_remark(const Cursor& in, bool after_units) {
  const Token& first = in.peek(1);
  const bool has_small_letters = first.text.size() > 3 && !is_upper(first.text[1]) && !first.text.contains('_');
  const bool english = first.is("a") || has_small_letters ||
                       (first.text.size() > 1 && (!is_upper(first.text[0]) || is_descriptive(first.text)));
  const bool is_operation = in.peek().spaced && (first.is_operator() || first.is("x"));  // (+10 us), (x4)
  bool has_prose = is_operation || first.is_relation() || (english && !is_value_word(in, 1));
  bool has_names = false;
  std::size_t ahead = 1;
  for (int depth = 1; depth > 0 && !in.peek(ahead).is_end(); ++ahead) {
    const Token& token = in.peek(ahead);
    const bool name = is_value_word(in, ahead);
    depth += token.nesting();
    has_names = has_names || name;
    has_prose = has_prose || token.is_any(Sign::kEquals, Sign::kApproximately) ||
                (token.is_word() && !name && (after_units || vocabulary().conditions.contains(token.text)));
  }
  const Token& after = in.peek(ahead);
  if (after.is_operator() || starts_operand(in, ahead)) return false;
  if (has_prose || has_names || in.dialect() == Dialect::kFormula) return has_prose;
  // The last of 2 (48) (8) is a factor, as is the bracket of 2 (3 + 4) ms.
  return in.peek().spaced && !in.previous().closes() && (after.is_end() || after.ends_clause());
}

}  // namespace

Infix next_infix(const Cursor& in) {
  const Token& token = in.peek();
  if (token.is_word()) return word_infix(in);
  if (token.is_times_sign()) return {Level::kProduct, Kind::kMultiply};
  switch (token.sign) {
    case Sign::kSlash:
    case Sign::kFloorDivide:
      return {Level::kProduct, Kind::kDivide};
    case Sign::kPlus:
      return is_punctuation(in) ? Infix{} : Infix{Level::kSum, Kind::kAdd};
    case Sign::kMinus:
      return is_punctuation(in) ? Infix{} : Infix{Level::kSum, Kind::kSubtract};
    case Sign::kShift:
      return {Level::kShift, Kind::kMultiply};
    case Sign::kLess:
      return {Level::kComparison, Kind::kLess};
    case Sign::kLessOrEqual:
      return {Level::kComparison, Kind::kLessOrEqual};
    case Sign::kGreater:
      return {Level::kComparison, Kind::kGreater};
    case Sign::kGreaterOrEqual:
      return {Level::kComparison, Kind::kGreaterOrEqual};
    case Sign::kDoubleEquals:
      return {Level::kComparison, Kind::kEqual};
    case Sign::kNotEqual:
      return {Level::kComparison, Kind::kNotEqual};
    default:
      return {};
  }
}

bool is_juxtaposed(const Cursor& in, Surroundings where) {
  const Token& token = in.peek();
  const Token& before = in.previous();
  const bool formula = in.dialect() == Dialect::kFormula;
  if (token.is_number()) {
    // Not "B 240" or "(2) 14 ms", which are labels.
    if (before.closes()) return formula || !token.spaced || before.sign != Sign::kCloseRound;
    return formula && !where.after_units && !starts_number(before);
  }
  if (token.sign == Sign::kBar) return !where.in_bars;
  if (token.opens()) {
    const bool may_be_remark = where.outermost && in.dialect() != Dialect::kExpression &&
                               token.is_any(Sign::kOpenRound, Sign::kOpenSquare) && (token.spaced || where.after_units);
    return !may_be_remark || !bracket_holds_remark(in, where.after_units);
  }
  if (!token.is_word() || word_infix(in).level != Level::kNone) return false;
  const std::string_view function = called_function(in);
  if (function == "frac") refuse_mixed_number(in);
  // "14 ms FFN" is a remark, even where F and N are given.
  if (where.after_units && in.dialect() == Dialect::kAnswer && token.text.size() > 1) return !function.empty();
  return is_value_word(in);
}

void refuse_unclear_divisor(const Cursor& in, const Token& divisor) {
  const Token& next = in.peek();
  const bool bracketed = divisor.sign == Sign::kOpenRound && in.previous().sign == Sign::kCloseRound;
  // Most who write 1/2 BD mean half of BD.
  const bool fraction = &divisor == &in.previous() && divisor.whole && !divisor.spaced && in.back(3).whole &&
                        in.back(4).sign != Sign::kCaret;
  if (!next.spaced || !(bracketed || fraction || next.is("max") || next.is("min"))) return;
  refuse(ErrorCode::kAmbiguous, "Is this part of the divisor? Write * before it, or bracket the divisor.", next.span,
         concat({"* ", in.typed(next.span)}));
}

bool take_ratio_mark(Cursor& in) {
  const std::size_t hyphen = in.peek().sign == Sign::kMinus && in.peek(1).is("fold") ? 1 : 0;
  const Token& mark = in.peek(hyphen);
  const bool letter = (mark.is("x") || mark.is("X")) && !in.names().knows(mark.text);
  if (mark.sign != Sign::kCross && !letter && !mark.is("fold")) return false;
  const Token& next = in.peek(hyphen + 1);
  const bool remark =
      next.is_word() && !is_value_word(in, hyphen + 1) &&
      (next.is("the") ? !mark.spaced
                      : is_connective(next.text) || vocabulary().comparatives.contains(next.text) ||
                            vocabulary().totals.contains(next.text) || vocabulary().extremes.contains(next.text) ||
                            vocabulary().multipliers.contains(next.text)) &&
      !(vocabulary().hedges.contains(next.text) && starts_number(in.peek(hyphen + 2)));
  const bool aside = next.sign == Sign::kOpenRound && next.spaced && !mark.spaced && in.peek(hyphen + 2).is_word() &&
                     !starts_operand(in, hyphen + 2);
  if (!next.is_end() && !next.ends_clause() && !remark && !aside) return false;
  if (in.dialect() == Dialect::kFormula) return false;
  in.found.plain_mark = mark.span;
  in.at += hyphen + 1;
  return true;
}

}  // namespace scaling
