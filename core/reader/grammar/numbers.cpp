#include "core/reader/grammar/numbers.h"

#include <cmath>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/language/syntax/tree.h"
#include "core/reader/tokens/numeral.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/unit_words.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/unit_names.h"

namespace scaling {
namespace {

/// Copying 2.6 × 10¹¹ from a page often gives "2.6 × 1011", 10⁻⁵ gives "10-5", and people write 10e11 for 10^11.
void refuse_lost_exponent(const Cursor& in, const Token& significand) {
  const Token& ten = in.peek(1);
  const std::string_view digits = in.typed(ten.span);
  if (!ten.is_number() || significand.number < 1 || significand.number >= 10 || !digits.starts_with("10")) return;
  std::string exponent(digits.substr(2));
  Span span = ten.span;
  if (exponent.empty() && in.peek(2).sign == Sign::kMinus && !in.peek(2).spaced && in.peek(3).whole &&
      !in.peek(3).spaced) {
    exponent = concat({"-", in.typed(in.peek(3).span)});
    span.end = in.peek(3).span.end;
  } else if (exponent.starts_with('e') || exponent.starts_with('E')) {
    exponent.erase(0, 1);
  } else {
    // 8 × 1024 and 2 * 108 are ordinary products.
    const int signs_of_loss = (significand.whole ? 0 : 1) + (in.peek().sign == Sign::kStar ? 0 : 1);
    if (!ten.whole || exponent.empty() || exponent.size() > 2 || exponent[0] == '0') return;
    if (signs_of_loss < (exponent == "24" ? 2 : 1) || is_times(in.peek(2))) return;
  }
  refuse(ErrorCode::kAmbiguous,
         concat({"An exponent may have been lost: is this 10^", exponent, ", or ", in.typed(span),
                 "? If it is the second, put it in brackets."}),
         span, concat({"10^", exponent}));
}

/// The exponent of a power of ten that follows a numeral.
std::optional<double> take_power_of_ten(Cursor& in, bool divides) {
  const Token& significand = in.previous();
  const std::size_t start = in.at;
  const bool star = in.peek().sign == Sign::kStar;
  if ((in.peek().is("e") || in.peek().is("E")) && !in.names().knows(in.peek().text)) {
    ++in.at;
    in.take(Sign::kCaret);
  } else {
    if (is_times(in.peek())) {
      refuse_lost_exponent(in, significand);
      ++in.at;
    }
    if (in.peek().number != 10 || in.peek(1).sign != Sign::kCaret) {
      in.at = start;
      return std::nullopt;
    }
    in.at += 2;
  }
  const std::optional<double> exponent = take_whole_exponent(in);
  if (!exponent || in.peek().sign == Sign::kCaret) {
    in.at = start;
    return std::nullopt;
  }
  // A program reads 8/2*10^3 from the left; a person who writes 6.7*10^7 / 9*10^10 does not.
  if (divides && star && significand.whole && !in.found.has_scientific) {
    const Span span = in.since(significand.span.start);
    refuse(ErrorCode::kAmbiguous, "Is the power of ten part of the divisor? Brackets will say.", span,
           concat({"(", in.typed(span), ")"}));
  }
  in.found.has_scientific = true;
  return exponent;
}

/// "twenty-four", "two hundred and forty", "three quarters", "half a million", "one and a half".
std::optional<double> take_number_words(Cursor& in) {
  if (is_one_unit(in.peek(), in.peek(1))) {
    ++in.at;
    return 1;
  }
  const std::size_t start = in.at;
  double total = 0;
  double group = 0;
  double room = 100;  // a small number may follow only if it is below this
  for (std::size_t skipped = 0; in.peek(skipped).is_word(); skipped = 0) {
    const bool started = in.at > start;
    const bool joined = started && in.peek().is("and");
    if (joined) ++skipped;
    if (started && (in.peek(skipped).is("a") || in.peek(skipped).is("an"))) ++skipped;
    const std::string_view word = in.peek(skipped).word();
    const std::optional<double> small = small_number(word);
    const std::optional<double> scale = scale_word(word);
    if (small && *small < room && (!joined || room == 100)) {
      group += *small;
      room = *small >= 20 ? 10 : 0;
    } else if (scale && joined && *scale < 1) {
      group += *scale * scale_word(in.previous().text).value_or(1);  // a million and a half
      room = 0;
    } else if (scale && !joined) {
      if (group == 0 && total != 0) std::swap(group, total);
      group = (started ? group : 1) * *scale;
      if (*scale >= 1000) total += std::exchange(group, 0);
      room = *scale >= 100 ? 100 : 0;
    } else {
      break;
    }
    in.at += skipped + 1;
    const bool hyphen =
        in.peek().sign == Sign::kMinus && !in.peek().spaced && !in.peek(1).spaced && in.peek(1).is_word();
    if (hyphen && starts_number(in.peek(1))) ++in.at;
  }
  if (in.at == start) return std::nullopt;
  // "half an hour", "a tenth of a second"
  const std::size_t of = in.peek().is("of") ? 1 : 0;
  if (group < 1 && total == 0 && find_unit(in.peek(of + 1).word()) &&
      vocabulary().articles.contains(in.peek(of).word())) {
    in.at += of + 1;
  }
  return total + group;
}

}  // namespace

bool is_times(const Token& token) { return token.is_times_sign() || token.is("x") || token.is("X"); }

bool is_one_unit(const Token& article, const Token& unit) {
  return vocabulary().articles.contains(article.word()) && is_time_word(unit.word());
}

bool starts_number(const Token& token) {
  return token.is_number() ||
         (token.is_word() && token.text.size() > 2 &&
          (small_number(token.text) || scale_word(token.text) || number_words().doubles.contains(token.text)));
}

std::optional<double> take_whole_exponent(Cursor& in) {
  const std::size_t start = in.at;
  const bool bracketed = in.take(Sign::kOpenRound) || in.take(Sign::kOpenBrace);
  const bool negative = in.take(Sign::kMinus);
  if (!negative) in.take(Sign::kPlus);
  if (in.peek().whole && (!bracketed || in.peek(1).closes())) {
    const double exponent = in.next().number;
    if (bracketed) ++in.at;
    return negative ? -exponent : exponent;
  }
  in.at = start;
  return std::nullopt;
}

std::optional<double> take_number(Cursor& in) {
  if (in.peek().is_word()) return in.take_word(number_words().doubles) ? 2 : take_number_words(in);
  if (!in.peek().is_number()) return std::nullopt;
  const bool divides = in.previous().sign == Sign::kSlash;
  const bool is_exponent = in.previous().sign == Sign::kCaret ||
                           (in.previous().sign == Sign::kMinus && in.before_previous().sign == Sign::kCaret);
  const Token& numeral = in.next();
  const bool may_go_on =
      in.peek().is_word() || in.peek().is_number() || (is_times(in.peek()) && in.peek(1).number >= 10);
  if (is_exponent || !may_go_on) return numeral.number;
  const std::optional<double> exponent = take_power_of_ten(in, divides);
  const double value = exponent ? times_power_of_ten(numeral.number, *exponent) : numeral.number;
  if (!std::isfinite(value)) refuse_too_large(in.since(numeral.span.start));
  return value;
}

}  // namespace scaling
