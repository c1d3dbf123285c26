// One text, read in each of the reader's dialects and parsed as a problem file's expression.
#include <array>
#include <cmath>
#include <string>

#include "core/language/syntax/parser.h"
#include "core/reader/reading.h"
#include "core/units/format.h"
#include "tests/fuzz/fuzzing.h"

namespace scaling {
namespace {

void expect_reads_back(const Term& number) {
  expect(std::isfinite(number.value), "a result is finite");
  if (std::abs(number.value) > 1e300 || std::abs(number.value) < 1e-290) return;  // rounding may leave the range
  Scope nothing;
  Term again;
  expect(
      accepts([&] { again = read_quantity(format(number.value, number.dimension), number.dimension, nothing).value; }),
      "what is printed can be read");
  expect(std::abs(again.value - number.value) <= 0.006 * std::abs(number.value), "what is printed reads back");
}

void check(const Value& value) {
  if (value.is_number()) expect_reads_back(value.number());
  static_cast<void>(value.text());
}

void expect_spans_nest(const Expression& tree, Span outer) {
  expect(outer.start <= tree.span.start && tree.span.start < tree.span.end && tree.span.end <= outer.end,
         "an operand lies within its operation");
  for (const Expression& operand : tree.operands) expect_spans_nest(operand, tree.span);
}

void check_strict(std::string_view text, Scope& scope) {
  const Expression tree = parse_strict(text);
  expect_spans_nest(tree, {0, static_cast<std::uint32_t>(text.size())});
  check(evaluate(tree, scope));
}

}  // namespace

void fuzz(std::string_view text) {
  static const std::array<std::string, 6> kSymbols = {"B", "D", "k", "X", "W_ici", "W_hbm"};
  Variables givens;
  double value = 2;
  for (const std::string& symbol : kSymbols) givens.set(symbol, Term(value *= 4));
  givens.set("chip", look_up("tpu_v5e", givens));

  constexpr std::array kExpected = {kSeconds, kBytes, kCount, kFlopRate, kPerSecond};
  const Dimension expected = kExpected[text.size() % kExpected.size()];
  accepts([&] { check(read_quantity(text, expected, givens).value); }, text);
  accepts([&] { check(evaluate(read_expression(text, givens), givens)); }, text);
  accepts([&] { check(evaluate(read_formula(text, kSymbols), givens)); }, text);
  accepts([&] { check_strict(text, givens); }, text);
}

}  // namespace scaling
