#include "core/reader/sentence/sentence.h"

#include <optional>

#include "core/base/text.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/grammar/questions.h"
#include "core/reader/words/function_words.h"
#include "core/reader/words/unit_words.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/unit_names.h"

namespace scaling {
namespace {

/// Whether a token can part two answers: a comma, "and", "vs".
bool is_separator(const Token& token) {
  return token.is_any(Sign::kComma, Sign::kSemicolon, Sign::kPoint, Sign::kLongDash) ||
         vocabulary().separators.contains(token.word());
}

/// What stands between two relations.
struct Side {
  TokenRange range;
  std::size_t numbers = 0;
  std::size_t first_number = 0;
  bool has_name = false;     // one that is in scope
  bool has_symbol = false;   // any word that is not English or a unit
  bool is_labelled = false;  // it has a word that is no name
  bool has_operator = false;
  bool is_setting = false;               // as "for B = 32" is, at the start of a line
  std::optional<std::size_t> separator;  // the last one that follows a figure
};

class AnswerFinder {
 public:
  AnswerFinder(const Tokens& tokens, const Names& names, std::size_t first)
      : tokens_(tokens.all()), names_(names), formula_(tokens.dialect() == Dialect::kFormula) {
    side_.range.first = first;
    side_.is_setting = is_english(first) && vocabulary().opening_conditions.contains(tokens_[first].text);
  }

  Sentence find() {
    const std::size_t first = side_.range.first;
    const Span line{tokens_[side_.range.first].span.start, tokens_[end_].span.end};
    if (ends_in_ratio_to_one()) end_ -= 2;
    int depth = 0;
    for (std::size_t i = side_.range.first; i < end_; ++i) {
      depth += tokens_[i].nesting();
      if (depth <= 0 && starts_condition(i)) {
        if (!side_.is_setting) break;
        open_condition_ = i;
      } else if (depth <= 0 && ends_condition(i)) {
        open_condition_.reset();
      }
      if (depth <= 0 && ends_setting(i)) {
        side_.separator = i;
        end_side(i);
      } else if (depth <= 0 && is_relation(i)) {
        end_side(i);
      } else {
        note(i, depth <= 0);
      }
    }
    // A last side that has no figure is a label, as in "180 < B", unless it is all there is, or is arithmetic.
    const bool worked_out = side_.has_name && side_.has_operator && !after_inequality_;
    const bool last_counts = worked_out || (answer_ ? side_.has_operator && answer_->has_symbol : side_.has_name);
    end_side(end_, last_counts || (formula_ && !answer_));
    if (!answer_) refuse(ErrorCode::kSyntax, "There is no number here.", line);
    if (two_bounds_) refuse_range(line);
    // In "when B > 240, assuming W = 8.2e11" the last figure is no answer, but in "for B = 32 on v5e T = 14 ms" it is.
    if (open_condition_ && answer_->first_number > *open_condition_) {
      refuse_several(tokens_[answer_->first_number].span);
    }
    return {{first, end_}, without_lead_in(answer_->range)};
  }

 private:
  /// "BE" and "AT" are not English where those letters are symbols.
  [[nodiscard]] bool is_english(std::size_t i) const { return tokens_[i].is_word() && !names_.knows(tokens_[i].text); }

  /// English that is too long to be a symbol that was never defined.
  [[nodiscard]] bool is_prose(std::size_t i) const {
    return is_english(i) && tokens_[i].text.size() > 2 && !tokens_[i].text.contains('_');
  }

  /// "3:1" and "3 to 1" are 3. No clock is written so, and there is no doubt which way up it is.
  [[nodiscard]] bool ends_in_ratio_to_one() const {
    if (formula_ || end_ < side_.range.first + 3) return false;
    const Token& one = tokens_[end_ - 1];
    const Token& colon = tokens_[end_ - 2];
    const Token& figure = tokens_[end_ - 3];
    const bool divides = colon.sign == Sign::kColon || (colon.is("to") && figure.number > 1);
    return one.number == 1 && one.span.end == one.span.start + 1 && divides && colon.spaced == one.spaced &&
           figure.is_number();
  }

