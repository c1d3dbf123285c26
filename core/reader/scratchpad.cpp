#include "core/reader/scratchpad.h"

#include <algorithm>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/reader/grammar/unit_phrase.h"
#include "core/reader/reading.h"
#include "core/reader/sentence/sentence.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/format.h"

namespace scaling {
namespace {

constexpr int kDigits = 4;
constexpr std::size_t kLongestResult = 1'000;

/// The "in ms" at the end of a line.
struct Conversion {
  UnitPhrase units;
  Span span;
};

/// Takes a conversion off the end of `range`, if there is one.
std::optional<Conversion> take_conversion(const Tokens& tokens, TokenRange& range, Dimension dimension) {
  std::size_t at = range.last;
  const auto converts = [](const Token& token) {
    return token.sign == Sign::kArrow || vocabulary().conversions.contains(token.word());
  };
  while (at > range.first + 1 && !converts(tokens.all()[at - 1])) --at;
  if (at <= range.first + 1) return std::nullopt;
  const Names none;
  for (unsigned other = 0;; ++other) {
    Cursor in(tokens, at, range.last, none);
    in.other_readings = other;
    const std::uint32_t start = in.peek().span.start;
    const std::optional<UnitPhrase> units = take_units(in);
    if (!units) refuse(ErrorCode::kSyntax, "A unit is needed here, such as ms or GB/s.", in.peek().span);
    if (!in.peek().is_end()) in.unexpected();
    if (units->dimension != dimension && other == 0 && in.found.doubts > 0) continue;
    range.last = at - 1;
    return Conversion{*units, in.since(start)};
  }
}

std::string converted(const Value& value, const Tokens& tokens, TokenRange range) {
  const Term& number = value.number();
  const Conversion target = take_conversion(tokens, range, number.dimension).value_or(Conversion{});
  if (target.units.dimension != number.dimension) {
    refuse(ErrorCode::kDimension,
           concat({"The result is ", value.description(), ", but this unit is for ", describe(target.units.dimension),
                   "."}),
           target.span);
  }
  Printed printed = print((Term(number.value) / target.units.factor).value, kCount, kDigits);
  printed.unit = tokens.typed(target.span);
  return joined(printed);
}

void run_line(std::string_view text, Scope& scope, ScratchLine& line) {
  if (trimmed(text).starts_with("//")) return;
  const Tokens tokens(text, Dialect::kExpression);
  const std::span<const Token> all = tokens.all();
  if (all[0].is_end()) return;
  const bool assigns = all[0].is_word() && all[1].sign == Sign::kEquals && !all[2].is_end();
  if (assigns) line.name = all[0].text;
  const TokenRange whole = find_answer(tokens, Names(scope), assigns ? 2 : 0);
  TokenRange range = whole;
  const bool converts = take_conversion(tokens, range, kCount).has_value();
  Value value = evaluate(read_expression(tokens, range, scope), scope);

  if (converts) {
    line.text = converted(value, tokens, whole);
  } else {
    line.text = value.is_number() ? format(value.number().value, value.number().dimension, kDigits) : value.text();
  }
  WorkBudget::spend(line.text.size());
  if (line.text.size() > kLongestResult) {
    line.text = concat({line.text.substr(0, line.text.rfind(' ', kLongestResult)), " …"});
  }
  line.value = std::move(value);
}

}  // namespace

void LineVariables::assign(std::string_view name, const std::optional<Value>& value) {
  set(name, value.value_or(Value()));
  std::erase(failed_, name);
  if (!value) failed_.emplace_back(name);
}

std::optional<Value> LineVariables::find(std::string_view name) {
  if (std::ranges::count(failed_, name) > 0) {
    refuse(ErrorCode::kUnknownName, concat({in_quotes(name), " has no value, since its line has an error."}));
  }
  return Variables::find(name);
}

std::vector<std::string_view> scratchpad_lines(std::string_view text) {
  if (text.size() > limits::kScratchpadBytes ||
      std::cmp_greater_equal(std::ranges::count(text, '\n'), limits::kScratchpadLines)) {
    refuse(ErrorCode::kLimit, "This is past the limit on the size of a scratchpad: 100,000 bytes, or 1,000 lines.");
  }
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size(); start += lines.back().size() + 1) {
    lines.push_back(text.substr(start, std::min(text.find('\n', start), text.size()) - start));
  }
  return lines;
}

Expression read_without_conversion(const Tokens& tokens, TokenRange range, Scope& scope) {
  take_conversion(tokens, range, kCount);
  return read_expression(tokens, range, scope);
}

std::vector<ScratchLine> run_scratchpad(std::string_view text, Scope& outer) {
  LineVariables variables(&outer);
  const WorkBudget one_for_all_lines;
  std::vector<ScratchLine> lines;
  for (const std::string_view written : scratchpad_lines(text)) {
    ScratchLine& line = lines.emplace_back();
    try {
      run_line(written, variables, line);
    } catch (InputError& error) {
      line.text.clear();
      line.error = std::move(error);
    }
    if (line.value || line.error) {
      variables.assign("ans", line.value);
      if (!line.name.empty()) variables.assign(line.name, line.value);
    }
  }
  return lines;
}

}  // namespace scaling
