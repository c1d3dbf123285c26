#include "core/reader/sentence/prose.h"

#include <algorithm>
#include <optional>
#include <string>

#include "core/base/first_use.h"
#include "core/base/text.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/grammar/questions.h"
#include "core/reader/sentence/bounds.h"
#include "core/reader/sentence/figures.h"
#include "core/reader/sentence/qualifiers.h"
#include "core/reader/sentence/runs.h"
#include "core/reader/sentence/working.h"
#include "core/reader/words/agreement.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/unit_words.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/format.h"

namespace scaling {
namespace {

using Bound = Subject::Bound;

constexpr std::size_t kLongestPhrase = 5;

/// Reads the tokens on one side of the answer, from the left. Each step takes what it can account for, or asks.
class Prose {
 public:
  Prose(const Line& line, TokenRange range) : line_(line), subject_(line.subject()), at_(range.first) {
    place_.limit = range.last;
    int depth = 0;
    bool has_working = false;
    for (std::size_t at = range.first; at < range.last && is_lead(); ++at) {
      depth += line[at].nesting();
      const bool leads_on = line[at].sign == Sign::kArrow || words_.consequences.contains(line.word(at)) ||
                            (words_.roundings.contains(line.word(at)) && at > range.first);
      has_working = has_working || starts_number(line[at]) || line[at].is_relation();
      if (depth == 0 && leads_on && has_working) argument_end_ = at;
      if (depth == 0 && (leads_on || ends_clause(at))) statement_ = at + 1;
    }
  }

  WrittenBound check() {
    while (at_ < place_.limit) {
      place_.is_argument = is_lead() && at_ < argument_end_;
      place_.is_statement = is_lead() && at_ >= statement_;
      place_.is_bracketed = depth_ > 0;
      place_.is_reason = place_.is_reason && !place_.is_statement;
      if (take_phrase() || take_per() || take_scale() || take_run()) continue;
      if (line_[at_].is_word()) {
        check_word();
      } else {
        check_sign();
      }
      ++at_;
    }
    return bound_;
  }

 private:
  [[nodiscard]] bool is_lead() const { return place_.limit <= line_.answer.first; }

  /// Not the point of "approx. 14".
  [[nodiscard]] bool ends_clause(std::size_t at) const {
    const Token& token = line_[at];
    if (token.sign == Sign::kPoint) return line_[at + 1].spaced && !words_.hedges.contains(line_.word(at - 1));
    return token.ends_clause() || token.is_any(Sign::kColon, Sign::kLongDash);
  }

  /// Whether only hedges stand between `at` and the answer.
  [[nodiscard]] bool reaches_answer(std::size_t at) const {
    while (at < place_.limit && (line_[at].is_roughly() || words_.hedges.contains(line_.word(at)))) ++at;
    return at == line_.answer.first;
  }

  /// The end of the longest phrase of `list` that starts here, or 0. "all-gather" and "i.e" are two words each.
  [[nodiscard]] std::size_t phrase_end(const WordList& list) const {
    std::string phrase;
    std::size_t end = 0;
    std::size_t at = at_;
    for (std::size_t words = 0; words < kLongestPhrase && at < place_.limit; ++words) {
      if (!line_[at].is_word() && (words == 0 || !line_[at].is_number())) break;
      phrase += concat({words == 0 ? "" : " ", line_[at].is_word() ? line_.word(at) : line_.typed(only(at))});
      if (list.contains(phrase)) end = at + 1;
      ++at;
      if (line_[at].is_any(Sign::kMinus, Sign::kPoint) && !line_[at].spaced && !line_[at + 1].spaced) ++at;
    }
    return end;
  }

