// Whatever the product prints, it reads back.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>
#include <string>

#include "core/language/syntax/parser.h"
#include "core/reader/reading.h"
#include "core/units/format.h"
#include "core/working/mathml.h"

namespace scaling {
namespace {

class RoundTrip : public testing::Test {
 protected:
  RoundTrip() {
    // Givens that are spelled like units and suffixes.
    for (const char* name : {"B", "G", "M", "T", "K", "k", "P", "E", "S", "H", "N", "D"}) givens_.set(name, Term(7));
  }

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

  /// Any size, and often one that is whole or is about to round up to the next unit.
  double any_value() {
    const double scale = std::pow(10.0, below(56) - 22);
    const std::array significands = {1 + below(9'000'000) / 1e6, 1.0, 9.9949, 9.9951, 9.999999, 1.024};
    const double value = (below(10) == 0 ? -scale : scale) * significands[static_cast<std::size_t>(below(6))];
    return below(4) == 0 ? std::round(value) : value;
  }

  Dimension any_dimension() {
    const auto power = [&] { return static_cast<std::int8_t>(below(5) - 2); };
    return {power(), power(), power(), power()};
  }

  void expect_reads_back(const std::string& text, double value, Dimension dimension, int digits) {
    const double tolerance = 5.1 * std::pow(10.0, -digits) * std::abs(value);
    for (Scope* scope : {&nothing_, static_cast<Scope*>(&givens_)}) {
      try {
        EXPECT_NEAR(read_quantity(text, dimension, *scope).value.value, value, tolerance) << text;
        const Term evaluated = evaluate(read_expression(text, *scope), *scope).number();
        EXPECT_NEAR(evaluated.value, value, tolerance) << text;
        EXPECT_EQ(base_unit(evaluated.dimension), base_unit(dimension)) << text;
      } catch (const InputError& error) {
        ADD_FAILURE() << text << ": " << error.message;
      }
    }
  }

  Term any_formula(int depth) {
    if (depth == 0) {
      const auto which = static_cast<std::size_t>(below(6));
      if (which < kSymbols.size()) return symbol(kSymbols[which], kValues[which]);
      return std::array{2.0, 3.0, 0.5, 64.0, 1024.0, 8.2e11, 1.97e14, 1e-6}[static_cast<std::size_t>(below(8))];
    }
    const Term a = any_formula(below(depth));
    const Term b = any_formula(depth - 1);
    const std::array<Term (*)(const Term&, const Term&), 9> operations =
        {operator+,
         operator-,
         operator*,
         operator/,
         max,
         min,
         [](const Term& x, const Term& y) { return sqrt(max(x, y) * max(x, y)); },
         [](const Term& x, const Term& y) { return pow(x, 2) * -y; },
         [](const Term& x, const Term& y) { return ceil(x) + y; }};
    return operations[static_cast<std::size_t>(below(9))](a, b);
  }

  static inline const std::array<std::string, 4> kSymbols = {"B", "k", "K", "W_ici"};
  static constexpr std::array kValues = {3.0, 17.0, 250.0, 9e4};

  std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases on every run
  Scope nothing_;
  Variables givens_;
};

TEST_F(RoundTrip, EveryNamedUnit) {
  for (const char* unit :
       {"", "%", "s", "B", "FLOP", "FLOP/s", "B/s", "FLOP/B", "B/FLOP", "1/s", "Hz", "USD", "USD/s"}) {
    for (int i = 0; i < 400 && !HasFailure(); ++i) {
      const double value = any_value();
      const int digits = i % 2 == 0 ? kUsualDigits : kFullDigits;
      expect_reads_back(format(value, unit, digits), value, dimension_of(unit), digits);
    }
  }
}

TEST_F(RoundTrip, AnyDimension) {
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    const double value = any_value();
    const Dimension dimension = any_dimension();
    expect_reads_back(format(value, dimension), value, dimension, kUsualDigits);
  }
}

TEST_F(RoundTrip, PlainNumbersLoseNothing) {
  for (int i = 0; i < 2000; ++i) {
    const double value = any_value();
    EXPECT_EQ(evaluate(parse_strict(format_plain(value)), nothing_).number().value, value) << format_plain(value);
  }
}

TEST_F(RoundTrip, Formulas) {
  Variables values;
  for (std::size_t i = 0; i < kSymbols.size(); ++i) values.set(kSymbols[i], Term(kValues[i]));
  int tried = 0;
  for (int i = 0; i < 1500 && !HasFailure(); ++i) {
    const Recording recording;
    Term formula;
    try {
      formula = any_formula(1 + below(4));
    } catch (const InputError&) {
      continue;  // it divides by zero
    }
    ++tried;
    const std::string text = formula_text(recording, formula.node);
    const double strict = evaluate(parse_strict(text), values).number().value;
    EXPECT_EQ(evaluate(read_formula(text, kSymbols), values).number().value, strict) << text;
    // The text drops the brackets of a + (b + c), which changes only the rounding.
    if (!text.contains('-')) {
      EXPECT_NEAR(strict, formula.value, 1e-9 * std::abs(formula.value)) << text;
    }
  }
  EXPECT_GT(tried, 1400);
}

}  // namespace
}  // namespace scaling
