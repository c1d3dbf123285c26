#include "core/working/mathml.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "tests/support/refusal.h"

namespace scaling {
namespace {

class Written : public testing::Test {
 protected:
  [[nodiscard]] std::string markup(const Term& term, Show show = Show::kSymbols) const {
    std::string mathml;
    append_expression(mathml, recording, term.node, show);
    return mathml;
  }

  Recording recording;
  Term a = symbol("a", Term(2));
  Term b = symbol("b", Term(3));
  Term c = symbol("c", Term(4));
};

TEST_F(Written, TextHasTheBracketsThatItNeedsAndNoMore) {
  for (const auto& [term, text] : std::initializer_list<std::pair<Term, const char*>>{
           {a + b * c, "a + b*c"},
           {(a + b) * c, "(a + b)*c"},
           {a - b - c, "a - b - c"},
           {a - (b - c), "a - (b - c)"},
           {a * b / c, "a*b/c"},
           {a / (b * c), "a/(b*c)"},
           {a / (b / c), "a/(b/c)"},
           {pow(a * b, c), "(a*b)^c"},
           {pow(a, b + c), "a^(b + c)"},
           {pow(pow(a, b), c), "(a^b)^c"},
           {-(a + b), "-(a + b)"},
           {a * -2, "a*(-2)"},
           {max(a + b, min(b, c)), "max(a + b, min(b, c))"},
           {ceil(sqrt(a)) * floor(log2(b)), "ceil(sqrt(a))*floor(log2(b))"}}) {
    EXPECT_EQ(formula_text(recording, term.node), text);
  }
}

TEST_F(Written, AFormulaHasStepsWrittenOutFiguresByValueAndNoUnits) {
  const Term size = named("V", "Size", Term(1, kBytes) * a * b);
  const Term link = recording.name(Operation::kFigure, {.symbol = "W"}, {9e10, kBandwidth});
  EXPECT_EQ(formula_text(recording, (size / link).node), "a*b/9e10");
}

TEST_F(Written, MathmlNeedsNoBracketsInAFractionOrAnExponent) {
  EXPECT_EQ(markup((a + b) / c), "<mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mrow><mi>c</mi></mrow></mfrac>");
  EXPECT_EQ(markup(pow(a, b + c)), "<msup><mrow><mi>a</mi></mrow><mrow><mi>b</mi><mo>+</mo><mi>c</mi></mrow></msup>");
  EXPECT_EQ(markup((a + b) * c), "<mrow><mo>(</mo><mi>a</mi><mo>+</mo><mi>b</mi><mo>)</mo></mrow><mo>⋅</mo><mi>c</mi>");
}

TEST_F(Written, AQuantityUnderAPowerIsBracketedWithItsUnit) {
  EXPECT_THAT(markup(pow(symbol("T", {3e-3, kSeconds}), a), Show::kNumbers),
              testing::HasSubstr("<mo>(</mo><mn>3</mn><mtext>\u00a0ms</mtext><mo>)</mo>"));
}

TEST_F(Written, ALargeOrSmallCountHasAPowerOfTen) {
  EXPECT_EQ(markup(symbol("n", Term(7.5e10)), Show::kNumbers),
            "<mn>7.5</mn><mo>×</mo><msup><mn>10</mn><mn>10</mn></msup>");
  EXPECT_EQ(markup(symbol("n", Term(2e-9)), Show::kNumbers), "<mn>2</mn><mo>×</mo><msup><mn>10</mn><mn>−9</mn></msup>");
}

TEST_F(Written, RefusesAFormulaTooDeepOrTooLargeToShow) {
  Term deep = a;
  for (int level = 0; level < 500; ++level) deep = deep + b;
  Term doubled = a;
  for (int level = 0; level < 30; ++level) doubled = doubled + doubled;
  for (const Term& term : {deep, doubled}) {
    EXPECT_THAT(refusal([&] { return markup(term); }), testing::HasSubstr("past the limit"));
  }
}

TEST(SymbolMathml, SetsSubscriptsAndEscapesMarkup) {
  EXPECT_EQ(symbol_mathml("W_ici"), "<math><msub><mi>W</mi><mi>ici</mi></msub></math>");
  EXPECT_EQ(symbol_mathml("gpu_hours"), "<math><mi>gpu hours</mi></math>");
  EXPECT_EQ(symbol_mathml("<b>"), "<math><mi>&lt;b&gt;</mi></math>");
}

}  // namespace
}  // namespace scaling