  [[nodiscard]] bool has_figure() const { return side_.numbers > 0 || (formula_ && side_.has_name); }

  [[nodiscard]] bool is_arrow(std::size_t i) const {
    const std::string_view word = tokens_[i].word();
    // "7.3, rounded up to 8"
    const bool rounds = vocabulary().roundings.contains(word) &&
                        vocabulary().rounding_directions.contains(tokens_[i + 1].word()) && tokens_[i + 2].is("to") &&
                        tokens_[i + 3].is_number();
    return tokens_[i].sign == Sign::kArrow || rounds || (vocabulary().consequences.contains(word) && is_english(i));
  }

  [[nodiscard]] bool is_relation(std::size_t i) const {
    const Token& token = tokens_[i];
    if (token.is_roughly() && i > 0 && tokens_[i - 1].is_operator()) return false;  // 2 * ~3
    return token.is_relation() || token.sign == Sign::kColon || is_arrow(i) ||
           (vocabulary().copulas.contains(token.word()) && is_english(i));
  }

  /// In "14 ms for B = 32", what follows "for" is no side of the line.
  [[nodiscard]] bool starts_condition(std::size_t i) const {
    const std::string_view word = tokens_[i].word();
    return has_figure() && vocabulary().conditions.contains(word) && !vocabulary().dividing_conditions.contains(word) &&
           is_english(i);
  }

  /// The comma of "on 8 chips, 14 ms".
  [[nodiscard]] bool ends_setting(std::size_t i) const {
    const Token& next = tokens_[i + 1];
    return side_.is_setting && has_figure() && tokens_[i].sign == Sign::kComma &&
           (next.is_number() || vocabulary().expression_hedges.contains(next.word()));
  }

  /// Whether the main clause starts here. The "is" of "when D is 8192" is the condition's own.
  [[nodiscard]] bool ends_condition(std::size_t i) const {
    if (!open_condition_) return false;
    const std::string_view word = tokens_[i].word();
    return tokens_[i].is_any(Sign::kComma, Sign::kSemicolon, Sign::kColon) || is_arrow(i) ||
           (vocabulary().copulas.contains(word) && i > *open_condition_ + 2);
  }

  void note(std::size_t i, bool outermost) {
    const Token& token = tokens_[i];
    const std::string_view word = token.word();
    const bool member = !formula_ && tokens_[i + 1].sign == Sign::kPoint && find_global(word);
    const bool name = token.is_word() && (member || !is_english(i));
    const bool one_unit = i > 0 && vocabulary().articles.contains(tokens_[i - 1].word()) && find_unit(word);  // an hour
    if (!name && (starts_number(token) || one_unit)) {
      if (side_.numbers++ == 0) side_.first_number = i;
    } else if (token.is_word()) {
      const bool labels_number = side_.numbers > 0 && (find_unit(word) || find_suffix(word) || is_noun(word));
      side_.has_name = side_.has_name || name;
      side_.is_labelled = side_.is_labelled || !name;
      side_.has_symbol = side_.has_symbol || !(labels_number || is_connective(word) || is_times(token));
      two_bounds_ = two_bounds_ || (side_.numbers == 0 && same_in_any_case(word, "between"));
    }
    side_.has_operator = side_.has_operator || member || token.is_sure_operator();
    if (outermost && has_figure() && is_separator(token) && tokens_[i + 1].spaced) side_.separator = i;
  }

