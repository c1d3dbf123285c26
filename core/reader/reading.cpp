#include "core/reader/reading.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/reader/grammar/best_reading.h"
#include "core/reader/grammar/questions.h"
#include "core/reader/sentence/prose.h"
#include "core/reader/sentence/sentence.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

using Kind = Expression::Kind;

/// "14-18us" is a range, since no answer here is negative, and "- 14 ms" an item of a list.
void refuse_dashes(const Tokens& tokens, const Parsed& parsed, double value) {
  const std::span<const Token> all = tokens.all().subspan(parsed.range.first, parsed.range.last - parsed.range.first);
  const Expression& tree = parsed.tree;
  if (all[0].sign == Sign::kMinus && all[1].spaced) {
    refuse(ErrorCode::kAmbiguous, "Is this a minus sign? If not, leave it out.", all[0].span);
  }
  const auto is_figure = [](const Expression& side) { return side.kind == Kind::kNumber || side.kind == Kind::kPower; };
  if (tree.kind != Kind::kSubtract || !std::ranges::all_of(tree.operands, is_figure)) return;
  const bool rising = all[0].is_number() && all[1].sign == Sign::kMinus && all[2].number > all[0].number &&
                      (all[0].number != 1 || all.back().sign != Sign::kPercent);  // not 1 - 40%
  if (value < 0 || rising) refuse_range(tree.span);
}

/// For an answer that is one figure, such as 0.02 ms or 2 × 10^-5.
Digits digits_typed(const Tokens& tokens, const Parsed& parsed, double value) {
  const Expression& tree = parsed.tree;
  const bool scientific = tree.kind == Kind::kMultiply && tree.operands[1].kind == Kind::kPower;
  if ((scientific ? tree.operands[0] : tree).kind != Kind::kNumber) return {};
  const std::span<const Token> all = tokens.all().subspan(parsed.range.first, parsed.range.last - parsed.range.first);
  const auto numeral = std::ranges::find_if(all, &Token::is_number);
  if (numeral == all.end()) return {};
  const std::string_view typed = tokens.typed(numeral->span);
  double digits = 0;  // as one whole number: 0.020 has 20
  for (const char c : typed.substr(0, typed.find_first_of("eE"))) {
    if (is_digit(c)) digits = 10 * digits + (c - '0');
  }
  if (digits == 0) return {};
  return {.last_is_worth = std::abs(value) / digits, .whole = digits == numeral->number};
}

[[noreturn]] void refuse_dimension(const Tokens& tokens, const Parsed& parsed, Dimension got, Dimension expected) {
  const std::optional<Span> mark = got == kCount ? parsed.found.plain_mark : std::nullopt;
  const bool inverted = got != kCount && got * expected == kCount;
  refuse(ErrorCode::kDimension,
         concat({mark ? concat({in_quotes(tokens.typed(*mark)), " makes this "}) : "This is ", describe(got),
                 ", where ", describe(expected), " is expected.", inverted ? " It is upside down." : ""}),
         parsed.tree.span);
}

/// "P = 3G" may relate two symbols.
bool ends_in_symbol(const Tokens& tokens, TokenRange answer) {
  const std::string_view last = tokens.all()[answer.last - 1].word();
  return answer.first > 0 && tokens.all()[answer.first - 1].is_relation() && last.size() == 1 && is_upper(last[0]);
}

/// Where B is a symbol, BW may be a product. In quotation marks or \text it is one name.
void refuse_unclear_bandwidth(const Tokens& tokens, const Parsed& parsed, const Names& names) {
  if (names.bandwidth().empty() || !names.knows("B")) return;
  for (const Token& token : tokens.all().first(parsed.range.last).subspan(parsed.range.first)) {
    const std::size_t at = token.word().find("BW");
    if (at == std::string_view::npos || token.upright || token.text.contains('_')) continue;
    refuse(ErrorCode::kAmbiguous, concat({"BW could be the bandwidth, or B times it. Write ", names.bandwidth(), "."}),
           token.span, concat({token.text.substr(0, at), names.bandwidth(), token.text.substr(at + 2)}));
  }
}

}  // namespace

Reading read_quantity(std::string_view text, Dimension expected, Scope& scope, const Subject& subject) {
  const Tokens tokens(text, Dialect::kAnswer);
  const Names names(scope, subject);
  const Sentence sentence = find_sentence(tokens, names);
  const Readings readings(tokens, names, sentence.answer, expected);
  const Parsed parsed = readings.best(scope);
  const Value result = evaluate(parsed.tree, scope);
  if (!result.is_number()) {
    refuse(ErrorCode::kDimension, concat({"This is ", result.description(), ", not a number."}), parsed.tree.span);
  }
  Term value = result.number();
  refuse_dashes(tokens, parsed, value.value);
  if (readings.fit_of(parsed, value.dimension) == Fit::kNone)
    refuse_dimension(tokens, parsed, value.dimension, expected);
  Written written = written_as(tokens, parsed, value);
  written.has_unit = written.has_unit || value.dimension != kCount;
  const Unrecorded quiet;
  const WrittenBound bound = check_prose({.tokens = tokens,
                                          .names = names,
                                          .scope = scope,
                                          .expected = expected,
                                          .whole = sentence.whole,
                                          .answer = parsed.range,
                                          .written = written});
  value.dimension = expected;
  return {.value = value,
          .bare = !written.has_unit,
          .digits = digits_typed(tokens, parsed, value.value),
          .may_end_in_symbol = ends_in_symbol(tokens, parsed.range),
          .bound = bound};
}

Expression read_expression(const Tokens& tokens, TokenRange range, Scope& scope) {
  const Names names(scope);
  return Readings(tokens, names, range, std::nullopt).best(scope).tree;
}

Expression read_expression(std::string_view text, Scope& scope) {
  const Tokens tokens(text, Dialect::kExpression);
  return read_expression(tokens, find_answer(tokens, Names(scope)), scope);
}

Expression read_formula(std::string_view text, std::span<const std::string> symbols, const Subject& subject) {
  if (symbols.size() > limits::kFormulaSymbols) {
    refuse(ErrorCode::kLimit, "This is past the limit on the symbols of a formula, 20.");
  }
  const Tokens tokens(text, Dialect::kFormula);
  const Names names(symbols, subject);
  const Sentence sentence = find_sentence(tokens, names);
  Parsed parsed = Readings(tokens, names, sentence.answer, kCount).parse();
  refuse_unclear_bandwidth(tokens, parsed, names);
  // Its working and its settings are tried at the givens.
  const Unrecorded quiet;
  Variables givens;
  for (const Subject::Number& given : subject.givens) givens.set(given.name, Term(given.value.value));
  Line line{.tokens = tokens,
            .names = names,
            .scope = givens,
            .expected = kCount,
            .whole = sentence.whole,
            .answer = parsed.range,
            .written = written_as(tokens, parsed, {})};
  const bool stands_alone = parsed.range.first == sentence.whole.first && parsed.range.last == sentence.whole.last;
  const std::optional<Written> at_givens = stands_alone ? std::nullopt : line.value_of(parsed.range);
  line.has_value = at_givens.has_value();
  if (at_givens) line.written = *at_givens;
  check_prose(line);
  return std::move(parsed.tree);
}

}  // namespace scaling
