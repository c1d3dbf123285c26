// One text, read in each dialect.
#include <array>
#include <cmath>
#include <string>

#include "core/reader/parser.h"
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
  accepts([&] { check(evaluate(parse_strict(text), givens)); }, text);
}

}  // namespace scaling