  void end_side(std::size_t at, bool counts_anyway = false) {
    const Token& relation = tokens_[at];
    if (formula_ && relation.sign == Sign::kColon && side_.has_name && !side_.is_labelled) {
      refuse(ErrorCode::kAmbiguous, "A colon could be a ratio or a label. Write a ratio with /.", relation.span, "/");
    }
    const bool lone_label = side_.numbers == 0 && at == side_.range.first + 1 && !relation.is_end();
    side_.range.last = at;
    // The B of "2B > 480" is the unknown.
    const bool is_multiple =
        at == side_.range.first + 2 && tokens_[at - 1].word().size() == 1 && is_upper(tokens_[at - 1].text[0]);
    side_.has_symbol = side_.has_symbol || (is_multiple && relation.is_inequality() && tokens_[at + 1].is_number());
    if ((has_figure() && !lone_label) || counts_anyway) {
      if (separator_) refuse_several(tokens_[*separator_].span);
      refuse_pair(at);
      two_bounds_ = two_bounds_ || (compared_ && !formula_);
      after_constant_ = after_constant_ || !side_.has_symbol;
      const bool leads_on = side_.is_setting || (side_.separator == at - 1 && is_arrow(at));  // "17.5, so 18"
      if (!leads_on) separator_ = side_.separator;
      answer_ = side_;
    }
    compared_ = compared_ || (after_constant_ && relation.is_inequality());
    if (is_arrow(at)) after_constant_ = compared_ = two_bounds_ = false;
    // In "T < ~220" the inequality still holds after the second sign.
    after_inequality_ = relation.is_inequality() || (after_inequality_ && at == side_.range.first);
    side_ = {.range = {at + 1, at + 1}, .is_setting = side_.is_setting && !side_.separator};
  }

  /// "1:4" is a ratio or a clock time, and "14~18" a range.
  void refuse_pair(std::size_t at) const {
    const Token& relation = tokens_[at];
    if (at == end_ || !relation.is_any(Sign::kColon, Sign::kTilde) || side_.numbers == 0 ||
        !tokens_[at + 1].is_number()) {
      return;
    }
    const Token& left = tokens_[side_.first_number];
    const Token& right = tokens_[at + 1];
    const Span span{left.span.start, right.span.end};
    if (relation.sign == Sign::kTilde) {
      const bool rises = right.number > 1.1 * left.number && right.number < 100 * left.number;
      if (side_.numbers == 1 && rises) refuse_range(span);
      return;
    }
    const bool is_heading = right.spaced && !relation.spaced;  // "Part 2: 14"
    const bool is_figure =
        side_.first_number == side_.range.first && !is_noun(tokens_[at - 1].word()) && at + 2 == end_;
    const bool is_labelled = (is_heading || tokens_[at - 1].is_word()) && tokens_[at + 2].is_word();
    const bool is_ratio_of_kinds =
        kind_of(tokens_[at - 1].word()) && kind_of(tokens_[at + 2].word());  // 3 prefill : 1 decode
    if (!is_ratio_of_kinds && ((is_heading && !is_figure) || is_labelled)) return;
    const bool is_clock = side_.first_number + 1 == at && !right.spaced && right.span.end == right.span.start + 2;
    if (is_clock)
      refuse(ErrorCode::kAmbiguous, "A colon between numbers could be a ratio or a time. Give one number.", span);
    refuse(ErrorCode::kAmbiguous, "A colon could divide, or follow a label. To divide, write /.", relation.span, "/");
  }

  /// Whether word `i` leads up to a figure and is no part of it. What it says is for prose.h to judge.
  [[nodiscard]] bool is_lead_in(std::size_t i) const {
    const std::string_view word = tokens_[i].text;
    const Token& next = tokens_[i + 1];
    const bool called = next.opens() && (!next.spaced || is_callable(function_spelling(word)));
    if (called || next.is_operator() || (word.size() == 1 && !is_connective(word))) return false;
    // Not the chip of chip.hbm_capacity.
    if (next.sign == Sign::kPoint && tokens_[i + 2].is_word() && !tokens_[i + 2].spaced && word.size() > 1)
      return false;
    if (word == "over" && i > 0 && tokens_[i - 1].is_word() && !is_english(i - 1)) return false;  // D over 2
    if (function_words().unbracketed.contains(word) || !is_english(i)) return is_noun(word) && next.is_number();
    return !word.contains('_') && (next.is_number() || !is_upper(word.back()) || is_descriptive(word));
  }