  bool take_phrase() {
    const std::string_view word = line_.word(at_);
    if (words_.roundings.contains(word)) {
      at_ += words_.rounding_directions.contains(line_.word(at_ + 1)) ? 2 : 1;
      if (line_.word(at_) == "from") ++at_;
      return true;
    }
    if (words_.headings.contains(word) && line_[at_ + 1].whole && at_ + 1 < place_.limit) {
      at_ += 2;
      return true;
    }
    const std::size_t harmless = std::max(phrase_end(words_.hedges), phrase_end(words_.topics));
    const std::size_t near = phrase_end(words_.near_bounds);
    const std::size_t above = phrase_end(words_.lower_bounds);
    const std::size_t end = std::max({harmless, near, above, phrase_end(words_.upper_bounds)});
    if (end == 0 || (end == at_ + 1 && end != near && !is_bound_word(end == harmless))) return false;
    if (end == near && subject_.is_exact) line_.ask({at_, end}, "makes this rough, but an exact count is asked for.");
    if (end != harmless && end != near) {
      note_bound({at_, end}, {end == above ? Bound::kAbove : Bound::kBelow, end == phrase_end(words_.strict_bounds)});
    }
    at_ = end;
    return true;
  }

  /// Not the "over" of "over ICI", the "max" of "max(a, b)" or the "min" of "T (min)".
  [[nodiscard]] bool is_bound_word(bool is_harmless) const {
    const std::string_view word = line_.word(at_);
    if (words_.conditions.contains(word)) return is_lead() && reaches_answer(at_ + 1);
    const bool may_be_unit = line_.expected == kSeconds && !line_.written.has_unit && find_unit(word);
    const bool is_call = line_[at_ + 1].opens() && !line_[at_ + 1].spaced;
    const bool is_label = words_.extremes.contains(word) && is_descriptive(line_.word(at_ + 1));
    return !is_harmless && !may_be_unit && !is_call && !is_label;
  }

  void note_bound(TokenRange mark, WrittenBound bound) {
    if (place_.is_argument) return;
    check_bound(line_, mark, bound.side);
    bound_ = bound;
  }

  bool take_per() {
    const bool says_nothing =
        place_.is_argument || (words_.singles.contains(line_.word(at_)) && reaches_answer(at_ + 1));
    if (says_nothing || !is_per_mark(line_, at_)) return false;
    at_ = check_per(line_, at_);
    return true;
  }

  /// "70B (in billions)"
  bool take_scale() {
    const double scale = scale_word(line_.word(at_)).value_or(0);
    if (scale < 1000 || place_.is_argument) return false;
    check_unit({scale, line_.expected});
    ++at_;
    return true;
  }

  bool take_run() {
    const std::string_view word = line_.word(at_);
    if (word.size() > 1 && is_among(word[0], 'x', 'X') && std::ranges::all_of(word.substr(1), is_digit)) {
      line_.ask_if_arithmetic(only(at_), concat({"* ", word.substr(1)}));
    }
    if (word == "x" && line_[at_ + 1].is_number()) {
      if (!is_dash()) refuse_operator(Sign::kStar);
      ++at_;
      return true;
    }
    const TokenRange run = run_at(line_, at_, place_.limit);
    if (run.last == at_) return false;
    at_ = check_run(line_, run, place_);
    return true;
  }

  void check_word() {
    const std::string_view word = line_.word(at_);
    if (const auto known = words_.operations.find(word); known != words_.operations.end() && !place_.is_argument) {
      line_.ask_if_arithmetic(only(at_), known->second[0] == '^' && line_.expected != kCount ? "" : known->second);
    }
    if (words_.corrections.contains(word)) {
      if (is_lead()) return;
      refuse_correction();
    }
    if (is_changer(word)) line_.ask_if_arithmetic(only(at_), "");
    if (words_.conditions.contains(word) && !(word == "of" && !place_.condition.empty())) place_.condition = word;
    place_.is_reason = place_.is_reason || (!place_.is_statement && words_.reasons.contains(word));
    if (place_.is_argument ? is_known(word) : check_special_word(word) || is_known(word)) return;
    // Whatever stands alone before = is the reader's own name for the answer.
    const bool is_name = is_lead() && line_[at_ + 1].is_any(Sign::kEquals, Sign::kApproximately) &&
                         !line_[at_ - 1].is_word() && line_.typed(only(at_ + 1)) != "'s" && !word.contains('\'');
    const bool is_heading =
        is_lead() && word.size() <= 3 && is_digit(word.back()) && line_[at_ + 1].sign == Sign::kColon;
    if (!is_name && !is_heading) refuse_unknown_word(line_, at_);
  }

