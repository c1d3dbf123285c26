#include "core/reader/reading.h"

#include "core/hardware/chip.h"
#include "core/language/builtins/functions.h"
#include "core/language/syntax/parser.h"
#include "core/reader/same_formula.h"
#include "tests/core/reader/cases.h"

namespace scaling {
namespace {

void expect_answers(const std::string& table, Scope& scope) {
  expect_cases(table, [&](const Case& row) {
    return unless_near(read_quantity(row.text, dimension_of(row.section), scope).value.value, row.expected[0]);
  });
}

void expect_answers(const std::string& table) {
  Scope nothing;
  expect_answers(table, nothing);
}

void set_givens(Variables& givens) {
  for (const auto& [name, value] : std::initializer_list<std::pair<const char*, double>>{{"B", 128},
                                                                                         {"D", 4096},
                                                                                         {"F", 16384},
                                                                                         {"K", 8},
                                                                                         {"V", 32000},
                                                                                         {"N", 32},
                                                                                         {"H", 256},
                                                                                         {"G", 512},
                                                                                         {"S", 8192},
                                                                                         {"T", 100},
                                                                                         {"M", 3},
                                                                                         {"X", 4},
                                                                                         {"k", 2},
                                                                                         {"chips", 16},
                                                                                         {"tokens", 15e12},
                                                                                         {"D_small", 1024}}) {
    givens.set(name, Term(value));
  }
  givens.set("step_time", Term(0.02, kSeconds));
  givens.set("chip", look_up("tpu_v5e", givens));
}

/// The meaning is a number, a tab and its base unit; or the text of any other value.
std::string unless_value(const Value& value, const Case& row) {
  if (!value.is_number()) return value.text() == row.expected[0] ? "" : value.text();
  const std::string unit = base_unit(value.number().dimension);
  if (unit != (row.expected.size() > 1 ? row.expected[1] : "")) return value.text();
  return unless_near(value.number().value, row.expected[0]);
}

TEST(ReadQuantity, Numbers) { expect_answers("numbers"); }
TEST(ReadQuantity, Units) { expect_answers("units"); }
TEST(ReadQuantity, Markup) { expect_answers("markup"); }
TEST(ReadQuantity, Sentences) { expect_answers("sentences"); }
TEST(ReadQuantity, Questions) { expect_answers("questions"); }

TEST(ReadQuantity, WithGivens) {
  Variables givens;
  set_givens(givens);
  expect_answers("givens", givens);
}

TEST(ReadQuantity, SaysWhetherTheNumberWasBare) {
  Scope nothing;
  for (const char* text : {"23", "2.3e1", "46 / 2", "about 23", "23 per chip"}) {
    EXPECT_TRUE(read_quantity(text, kSeconds, nothing).bare) << text;
  }
  EXPECT_FALSE(read_quantity("23 s", kSeconds, nothing).bare);
  EXPECT_FALSE(read_quantity("23k", kBytes, nothing).bare);
  EXPECT_FALSE(read_quantity("23%", kCount, nothing).bare);
}

TEST(ReadExpression, Cases) {
  Scope nothing;
  Variables givens;
  set_givens(givens);
  expect_cases("expressions", [&](const Case& row) {
    Scope& scope = row.section == "givens" ? givens : nothing;
    return unless_value(evaluate(read_expression(row.text, scope), scope), row);
  });
}

TEST(ReadExpression, AgreesWithProblemFiles) {
  Variables givens;
  set_givens(givens);
  expect_cases("problem_files", [&](const Case& row) {
    return unless_value(evaluate(parse_strict(row.text), givens), row) +
           unless_value(evaluate(read_expression(row.text, givens), givens), row);
  });
}

TEST(ReadFormula, Cases) {
  expect_cases("formulas", [](const Case& row) -> std::string {
    const std::vector<std::string> symbols = split(row.section, ' ');
    const Expression formula = read_formula(row.text, symbols);
    if (row.expected[0].starts_with('!')) return "accepted";
    Variables values;
    for (const double base : {2.5, 1e3, 1e9}) {
      double value = base;
      for (const std::string& symbol : symbols) values.set(symbol, Term(value *= 1.37));
      const double wanted = evaluate(parse_strict(row.expected[0]), values).number().value;
      const Term got = evaluate(formula, values).number();
      if (got.dimension != kCount || std::abs(got.value / wanted - 1) > 1e-12) return "another formula";
    }
    return same_formula(row.text, row.expected[0], symbols) ? "" : "not the same formula";
  });
}

TEST(SameFormula, SeesThroughAlgebra) {
  const std::vector<std::string> symbols = {"B", "D", "N"};
  EXPECT_TRUE(same_formula("B(N-1)/N", "B - B/N", symbols));
  EXPECT_TRUE(same_formula("(B+D)^2 - B^2 - D^2", "2BD", symbols));
  EXPECT_TRUE(same_formula("(B^2 - D^2)/(B - D)", "B + D", symbols));
  EXPECT_TRUE(same_formula("max(B, D) + min(B, D)", "B + D", symbols));
  EXPECT_TRUE(same_formula("sqrt(32BD/N)", "4 sqrt(2) sqrt(BD) / sqrt(N)", symbols));
}

TEST(SameFormula, HasNoToleranceForRounding) {
  const std::vector<std::string> symbols = {"B", "D", "F"};
  EXPECT_FALSE(same_formula("BF(2D-1)", "2BDF", symbols));
  EXPECT_FALSE(same_formula("2BDF/3.94e14", "2BDF/3.9401e14", symbols));
  EXPECT_FALSE(same_formula("B/3", "0.333333 B", symbols));
}

TEST(SameFormula, ReachesBothSidesOfMaxAndMin) {
  const std::vector<std::string> symbols = {"B", "D", "F"};
  const char* roofline = "max(2BDF/3.94e14, (BD + DF + BF)/8.2e11)";
  EXPECT_FALSE(same_formula(roofline, "2BDF/3.94e14", symbols));
  EXPECT_FALSE(same_formula(roofline, "(BD + DF + BF)/8.2e11", symbols));
  EXPECT_FALSE(same_formula("min(B, 1e15)", "B", symbols));
  EXPECT_FALSE(same_formula("max(B/D, 1e-12)", "B/D", symbols));
}

TEST(SameFormula, RefusesAFormulaWithNoValue) {
  const std::vector<std::string> symbols = {"B"};
  EXPECT_THROW(same_formula("B/0", "B", symbols), InputError);
}

}  // namespace
}  // namespace scaling
