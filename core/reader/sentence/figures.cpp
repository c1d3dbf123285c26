#include "core/reader/sentence/figures.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/text.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/grammar/questions.h"
#include "core/reader/sentence/qualifiers.h"
#include "core/reader/sentence/runs.h"
#include "core/reader/sentence/working.h"
#include "core/reader/words/agreement.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/format.h"

namespace scaling {
namespace {

constexpr double kRestatedShare = 0.05;

class RunCheck {
 public:
  RunCheck(const Line& line, TokenRange run, const Place& place)
      : line_(line), subject_(line.subject()), run_(run), place_(place) {}

  std::size_t check() {
    const bool has_symbols = symbols_in(line_, run_) > 0;
    if (const TokenRange right = has_symbols ? other_side() : TokenRange{}; right.last > right.first) {
      check_setting(right);
      return right.last;
    }
    if (place_.is_argument) {
      // The arrow of "2T -> 23 us" stands for =.
      const bool is_only_side = run_.first == line_.whole.first && run_.last + 1 == line_.answer.first;
      if (is_only_side && has_symbols && !is_lone_symbol(line_, run_)) check_side(line_, run_, line_[run_.last], true);
      return run_.last;
    }
    if (is_lone_symbol(line_, run_)) {
      check_symbol();
    } else if (place_.is_statement && is_link(line_, after_remark())) {
      const bool sets_scene = !has_symbols && is_governed() && is_setting(line_.value_of(run_));
      if (!sets_scene) check_side(line_, run_, line_[after_remark()], !place_.has_earlier_side);
    } else if (has_symbols && is_after_answer() && line_[run_.first - 1].is_relation() && !is_governed()) {
      check_side(line_, run_, line_[run_.first - 1], true);
    } else if (!place_.is_reason) {
      return check_figure();
    }
    return run_.last;
  }

 private:
  [[nodiscard]] bool is_after_answer() const { return run_.first >= line_.answer.last; }
  [[nodiscard]] bool is_governed() const { return !place_.condition.empty(); }
  [[nodiscard]] bool follows(std::string_view word) const { return line_.word(run_.first - 1) == word; }

  /// Past the words of "2 * 7 bytes in all = 14".
  [[nodiscard]] std::size_t after_remark() const {
    std::size_t at = run_.last;
    while (at < place_.limit && !is_link(line_, at) && (line_[at].is_word() || line_[at].nesting() != 0)) ++at;
    return at;
  }

  /// The "32" of "for B = 32", unless the two lead on to the answer.
  [[nodiscard]] TokenRange other_side() const {
    std::size_t at = run_.last;
    if (!is_link(line_, at)) return {};
    while (line_[at].is_relation() || is_link(line_, at)) ++at;
    const TokenRange right = run_at(line_, at, place_.limit);
    const bool leads_on = place_.is_statement && right.last < place_.limit && is_link(line_, right.last);
    const bool is_scene = is_governed() && right.last == right.first + 1 && line_[at].is_number() &&
                          line_[run_.last].sign == Sign::kEquals && !line_[right.last].is_roughly();
    const bool stands_alone = is_governed() || !place_.is_statement;
    return (leads_on ? is_scene : stands_alone || symbols_in(line_, right) > 0) ? right : TokenRange{};
  }

  void check_setting(TokenRange right) const {
    const bool is_working = place_.is_reason || place_.is_argument;
    if (line_[run_.last].is_inequality() || (place_.is_argument && !is_governed())) return;
    const std::optional<Written> value = line_.value_of(right);
    if (!value || restates(*value) || (line_.is_formula() && symbols_in(line_, right) > 0)) return;
    const TokenRange setting{run_.first, right.last};
    if (const std::optional<Written> given = line_.value_of(run_);
        given && line_.names.split(line_.word(run_.first)).size() == 1 && is_lone_symbol(line_, run_)) {
      if (is_same_setting(value->value.value, given->value.value)) return;
      line_.ask(setting, concat({"differs from what is given here, which is ",
                                 format(given->value.value, given->value.dimension, kFullDigits), "."}));
    }
    const bool agrees = subject_.is_unknown ? !is_of_answers_kind(*value) : is_given(subject_, value->value);
    if (!agrees && !is_working) line_.ask(setting, "is not something that is given here.");
  }

