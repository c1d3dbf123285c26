#include "core/reader/grammar/unit_phrase.h"

#include <string>

#include "core/base/text.h"
#include "core/reader/grammar/nouns.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/grammar/operands.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/unit_words.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/unit_names.h"

namespace scaling {
namespace {

using Doubt = Unit::Doubt;

[[noreturn]] void refuse_bits_or_bytes(const Token& word) {
  refuse(ErrorCode::kAmbiguous,
         concat({"As a rate, ", in_quotes(word.text), " could be bits or bytes. Write as GB/s or Gbit/s."}), word.span,
         spelt_as_bytes(word.text));
}

[[noreturn]] void refuse_letter_m(const Token& word, std::string_view likeliest) {
  refuse(ErrorCode::kAmbiguous, "This could be minutes, milliseconds or millions. Write min, ms or e6.", word.span,
         likeliest);
}

class UnitReader {
 public:
  explicit UnitReader(Cursor& in) : in_(in), start_(in.at), after_number_(in.previous().is_number()) {}

  std::optional<UnitPhrase> after_operand() {
    // Python's "5." before a unit.
    const Token& word = in_.peek(1);
    const bool point = in_.peek().sign == Sign::kPoint && in_.previous().whole;
    if (point && (word.sign == Sign::kPercent || word.is("s") || (word.word().size() > 1 && find_unit(word.text)))) {
      ++in_.at;
    }
    while (!in_.peek().is_end() && !in_.peek().is_any(Sign::kPlus, Sign::kCloseRound, Sign::kComma) &&
           (item() || denominator())) {
    }
    return finished();
  }

  std::optional<UnitPhrase> alone() {
    const Token& word = in_.peek();
    const bool per = in_.previous().is("per");
    if (per || in_.previous().sign == Sign::kSlash) {
      if (!formula() || word.text.size() > 1) divisor(per, 1);
    } else if (const std::optional<Unit> unit = find_unit(word.text);
               unit && unit->factor != 1 && word.text.size() > 1) {
      // Not "bytes" or "flops", which are more likely variables that were never set.
      ++in_.at;
      apply(*unit, 1);
    }
    return finished();
  }

 private:
  [[nodiscard]] bool formula() const { return in_.dialect() == Dialect::kFormula; }
  [[nodiscard]] bool is_name(const Token& word) const { return in_.names().dimension(word.text).has_value(); }

  /// Whether the word `ahead` is being called, or has a member taken.
  [[nodiscard]] bool is_applied(std::size_t ahead) const {
    return !called_function(in_, ahead).empty() || (is_member(in_, ahead + 1) && is_value_word(in_, ahead));
  }

  [[nodiscard]] bool is_unit_or_noun(std::size_t ahead) const {
    const Token& word = in_.peek(ahead);
    if (!word.is_word() || is_applied(ahead)) return false;
    if (word.text.size() == 1) return (word.is("s") || word.is("B")) && !is_name(word);
    return find_unit(word.text) || is_noun(word.text);
  }

  std::optional<UnitPhrase> finished() {
    if (in_.at == start_) return std::nullopt;
    if (lower_case_b_ != nullptr && phrase_.dimension.seconds < 0) refuse_bits_or_bytes(*lower_case_b_);
    // The s of TFLOPs can only mean "per second" where no time is written.
    if (flops_ != Doubt::kNone && phrase_.dimension == kFlops && !formula() &&
        in_.takes_other_reading() != (flops_ == Doubt::kRateOrCount)) {
      phrase_.dimension = kFlopRate;
    }
    in_.found.has_unit = in_.found.has_unit || phrase_.has_unit;
    return phrase_;
  }

  /// Applies the unit that was just taken, with any power after it.
  void apply(const Unit& unit, double power) {
    if (unit.doubt == Doubt::kBytesOrBits) lower_case_b_ = &in_.previous();
    if (unit.doubt == Doubt::kCountOrRate || unit.doubt == Doubt::kRateOrCount) flops_ = unit.doubt;
    if (in_.take(Sign::kCaret)) {
      const std::optional<double> exponent = take_whole_exponent(in_);
      if (!exponent) in_.unexpected();
      power *= *exponent;
    }
    const Unit product = times_power({phrase_.factor, phrase_.dimension}, unit, power);
    phrase_.factor = product.factor;
    phrase_.dimension = product.dimension;
    phrase_.has_unit = true;
  }

  bool scale(double factor) {
    ++in_.at;
    phrase_.factor *= factor;
    in_.found.has_scale = scaled_ = true;
    return true;
  }

