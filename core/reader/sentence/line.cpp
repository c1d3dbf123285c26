#include "core/reader/sentence/line.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/base/text.h"
#include "core/reader/grammar/best_reading.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/grammar/questions.h"
#include "core/reader/words/unit_words.h"
#include "core/units/format.h"

namespace scaling {
namespace {

/// 23 may be 2% from what it was rounded from, and 20 a quarter.
double share_of_rounding(double numeral) {
  constexpr double kMost = 0.25;
  double digits = numeral / std::pow(10.0, std::floor(std::log10(numeral)));
  while (digits < 1e6 && std::abs(digits - std::round(digits)) > 1e-6) digits *= 10;
  return std::min(0.5 / digits, kMost);
}

/// The tokens of `range` as they were typed, or "" where that would cut through markup that cannot be mended.
std::string cut_out(const Line& line, TokenRange range) {
  std::string text(line.typed(range));
  int braces = 0;
  for (const char c : text) {
    braces += c == '{' ? 1 : (c == '}' ? -1 : 0);
    if (braces < 0) return {};
  }
  text.append(static_cast<std::size_t>(braces), '}');
  if (std::ranges::count(text, '"') % 2 == 1) text += '"';
  const auto prices = std::ranges::count(line.tokens.all(), Sign::kDollar, &Token::sign);
  return (prices == 0 && text.contains('$')) || text.contains("** ") ? "" : text;
}

/// The answer by itself, without `cause` or the words that follow that.
std::string bare_answer(const Line& line, TokenRange cause) {
  const bool is_inside = cause.first > line.answer.first && cause.first < line.answer.last;
  const bool is_last =
      std::ranges::none_of(line.tokens.all().first(line.answer.last).subspan(is_inside ? cause.last : 0),
                           [](const Token& token) { return find_unit(token.word()).has_value(); });
  std::string text = !is_inside ? cut_out(line, line.answer) : "";
  if (is_inside && is_last && !line.written.is_sum) {
    TokenRange kept{line.answer.first, cause.first};
    while (kept.last > kept.first + 1 && (line[kept.last - 1].opens() || line[kept.last - 1].sign == Sign::kMinus)) {
      --kept.last;
    }
    text = cut_out(line, kept);
  }
  return text.empty() && !line.is_formula() ? format(line.written.value.value, line.expected, kFullDigits) : text;
}

}  // namespace

const Token& Line::operator[](std::size_t at) const {
  return at >= whole.first && at < whole.last ? tokens.all()[at] : tokens.all().back();
}

Span Line::span(TokenRange range) const {
  const std::span<const Token> all = tokens.all();
  return {all[range.first].span.start, std::max(all[range.first].span.end, all[range.last - 1].span.end)};
}

std::optional<Written> Line::value_of(TokenRange range) const {
  if (range.first == range.last) return std::nullopt;
  // In the working for a size, the B of 70B may still be billions.
  for (const Dimension dimension : {expected, kCount}) {
    try {
      const Parsed parsed = Readings(tokens, names, range, dimension).best(scope);
      if (parsed.range.last < range.last) return std::nullopt;
      return written_as(tokens, parsed, evaluate(parsed.tree, scope).number());
    } catch (const InputError& error) {
      if (error.code == ErrorCode::kLimit) throw;
    }
  }
  return std::nullopt;
}

void Line::ask(TokenRange cause, std::string_view why, std::string_view operation, ErrorCode code) const {
  std::string offer = bare_answer(*this, cause);
  if (!offer.empty() && !operation.empty()) {
    const bool binds_tighter = operation.starts_with('^') || (written.is_sum && !operation.starts_with('+'));
    offer = concat({binds_tighter ? "(" : "", offer, binds_tighter ? ") " : " ", operation});
  }
  ask_offering(cause, why, offer, code);
}

void Line::ask_offering(TokenRange cause, std::string_view why, std::string_view offer, ErrorCode code) const {
  const std::string message = concat({in_quotes(typed(cause)), " ", why});
  if (offer.empty()) refuse(code, message, span(cause));
  // A label before the answer has been checked, so it can stay, unless it has working or markup that ties it to the
  // rest.
  const std::string_view text = tokens.source();
  const Span own = span(answer);
  const bool keeps_lead = cause.first >= answer.last &&
                          text.substr(0, own.start).find_first_of("0123456789$\\*_`\"'(") == std::string_view::npos;
  refuse(code, message, {keeps_lead ? own.start : 0, static_cast<std::uint32_t>(text.size())}, offer);
}

void Line::ask_if_arithmetic(TokenRange cause, std::string_view operation) const {
  ask(cause, "may change the answer. Leave it out, or write it as arithmetic.", operation);
}

void refuse_unknown_word(const Line& line, std::size_t at) {
  const Token& token = line[at];
  const bool may_be_symbols = token.text.size() <= 2 || std::ranges::any_of(token.text.substr(1), is_upper);
  if (line.is_formula() && (may_be_symbols || token.text.contains('_')))
    line.names.refuse_symbol(token.text, token.span);
  // Straight after a bare number it is most likely a unit, and the number alone is no reading to offer.
  const bool lacks_unit =
      at == line.answer.last && !line.is_formula() && (!line.written.has_unit || line[at - 1].is_number());
  if (lacks_unit && (line.expected != kCount || token.text.size() == 1 || !nearest_unit(token.text).empty())) {
    refuse_unit(token, line.typed(only(at)));
  }
  line.ask(only(at), "is not a word that is known here, so it could change the answer.", "", ErrorCode::kUnknownName);
}

Written written_as(const Tokens& tokens, const Parsed& parsed, const Term& value) {
  using Kind = Expression::Kind;
  const std::span<const Token> all = tokens.all().first(parsed.range.last).subspan(parsed.range.first);
  Written written{
      .value = value,
      .has_unit = parsed.found.has_unit || parsed.found.has_scale,
      .is_ratio = is_times(all.back()) || all.back().is("fold"),
      .is_sum = parsed.tree.kind == Kind::kAdd || parsed.tree.kind == Kind::kSubtract,
  };
  const auto numeral = std::ranges::find_if(all, &Token::is_number);
  if (parsed.tree.kind == Kind::kNumber && numeral != all.end() && numeral->number > 0 && value.value > 0) {
    if (written.has_unit && !parsed.found.has_scientific) written.unit = value.value / numeral->number;
    written.rounding = share_of_rounding(numeral->number);
  }
  return written;
}

}  // namespace scaling