  void check_symbol() const {
    check_name(line_, run_.first);
    if (is_plural(line_.word(run_.first)) && vocabulary().spreads.contains(line_.word(run_.first - 1))) {
      check_total(line_, run_, line_.word(run_.first));
    }
    for (std::size_t at = run_.first + 1; at < run_.last; ++at) {
      const std::string_view word = line_.word(at);
      const bool is_unit = word.size() > 1 && find_unit(word).value_or(Unit{}).factor != 1;
      if (is_unit && !line_.written.has_unit) line_.ask(only(at), "is not beside the number. Is it the unit?", word);
    }
    const Token& before = line_[run_.first - 1];
    if (!is_after_answer() && (place_.is_statement || !line_[run_.last].is_number())) {
      if (run_.last < line_.answer.first) return;  // a label
    } else if (is_link(line_, run_.first - 1) || place_.is_reason) {
      return;
    }
    const std::string_view word = line_.word(run_.first);
    const bool is_named = is_descriptive(before.word()) || is_descriptive(line_.word(run_.last));
    if (!vocabulary().dividing_conditions.contains(place_.condition)) {
      if (is_governed() || (is_named && !line_.is_formula() && run_.first != line_.answer.last)) return;
    } else if (!line_.is_formula() && (!follows("over") || line_.expected == kSeconds) &&
               (subject_.is_unknown || is_named || asks_about(subject_, word))) {
      return;  // an AllGather over X
    }
    if (word.size() > 1 && !line_.names.knows(word) && is_own_word(subject_, word)) return;
    if (line_.names.knows(word)) line_.ask_if_arithmetic(run_, follows("over") ? concat({"/ ", word}) : "");
    refuse_unknown_word(line_, run_.first);
  }

  [[nodiscard]] std::size_t check_figure() const {
    const std::optional<Written> value = line_.value_of(run_);
    if (value && is_after_answer() && restates(*value)) {
      check_qualifiers(line_, run_);
      return run_.last;
    }
    if (is_aside()) return run_.last + 2;
    const bool compares = (place_.condition == "which" || place_.condition == "that") &&
                          is_times(line_[run_.last - 1]) && vocabulary().comparatives.contains(line_.word(run_.last));
    if (compares) return run_.last + (line_.word(run_.last + 1) == "than" ? 2 : 1);
    // A formula in the reader's own letters only explains.
    const bool explains = !value && place_.is_bracketed && symbols_in(line_, run_) > 1 && !line_.is_formula();
    const bool is_heading = !is_after_answer() && run_.last == run_.first + 2 && !line_[run_.first + 1].spaced &&
                            is_own_word(subject_, line_.typed(run_)) &&
                            line_[run_.last].sign == Sign::kColon;  // "70B:"
    if (explains || is_heading || is_setting(value)) return run_.last;
    if (!is_after_answer() || place_.is_bracketed || !value || (is_governed() && !is_of_answers_kind(*value)) ||
        (value->value.dimension == kCount && (value->is_ratio || line_[run_.first].is_word()))) {
      refuse_figure(value);
    }
    refuse_several(line_[run_.first].span);
  }

  [[noreturn]] void refuse_figure(const std::optional<Written>& value) const {
    const bool divides =
        follows("over") || line_.word(run_.first - 2) == "out" || (follows("in") && run_.last == run_.first + 1);
    const bool multiplies = (follows("of") && run_.first == line_.answer.last + 1) ||
                            (value && (value->is_ratio || !value->has_unit) && !is_governed() && noun().empty() &&
                             (line_.expected != kCount || value->is_ratio));
    if (is_after_answer() && (divides || multiplies)) {
      line_.ask_if_arithmetic(run_, operation_for(line_, divides ? Sign::kSlash : Sign::kStar, run_));
    }
    line_.ask(run_, "is neither the answer nor something that is given here.");
  }