  bool plain_mark(double factor, std::size_t tokens = 1) {
    in_.found.plain_mark = {in_.peek().span.start, in_.peek(tokens - 1).span.end};
    in_.at += tokens;
    phrase_.factor *= factor;
    in_.found.has_scale = in_.found.has_scale || factor != 1;
    return true;
  }

  /// Takes a unit of one word, or of a prefix and a word: "\mu s", "milli seconds".
  std::optional<Unit> unit_word() {
    const Token& word = in_.peek();
    std::optional<Unit> unit = find_unit(word.text);
    const std::size_t stem = in_.peek(1).sign == Sign::kMinus && !in_.peek(1).spaced && word.text.size() > 2 ? 2 : 1;
    if (!unit && unit_words().detached_prefixes.contains(word.text) && !is_name(word)) {
      unit = find_unit(concat({word.text, in_.peek(stem).word()}));
      // But "3.8m seconds" may be millions.
      const bool letter = word.text.size() == 1;
      if (unit && letter && (unit->dimension != kSeconds || is_upper(word.text[0]))) unit.reset();
      if (unit && word.is("m") && in_.peek(stem).spaced && !word.spaced) refuse_letter_m(word, "e6");
      if (unit) in_.at += stem;
    }
    if (unit) ++in_.at;
    return unit;
  }

  /// One scale, unit or noun that multiplies.
  bool item() {
    const Token& token = in_.peek();
    if (token.is_word()) return !is_applied(0) && word_item();
    if (token.sign == Sign::kPercent) return !phrase_.has_unit && plain_mark(0.01);
    if (token.sign == Sign::kDollar && !phrase_.has_unit) {
      ++in_.at;
      apply({1, kDollars}, 1);
      return true;
    }
    if (token.opens_group() && !phrase_.has_unit) return bracketed(1);
    // In PF-days and petaflop/s-days, a time multiplies a rate.
    const bool flop_rate = phrase_.dimension == kFlopRate || (phrase_.dimension == kFlops && flops_ != Doubt::kNone);
    if (token.sign == Sign::kMinus && !token.spaced && flop_rate && is_time_word(in_.peek(1).word())) {
      ++in_.at;
      phrase_.dimension = kFlopRate;
      flops_ = Doubt::kNone;
      return divisor(false, 1);
    }
    // 16-way, GPU-hours, FLOP*B
    const bool joins =
        token.is_any(Sign::kMinus, Sign::kStar, Sign::kRaisedDot) && !token.spaced && !in_.peek(1).spaced &&
        is_unit_or_noun(1) && !is_name(in_.peek(1)) &&
        (token.sign == Sign::kMinus ? !phrase_.has_unit || below_ : phrase_.has_unit || phrase_.has_noun);
    if (!joins) return false;
    ++in_.at;
    if (divisor(false, below_ && token.sign != Sign::kStar ? -1 : 1)) return true;
    --in_.at;
    return false;
  }

  bool word_item() {
    const Token& word = in_.peek();
    if (word.is("per")) return in_.peek(1).is("cent") && plain_mark(0.01, 2);
    if (word.text.size() == 1 && !phrase_.has_unit && !phrase_.has_noun) return letter();
    if (yields_to_names(word)) return false;
    const std::size_t start = in_.at;
    if (const std::optional<Unit> unit = unit_word()) {
      // After one unit, another counts only as in "GB s^-1" and "per chip hour".
      const bool raised = in_.peek().sign == Sign::kCaret;
      const bool divides = below_ && !raised && unit->dimension == kSeconds && is_noun(in_.before_previous().word());
      if (phrase_.has_unit && !raised && !divides) {
        in_.at = start;
        return false;
      }
      apply(*unit, divides ? -1 : 1);
      return true;
    }
    const std::size_t point = in_.peek(1).sign == Sign::kMinus ? 2 : 1;
    if (word.is("floating") && in_.peek(point).is("point")) return plain_mark(1, point + 1);
    if (!phrase_.has_unit) {
      if (scaled_ && word.is("of") && is_one_unit(in_.peek(1), in_.peek(2))) {  // 2 tenths of a second
        in_.at += 2;
        return true;
      }
      if (unit_words().percents.contains(word.text)) return plain_mark(0.01);
      if (in_.expected == kSeconds && unit_words().unclear_millions.contains(word.text) && in_.peek(1).is_end()) {
        refuse_letter_m(word, word.is("mn") ? "min" : "ms");
      }
      if (const std::optional<double> factor = scale_word(word.text)) return scale(*factor);
      const std::optional<double> suffix = word.text.size() > 2 ? scale_of_noun(word.text) : find_suffix(word.text);
      if (suffix) return !formula() && scale(*suffix);
      if (in_.before_previous().sign == Sign::kSlash && after_number_ &&
          in_.take_word(number_words().ordinal_endings)) {
        return true;  // 1/4th
      }
    }
    if (!is_noun(word.text) && !(word.is("total") ? is_unit_or_noun(1) : !phrase_.has_unit && is_subjects_noun(in_))) {
      return false;
    }
    if (in_.dialect() == Dialect::kExpression && is_name(word)) in_.found.shadowed = word.span;
    phrase_.has_noun = true;
    return plain_mark(1);
  }

