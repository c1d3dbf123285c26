#include "core/reader/sentence/remark.h"

#include <optional>

#include "core/base/text.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/grammar/operands.h"
#include "core/reader/grammar/questions.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/unit_words.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/unit_names.h"

namespace scaling {
namespace {

/// After a bare number, a word that we do not know may be a misspelt unit. After a unit it can only be prose.
void check_first_word(const Cursor& in) {
  const std::string_view word = in.peek().text;
  if (word == "to" && starts_number(in.peek(1))) refuse_range(in.peek().span);
  if (vocabulary().conditions.contains(word) || vocabulary().afterthoughts.contains(word) || is_noun(word)) return;
  if (word == "the" && is_times(in.previous())) return;  // 2x the bandwidth
  const Token& before = in.previous();
  const bool labelled = before.sign == Sign::kPercent || is_noun(before.word()) ||
                        (find_unit(before.word()) && !before.is("B") && !in.names().knows(before.text));
  if (!labelled || word.size() == 1 || word.contains('_')) in.unexpected();
}

bool may_start_remark(const Token& sign) {
  return sign.is_any(Sign::kOpenRound, Sign::kOpenSquare, Sign::kMinus, Sign::kPlus) || sign.ends_clause();
}

bool is_figure(const Cursor& in) {
  const Token& token = in.peek();
  if (token.is_number() || small_number(token.word())) return true;
  return in.dialect() == Dialect::kFormula && token.is_word() && !is_noun(token.text) &&
         !vocabulary().conditions.contains(token.text) && !token.is("a") && in.names().knows(token.text);
}

/// Whether the number that is next has a unit of the answer's own dimension.
bool is_rival(const Cursor& in) {
  const std::optional<Unit> unit = find_unit(in.peek(1).word());
  const bool rate = in.peek(2).sign == Sign::kSlash && in.peek(3).is("s");
  return unit && in.expected == (rate ? unit->dimension / kSeconds : unit->dimension);
}

/// Whether the sign that is next carries on a calculation: "3 ms of comms + 2 ms", "2 bytes for 8 params = 16".
bool resumes_arithmetic(const Cursor& in) {
  const Token& token = in.peek();
  if (!in.peek(1).is_number()) return token.is_sure_operator() && (in.peek(1).opens() || is_value_word(in, 1));
  if (token.is_any(Sign::kEquals, Sign::kApproximately)) {
    return in.previous().is_number() || in.before_previous().is_number();
  }
  const bool in_shape = in.previous().is_number() && !token.spaced;  // on a 4x4 slice
  return (is_times(token) || token.is_any(Sign::kPlus, Sign::kSlash)) && !in_shape;
}

}  // namespace

bool is_separator(const Token& token) {
  return token.is_any(Sign::kComma, Sign::kSemicolon, Sign::kPoint) || vocabulary().separators.contains(token.word());
}

void check_remark(Cursor& in) {
  if (in.peek().is_end()) return;
  if (in.dialect() == Dialect::kExpression) in.unexpected();
  if (in.peek().is_word()) {
    check_first_word(in);
  } else if (!may_start_remark(in.peek()) && !(in.peek().is_number() && in.previous().is_word())) {
    in.unexpected();
  }
  // "1 in 4" and "D over 2" are arithmetic; "32 chips in a 4x8 slice" is not.
  const bool share =
      vocabulary().shares.contains(in.peek().word()) && starts_number(in.peek(1)) && !in.peek(2).is_word();
  if (share && (!in.found.has_unit || in.peek().is("over"))) refuse_wording(in.peek());
  bool is_setting = false;  // figures from here on say when the answer holds
  for (int depth = 0; !in.peek().is_end(); ++in.at) {
    const Token& token = in.peek();
    depth += token.nesting();
    if (depth < 0) in.unexpected();
    if (is_figure(in)) {
      const bool prefixed = in.previous().is_roughly() || in.previous().sign == Sign::kDollar;
      const Token& lead = prefixed ? in.before_previous() : in.previous();
      if (depth > 0 ? lead.is("or") : !is_setting || is_separator(lead) || is_rival(in)) refuse_several(token.span);
    } else if (depth == 0 && resumes_arithmetic(in)) {
      refuse(ErrorCode::kAmbiguous, "Words interrupt this arithmetic. Leave them out.", token.span);
    } else if (is_arithmetic(token.word()) && !token.is("not") && !in.previous().is_number()) {
      if (depth == 0 || !in.found.has_unit) refuse_wording(token);
    }
    is_setting = is_setting || vocabulary().conditions.contains(token.word());
  }
}

void refuse_stray_unit(const Tokens& tokens, TokenRange answer) {
  const std::span<const Token> all = tokens.all();
  for (std::size_t i = 1; i < all.size(); ++i) {
    const std::string_view word = all[i].word();
    const Token& before = all[i - 1];
    const bool in_label = i < answer.first &&
                          (before.is("in") || before.is_any(Sign::kOpenRound, Sign::kOpenSquare, Sign::kComma)) &&
                          !all[i + 1].opens();
    const bool in_remark = i >= answer.last && !before.is_number() && !before.closes() && before.sign != Sign::kSlash;
    if (!in_label && !in_remark) continue;
    const bool unit = word.size() > 1 && (find_unit(word).value_or(Unit{}).factor != 1 || scale_word(word));
    const bool suffix = in_remark && before.sign == Sign::kPoint && find_suffix(word);
    if (unit || suffix || word == "percent" || all[i].sign == Sign::kPercent) {
      refuse(ErrorCode::kAmbiguous, "If this is the answer’s unit, put it straight after the number.", all[i].span);
    }
  }
}

}  // namespace scaling