  /// "8192 (2^13)" and "16e9, or 16B" say one thing twice. "23 us and 23 us" does not.
  [[nodiscard]] bool restates(const Written& figure) const {
    if (!line_.has_value || (figure.value.dimension != kCount && figure.value.dimension != line_.expected))
      return false;
    if (follows("and") || vocabulary().dividing_conditions.contains(line_.word(run_.first - 1))) return false;
    if (place_.is_bracketed && !follows("or")) return rounds_to_answer(line_, figure, kRestatedShare);
    const bool are_whole = line_[run_.first].whole && line_[line_.answer.first].whole;
    if (are_whole && figure.rounding > 0 && figure.unit == line_.written.unit)
      return figure.value.value == line_.written.value.value;
    return rounds_to_answer(line_, figure, figure.rounding > 0 ? 0 : kRestatedShare);
  }

  /// "(120 for int8)" is about another case.
  [[nodiscard]] bool is_aside() const {
    const std::string_view word = line_.word(run_.last + 1);
    return line_[run_.first - 1].opens() && vocabulary().opening_conditions.contains(line_.word(run_.last)) &&
           vocabulary().rivals.contains(word) && (subject_.is_unknown || is_contradicted(subject_, word));
  }

  [[nodiscard]] bool is_of_answers_kind(const Written& figure) const {
    if (figure.value.dimension != kCount) return figure.value.dimension == line_.expected;
    const std::string_view counted = noun();
    for (std::size_t at = line_.answer.first; at < line_.answer.last; ++at) {
      if (is_plural(line_.word(at)) && is_same_noun(line_.word(at), counted)) return true;
    }
    return false;
  }

  /// What the run counts: "chips" in "8 TPU chips", "batch" in "at a batch size of 32".
  [[nodiscard]] std::string_view noun() const {
    std::string_view found;
    const auto consider = [&](std::size_t at) {
      if (is_countable(line_.word(at)) || (found.empty() && is_descriptive(line_.word(at)))) found = line_.word(at);
    };
    for (std::size_t at = run_.first; at <= run_.last && !is_per_mark(line_, at); ++at) consider(at);
    if (!found.empty()) return found;
    const std::size_t before = run_.first - (follows("of") ? 2 : 1);
    for (std::size_t at = before; (at >= line_.answer.last || !is_after_answer()) && is_descriptive(line_.word(at));
         --at) {
      consider(at);
    }
    return vocabulary().multipliers.contains(found) ? "" : found;
  }

  /// Whether the run says when the answer holds, and agrees with what is given.
  [[nodiscard]] bool is_setting(const std::optional<Written>& figure) const {
    const std::string_view counted = noun();
    const bool stands_apart = is_governed() || place_.is_bracketed || !is_after_answer();
    if (!figure || figure->is_ratio || !stands_apart) return false;
    for (std::size_t at = run_.first; at < run_.last; ++at) check_rival(line_, at);
    if (is_shape(line_, run_)) return is_given_shape(figure->value.value);
    // Chips share out the bytes of "400 GB over 32 chips", but not a time.
    if (follows("over") && !(line_.expected == kSeconds && is_same_noun(counted, "chip"))) return false;
    const Term& value = figure->value;
    if (follows("of") && run_.first == line_.answer.last + 1) return is_given(subject_, value);
    if (counted.empty() && !(figure->has_unit && is_governed())) return false;
    if (subject_.is_unknown) return !is_of_answers_kind(*figure);
    if (is_plural(counted) && vocabulary().spreads.contains(place_.condition)) check_total(line_, run_, counted);
    if (value.dimension != kCount || value.value < 1 || counted.empty()) return is_given(subject_, value);
    return is_stated(subject_, value.value, counted);
  }

  [[nodiscard]] bool is_given_shape(double chips) const {
    if (!is_governed() && line_.expected == kCount && is_after_answer()) return false;
    if (is_stated(subject_, chips, "chip")) return true;
    for (std::size_t at = run_.first; at < run_.last && !subject_.is_unknown; ++at) {
      const double length = line_[at].number;
      if (line_[at].is_number() && !is_given(subject_, length) && !is_stated(subject_, length, "slice")) return false;
    }
    return true;
  }

  const Line& line_;
  const Subject& subject_;
  TokenRange run_;
  const Place& place_;
};

}  // namespace

std::size_t check_run(const Line& line, TokenRange run, const Place& place) {
  return RunCheck(line, run, place).check();
}

}  // namespace scaling