  /// Whether a word that is made of names, such as GB where G and B are given, is to be read as those.
  bool yields_to_names(const Token& word) {
    if (formula()) {
      const bool rate = in_.peek(1).sign == Sign::kSlash && in_.peek(2).is("s") && !is_name(in_.peek(2));
      const std::size_t names = in_.names().split(word.text).size();
      const bool prose = names > 3 && word.spaced && !is_upper(word.text[1]);
      return !rate && !prose && names > 0;
    }
    if (word.text.size() == 1) return is_name(word);
    if (word.spaced && (after_number_ || !is_upper(word.text[1]))) return false;
    if (!is_upper(word.text[1]) || !in_.names().knows(word.text)) return false;
    if (!after_number_ || !find_unit(word.text)) return true;
    in_.found.shadowed = word.span;
    return false;
  }

  /// In "235 t/s" and "2 q/s" the letter stands for tokens, queries or requests.
  [[nodiscard]] bool is_initial_in_rate(const Token& word) const {
    const bool rate = in_.expected ? *in_.expected == kPerSecond : !word.is("T") && !is_name(word);
    return rate && unit_words().rate_initials.contains(word.text) && in_.peek(1).sign == Sign::kSlash &&
           is_unit_or_noun(2);
  }

  /// A single letter: a suffix, a unit, a prefix that stands apart, or a name.
  bool letter() {
    const Token& word = in_.peek();
    const bool before_unit = is_unit_or_noun(1);
    if (is_initial_in_rate(word)) {
      phrase_.has_noun = true;
      return plain_mark(1);
    }
    if (formula()) {
      const bool rate = word.is("B") && in_.peek(1).sign == Sign::kSlash && in_.peek(2).is("s");
      if (yields_to_names(word) || !(rate || (word.is("s") && word.spaced) || (word.is("u") && before_unit))) {
        return false;
      }
    } else if (is_name(word)) {
      const Token& next = in_.peek(1);
      const bool in_product = next.sign == Sign::kCaret || (next.opens() && !next.spaced) ||
                              (next.is_word() && !before_unit && is_name(next));
      if (!after_number_ || in_product || !(find_unit(word.text) || find_suffix(word.text))) return false;
      if (word.is("S") || word.is("P")) return false;
      const bool per_unit = next.sign == Sign::kSlash && !next.spaced && is_unit_or_noun(2);
      if (!before_unit && !per_unit) in_.found.shadowed = word.span;
    }
    if (word.is("b") || (word.is("B") && !formula())) return letter_b(before_unit);
    if (const std::optional<Unit> unit = unit_word()) {
      apply(*unit, 1);
      return true;
    }
    if (!before_unit && (in_.expected ? *in_.expected == kSeconds && same_in_any_case(word.text, "m") : word.is("m"))) {
      if (word.is("M") && (in_.at > 1 || !in_.peek(1).is_end())) return scale(1e6);
      if (!in_.peek(1).is_number()) refuse_letter_m(word, in_.expected ? "ms" : "e6");
      ++in_.at;  // 4m 10s
      apply({60, kSeconds}, 1);
      return true;
    }
    std::optional<double> factor = find_suffix(word.text);
    if (const std::optional<Unit> prefixed = before_unit ? find_unit(concat({word.text, "B"})) : std::nullopt) {
      factor = prefixed->factor;  // 3.3 E FLOPs
    }
    return factor && scale(*factor);
  }

  bool letter_b(bool before_unit) {
    const Token& word = in_.peek();
    bool billions = before_unit && !scaled_;
    if (word.is("b") && !billions) {
      billions = !scaled_ && in_.expected && in_.expected->bytes == 0;
      if (!billions) {
        refuse(ErrorCode::kAmbiguous, "“b” could be bits, bytes or billions. Write the word.", word.span, " bytes");
      }
    } else if (!billions && !scaled_ && in_.peek(1).sign != Sign::kCaret) {
      // Nobody means billions by "2^34 B", or by the "2 B" of an element.
      const bool surely_bytes =
          word.spaced && (in_.previous().number <= 4 || in_.before_previous().sign == Sign::kCaret);
      if (!in_.found.billions && !surely_bytes) in_.found.billions = word.span;
      const bool usually_billions = !word.spaced && (in_.peek(1).sign != Sign::kSlash || !in_.peek(2).is("s"));
      billions = in_.takes_other_reading() != usually_billions;
    }
    if (billions) return scale(1e9);
    ++in_.at;
    apply({1, kBytes}, 1);
    return true;
  }