  /// "23 us, sorry, ms" most likely means 23 ms, and "23 us (actually 46)" 46 us.
  [[noreturn]] void refuse_correction() const {
    constexpr std::string_view kWhy = "takes this answer back. Give only the one that you mean.";
    const TokenRange answer = line_.answer;
    const bool is_figure = line_[answer.first].is_number() && answer.last - answer.first <= 2;
    for (std::size_t at = at_ + 1; at < place_.limit && is_figure; ++at) {
      if (find_unit(line_.word(at)).value_or(Unit{}).dimension == line_.expected && line_.expected != kCount) {
        line_.ask_offering(only(at_), kWhy, concat({line_.typed(only(answer.first)), " ", line_.typed(only(at))}));
      }
      if (!line_[at].is_number()) continue;
      const TokenRange run = run_at(line_, at, place_.limit);
      const bool keeps_unit = run.last == at + 1 && answer.last - answer.first == 2;
      const std::optional<Written> value = line_.value_of(run);
      if (!keeps_unit && !(value && value->value.dimension == line_.expected)) break;
      line_.ask_offering(
          only(at_), kWhy,
          concat({line_.typed(run), keeps_unit ? " " : "", keeps_unit ? line_.typed(only(answer.first + 1)) : ""}));
    }
    line_.ask(only(at_), kWhy);
  }

  [[nodiscard]] bool is_known(std::string_view word) const {
    if (words_.negations.contains(word)) return false;
    const bool in_working =
        (place_.is_argument || place_.is_reason) &&
        (words_.comparatives.contains(word) || words_.distributives.contains(word) || find_unit(word));
    return is_connective(word) || is_descriptive(word) || words_.totals.contains(word) ||
           words_.extremes.contains(word) || words_.headings.contains(word) || words_.determiners.contains(word) ||
           in_working || is_own_word(subject_, word);
  }

  /// Checks a word that is harmless only in some places. Returns whether that settles it.
  [[nodiscard]] bool check_special_word(std::string_view word) const {
    const std::string_view next = line_.word(at_ + 1);
    const Written& answer = line_.written;
    check_rival(line_, at_);
    if (words_.negations.contains(word)) {
      const bool denies_topic = is_descriptive(line_.word(at_ + (is_hyphen(line_, at_ + 1) ? 2 : 1))) ||
                                next == "counting" || next == "including";
      if (is_lead() || !denies_topic) line_.ask(only(at_), "may deny this answer. Give the one that you mean.");
      return true;
    }
    if (words_.comparatives.contains(word) && !place_.is_reason) {
      check_comparative(word);
      return true;
    }
    if (const std::optional<Unit> unit = word == "percent" ? Unit{0.01} : find_unit(word); unit && !place_.is_reason) {
      check_unit(*unit);
      return true;
    }
    const bool scales = words_.multipliers.contains(word) && line_.expected != kCount && !place_.is_reason;
    const bool excludes = words_.exclusions.contains(word) && reaches_answer(at_ + 1) && is_lead() &&
                          !(word == "by" && (answer.is_ratio || asks_about(subject_, "factor")));
    if (scales || excludes) line_.ask_if_arithmetic(only(at_), "");
    if (word == "to" && !is_lead() && starts_number(line_[at_ + 1])) refuse_range(line_[at_].span);
    check_noun(word);
    return false;
  }