  /// Leaves out the words before a figure.
  [[nodiscard]] TokenRange without_lead_in(TokenRange range) const {
    for (std::size_t i = range.first; i + 1 < range.last; ++i) {
      const Token& token = tokens_[i];
      const Token& next = tokens_[i + 1];
      const bool ratio = !formula_ && is_times(token) && token.sign != Sign::kStar && i + 2 == range.last;  // ×2
      if (token.is_any(Sign::kComma, Sign::kLongDash) ||
          (token.sign == Sign::kPoint && (next.spaced || i == range.first)) || (i == range.first && ratio)) {
        range.first = i + 1;
        continue;
      }
      const bool hyphen =
          token.sign == Sign::kMinus && i > range.first && !next.spaced && is_prose(i - 1) && is_english(i + 1);
      if (hyphen || (token.sign == Sign::kPoint && next.word().size() == 1)) continue;  // latency-bound, i.e.
      if (!token.is_word() || starts_number(token) || (formula_ ? !is_english(i) : is_one_unit(token, next))) break;
      if (is_lead_in(i)) range.first = i + 1;
    }
    return range;
  }

  std::span<const Token> tokens_;
  const Names& names_;
  bool formula_;
  std::size_t end_ = tokens_.size() - 1;
  Side side_;
  std::optional<Side> answer_;
  std::optional<std::size_t> separator_;       // one that parts an earlier figure from whatever follows
  std::optional<std::size_t> open_condition_;  // a further one, in a line that starts with its setting
  bool after_inequality_ = false;
  bool after_constant_ = false;
  bool compared_ = false;  // an inequality has followed a figure, so any later figure is a second one
  bool two_bounds_ = false;
};

/// Where the line starts after any "(a)", "b)" or "1)" that numbers it.
std::size_t after_item_mark(std::span<const Token> tokens) {
  const std::size_t at = tokens[0].sign == Sign::kOpenRound ? 1 : 0;
  if (at + 3 >= tokens.size() || tokens[at + 1].sign != Sign::kCloseRound || !tokens[at + 2].spaced) return 0;
  // "(2) 14 ms" could be a product, and "(B) * 2" is one.
  const bool letter = tokens[at].word().size() == 1 && !is_upper(tokens[at].text[0]);
  const bool marks = letter || (at == 0 && tokens[at].whole);
  return marks && !tokens[at + 2].is_operator() ? at + 2 : 0;
}

}  // namespace

Sentence find_sentence(const Tokens& tokens, const Names& names) {
  const std::size_t first = tokens.dialect() == Dialect::kAnswer ? after_item_mark(tokens.all()) : 0;
  return AnswerFinder(tokens, names, first).find();
}

TokenRange find_answer(const Tokens& tokens, const Names& names, std::size_t first) {
  const std::span<const Token> all = tokens.all();
  TokenRange range{first, all.size() - 1};
  while (range.last > first + 1 && all[range.last - 1].is_any(Sign::kEquals, Sign::kPoint, Sign::kSemicolon)) {
    --range.last;
  }
  int depth = 0;
  for (std::size_t i = first; i + 1 < range.last; ++i) {
    const Token& token = all[i];
    if (token.is_number()) continue;
    depth += token.nesting();
    const bool hedge = i == range.first && all[i + 1].is_number() &&
                       vocabulary().expression_hedges.contains(token.word()) && !names.knows(token.text);
    const bool nearly = token.sign == Sign::kApproximately && i > first && !all[i - 1].is_operator();
    if (hedge || (depth == 0 && (token.sign == Sign::kEquals || nearly))) range.first = i + 1;
  }
  return range;
}

}  // namespace scaling