  /// "/s", "per chip", "a second", or \frac{GB}{s}.
  bool denominator() {
    const std::size_t start = in_.at;
    const Token& token = in_.peek();
    if (token.is_word() && called_function(in_) == "frac") {
      const UnitPhrase before = phrase_;
      ++in_.at;
      if (!phrase_.has_unit && bracketed(1) && bracketed(-1)) return true;
      phrase_ = before;
    } else if (token.sign == Sign::kSlash) {
      // With no unit before it a slash is plain division, except in "5 /s" as we print it.
      ++in_.at;
      const bool tight = start > start_ || (after_number_ && token.spaced && !in_.peek().spaced);
      if (tight && (divisor(false, -1) || bracketed(-1))) return true;
    } else if (start > start_ && in_.take_word("per")) {
      if (divisor(true, -1)) return true;
    } else if (in_.take_word(vocabulary().distributives) && start > start_ && in_.peek().is_word()) {
      const std::optional<Unit> unit = find_unit(in_.peek().text);
      const bool divides = unit ? unit->dimension == kSeconds : is_noun(in_.peek().text) && in_.peek(1).is_end();
      if (divides && divisor(true, -1)) return true;
    }
    in_.at = start;
    return false;
  }

  /// A unit or noun where a name could also stand. In "2 GB per widget", any plain word is a noun.
  bool divisor(bool per, double power) {
    const Token& word = in_.peek();
    if (!word.is_word() || is_applied(0)) return false;
    const bool surely_unit = word.is("s") ? !word.spaced && !formula() : word.is("B") && phrase_.dimension == kFlops;
    if (!surely_unit && (!per || word.text.size() == 1) && in_.names().knows(word.text) &&
        (is_name(word) || is_upper(word.text[0]))) {
      return false;
    }
    if (const std::optional<Unit> unit = unit_word()) {
      apply(*unit, power);
      below_ = false;
      return true;
    }
    // "x / layers" is more likely a variable that was never set.
    const bool plural =
        word.text.back() == 's' && !word.is("pass") && !word.is("axis") && in_.previous().sign == Sign::kSlash;
    const bool any_word = per && (phrase_.has_unit || phrase_.has_noun || in_.found.has_unit || formula());
    if (any_word ? word.text.size() == 1 || starts_number(word) : plural || !is_noun(word.text)) return false;
    ++in_.at;
    below_ = power < 0;
    return true;
  }

  /// Units in brackets, as in "14 (ms)" and "tokens/(s·chip)". Takes nothing unless that is all that they hold.
  bool bracketed(double power) {
    if (!in_.peek().opens_group() || !in_.peek(1).is_word()) return false;
    const std::size_t start = in_.at;
    const UnitPhrase before = phrase_;
    ++in_.at;
    bool read = divisor(false, power);
    while (read && !in_.peek().closes()) {
      const bool divides = in_.take(Sign::kSlash) || in_.take_word("per");
      if (!divides && in_.peek().is_any(Sign::kStar, Sign::kRaisedDot, Sign::kMinus)) ++in_.at;
      read = divisor(false, divides ? -power : power);
    }
    if (read) {
      ++in_.at;
      return true;
    }
    in_.at = start;
    phrase_ = before;
    return false;
  }

  Cursor& in_;
  std::size_t start_;
  bool after_number_;
  UnitPhrase phrase_;
  bool scaled_ = false;
  bool below_ = false;  // the last word was a noun that divides
  Doubt flops_ = Doubt::kNone;
  const Token* lower_case_b_ = nullptr;
};

}  // namespace

std::optional<UnitPhrase> take_units(Cursor& in) {
  const Token& next = in.peek();
  const bool leads_to_word = (next.opens_group() || next.is_any(Sign::kMinus, Sign::kSlash)) && in.peek(1).is_word();
  if (!next.is_word() && !next.is_any(Sign::kPercent, Sign::kDollar, Sign::kPoint) && !leads_to_word) {
    return std::nullopt;
  }
  return UnitReader(in).after_operand();
}

std::optional<UnitPhrase> take_lone_unit(Cursor& in) { return UnitReader(in).alone(); }

}  // namespace scaling