  void check_noun(std::string_view word) const {
    const std::string_view next = line_.word(at_ + 1);
    // Before the answer, "total" alone most often adds up the things on one chip.
    const bool adds_up =
        words_.totals.contains(word) && (is_lead() ? is_plural(next) : !starts_number(line_[at_ + 1]) && next != "the");
    if (adds_up) check_total(line_, only(at_), next);
    if (words_.wholes.contains(word) && line_.word(at_ - 1) == "the" && !is_descriptive(next) && !place_.is_reason) {
      check_total(line_, only(at_), "");
    }
    if (!is_countable(word) || place_.is_reason) return;
    check_named_thing(line_, at_);
    if (!is_plural(word)) return;
    if (words_.spreads.contains(place_.condition) && is_same_noun(word, "chip")) check_total(line_, only(at_), word);
    const bool are_parts = next == "of" && is_lead() && reaches_answer(at_ + 2) && line_.expected != kCount;
    if (are_parts && !is_per(subject_, word))
      line_.ask({at_, at_ + 2}, "makes this a part, but the whole is asked for.");
    const bool labels_count = line_.expected == kCount && !line_.is_formula() && place_.condition.empty() &&
                              is_lead() && line_[at_ + 1].is_any(Sign::kEquals, Sign::kColon);
    if (labels_count && !is_count_of(subject_, word)) line_.ask(only(at_), "is not what is counted here.");
  }

  /// "2x faster" is a ratio, "23 us longer" a difference, and "50% more" either.
  void check_comparative(std::string_view word) const {
    const Written& answer = line_.written;
    if (line_.expected == kCount && answer.unit < 1) {
      line_.ask_offering(only(at_), "could make this the change, or the ratio that it leads to. Give one plain number.",
                         concat({words_.decreases.contains(word) ? "1 - " : "1 + ", format(answer.value.value, "%")}));
    }
    const auto names_ratio = [&](const Token& token) { return words_.multipliers.contains(token.word()); };
    const bool is_ratio =
        answer.is_ratio || (line_.expected == kCount && (subject_.question.contains("many times") ||
                                                         std::ranges::any_of(line_.tokens.all(), names_ratio)));
    const bool is_label = word != "than" && is_descriptive(line_.word(at_ + 1)) && asks_about(subject_, word);
    if (!is_ratio && !is_label) line_.ask(only(at_), "makes this a difference, but the value itself is asked for.");
    if (is_ratio && !is_label && turns_ratio_over(word)) {
      line_.ask_offering(only(at_), "may turn the ratio upside down. Give it the way up that is asked for.",
                         concat({"1 / ", format_plain(answer.value.value)}));
    }
  }

  /// "2x smaller" is a half, and so is "2x faster" where times are compared.
  [[nodiscard]] bool turns_ratio_over(std::string_view word) const {
    if (subject_.is_unknown || asks_about(subject_, word) || line_.written.value.value <= 1) return false;
    const bool compares_times = subject_.question.contains("time ") || subject_.question.contains("time?");
    return words_.decreases.contains(word) || (words_.quickenings.contains(word) && compares_times);
  }

  /// A unit away from the number must be the one that the number has, or name a kind of thing: "FLOPs-bound".
  void check_unit(const Unit& unit) const {
    const Written& answer = line_.written;
    const bool repeats = at_ == line_.answer.last && line_.expected != kSeconds;  // 1 MiB bytes
    const bool is_label =
        unit.factor == 1 && (is_lead() || repeats || unit.dimension != line_.expected || !answer.has_unit);
    if (is_label || is_same_setting(unit.factor / answer.unit, 1)) return;
    const bool is_missing = !answer.has_unit && unit.dimension == line_.expected;
    line_.ask(only(at_), "is not beside the number. If it is the answer’s unit, put it straight after it.",
              is_missing ? line_.typed(only(at_)) : "");
  }

  void check_sign() {
    const Token& token = line_[at_];
    depth_ += token.nesting();
    if (depth_ < 0)
      refuse(ErrorCode::kSyntax, concat({in_quotes(line_.typed(only(at_))), " closes nothing."}), token.span);
    const bool before_figure = starts_number(line_[at_ + 1]) || line_[at_ + 1].is_any(Sign::kTilde, Sign::kDollar);
    if (token.sign == Sign::kPlusOrMinus || (token.sign == Sign::kLongDash && before_figure && !is_lead())) {
      refuse_range(token.span);
    }
    if (token.sign == Sign::kTilde && line_[at_ + 1].sign == Sign::kTilde && !is_lead()) {
      line_.ask({at_, at_ + 2}, "strikes this answer out. Give the one that you mean.");
    }
    if (token.sign == Sign::kColon && before_figure && !is_lead()) refuse_operator(Sign::kSlash);
    if (token.opens_group() || token.closes() || ends_clause(at_) || token.sign == Sign::kArrow) {
      place_.condition = {};
      place_.is_reason = place_.is_reason && !is_lead() && !token.closes() && token.sign != Sign::kPoint;
    } else if (token.is_relation()) {
      place_.has_earlier_side = place_.is_statement;
      const bool is_less = token.is_any(Sign::kLess, Sign::kLessOrEqual);
      const Bound side = is_less == is_lead() ? Bound::kBelow : Bound::kAbove;
      if (token.is_inequality()) note_bound(only(at_), {side, token.is_any(Sign::kLess, Sign::kGreater)});
    } else if (token.sign == Sign::kPlus && at_ == line_.answer.last) {
      note_bound(only(at_), {Bound::kAbove});
    } else if (token.sign == Sign::kPercent) {
      check_unit({0.01});
    } else if (token.sign != Sign::kPoint && !is_dash() && !(place_.is_argument && token.is_operator())) {
      refuse_operator(token.sign);
    }
  }

  /// A hyphen or a dash before a word, or the × of "×2".
  [[nodiscard]] bool is_dash() const {
    const Token& token = line_[at_];
    if (is_times(token)) return at_ == line_.whole.first && at_ + 1 == line_.answer.first;
    if (token.sign != Sign::kMinus || line_.typed(only(at_)) == "minus" || !line_[at_ + 1].is_word()) return false;
    return is_hyphen(line_, at_) || run_at(line_, at_ + 1, place_.limit).last == at_ + 1;
  }

  [[noreturn]] void refuse_operator(Sign sign) const {
    const Token token{.sign = sign};
    if (!token.is_operator()) line_.ask(only(at_), "has no meaning here.", "", ErrorCode::kSyntax);
    const TokenRange operand = run_at(line_, at_ + 1, place_.limit);
    const bool is_usual = token.is_times_sign() || token.is_any(Sign::kPlus, Sign::kMinus, Sign::kSlash);
    line_.ask_if_arithmetic({at_, operand.last}, is_usual && !is_lead() ? operation_for(line_, sign, operand) : "");
  }

  const Line& line_;
  const Subject& subject_;
  const Vocabulary& words_ = vocabulary();
  std::size_t at_;
  std::size_t argument_end_ = 0;
  std::size_t statement_ = 0;  // where the answer's own clause starts
  Place place_;
  WrittenBound bound_;
  int depth_ = 0;
};

}  // namespace

WrittenBound check_prose(const Line& line) {
  check_kinds(line);
  check_qualifiers(line, line.answer);
  if (line.answer.first == line.whole.first && line.answer.last == line.whole.last) return {};
  return on_first_use([&] {
    const WrittenBound before = Prose(line, {line.whole.first, line.answer.first}).check();
    const WrittenBound after = Prose(line, {line.answer.last, line.whole.last}).check();
    return before.side == Bound::kNone ? after : before;
  });
}

}  // namespace scaling
