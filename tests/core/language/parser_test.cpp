#include "core/language/syntax/parser.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>

#include "core/units/format.h"

namespace scaling {
namespace {

/// A tree in prefix form, with numbers in base units: "(+ 1[s] x)".
std::string prefix_form(const Expression& tree) {
  using enum Expression::Kind;
  static const std::map<Expression::Kind, std::string> kOperators = {
      {kNegate, "-"}, {kNot, "not"},     {kAdd, "+"},   {kSubtract, "-"},     {kMultiply, "*"},
      {kDivide, "/"}, {kPower, "^"},     {kLess, "<"},  {kLessOrEqual, "<="}, {kGreater, ">"},
      {kEqual, "=="}, {kNotEqual, "!="}, {kAnd, "and"}, {kOr, "or"},          {kGreaterOrEqual, ">="}};
  if (tree.kind == kName) return tree.text;
  if (tree.kind == kText) return "<" + tree.text + ">";
  if (tree.kind == kNumber) {
    return format_plain(tree.number) + (tree.dimension == kCount ? "" : "[" + base_unit(tree.dimension) + "]");
  }
  std::string form =
      tree.kind == kCall ? tree.text : (tree.kind == kMember ? "." + tree.text : kOperators.at(tree.kind));
  for (const Expression& operand : tree.operands) form += " " + prefix_form(operand);
  return "(" + form + ")";
}

void expect_trees(std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [text, tree] : cases) EXPECT_EQ(prefix_form(parse_strict(text)), tree) << text;
}

std::string marked(const std::string& text, Span span) { return text.substr(span.start, span.end - span.start); }

InputError syntax_fault(const std::string& text) {
  try {
    parse_strict(text);
  } catch (const InputError& error) {
    return error;
  }
  return {.message = "accepted"};
}

std::string copies_of(std::string_view piece, int times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

TEST(StrictParser, BindsOperatorsInTheUsualOrder) {
  expect_trees({
      {"a + b * c ^ d", "(+ a (* b (^ c d)))"},
      {"a - b - c", "(- (- a b) c)"},
      {"a / b * c", "(* (/ a b) c)"},
      {"a ^ b ^ c", "(^ a (^ b c))"},
      {"-a ^ 2", "(- (^ a 2))"},
      {"a ^ -b * c ^ +2", "(* (^ a (- b)) (^ c 2))"},
      {"(a + b) * -c", "(* (+ a b) (- c))"},
      {"a < b + 1 == c", "(== (< a (+ b 1)) c)"},
      {"a <= b or c >= d and not e != f", "(or (<= a b) (and (>= c d) (not (!= e f))))"},
      {"not not a > b", "(not (not (> a b)))"},
  });
}

TEST(StrictParser, TakesEachKindOfOperand) {
  expect_trees({
      {"8.2e11", "8.2e11"},
      {"5E-1", "0.5"},
      {"1.234", "1.234"},
      {"W_ici2_", "W_ici2_"},
      {"'A[I_X, J] \"×\"'", "<A[I_X, J] \"×\">"},
      {"\"\"", "<>"},
      {"f()", "(f)"},
      {"max (1,128,\n g(x))", "(max 1 128 (g x))"},
      {"plan(x).time . total ^ 2", "(^ (.total (.time (plan x))) 2)"},
      {"and + not * ms", "(+ and (* not ms))"},
  });
}

TEST(StrictParser, GivesAUnitToItsOwnNumber) {
  expect_trees({
      {"2 B", "2[B]"},
      {"4KiB", "4096[B]"},
      {"8 Gb/s", "1e9[B/s]"},
      {"3 TFLOPS", "3e12[FLOP]"},
      {"240 FLOP/B", "240[FLOP/B]"},
      {"7200 USD/hour", "2[USD/s]"},
      {"50%", "0.5"},
      {"5 /s", "5[1/s]"},
      {"50% /s", "0.5[1/s]"},
      {"3 kB^2/s^(2)", "3000000[B^2/s^2]"},
      {"3 s^-1", "3[1/s]"},
      {"3 s^(-1]", "3[1/s]"},
      {"B / 4 s", "(/ B 4[s])"},
      {"2^10 bytes", "(* (^ 2 10) 1[B])"},
      {"-2 s", "(- 2[s])"},
  });
}

TEST(StrictParser, DividesByANameThatCouldBeAUnit) {
  expect_trees({
      {"2 bytes/B", "(/ 2[B] B)"},
      {"2 bytes/S", "(/ 2[B] S)"},
      {"2 bytes/d", "(/ 2[B] d)"},
      {"2 bytes/TF", "(/ 2[B] TF)"},
      {"2 bytes/flops", "(/ 2[B] flops)"},
      {"2 bytes / s", "(/ 2[B] s)"},
      {"2 bytes /s", "(/ 2[B] s)"},
      {"5/s", "(/ 5 s)"},
      {"5 /GB", "(/ 5 GB)"},
  });
}

TEST(StrictParser, MarksWhereEachOperandStood) {
  const std::string text = " -(a + 2 ms) * (f(x).y) / (name) ";
  const Expression tree = parse_strict(text);
  const Expression& negation = tree.operands[0].operands[0];
  EXPECT_EQ(marked(text, negation.span), "-(a + 2 ms)");
  EXPECT_EQ(marked(text, negation.operands[0].span), "(a + 2 ms)");
  EXPECT_EQ(marked(text, negation.operands[0].operands[1].span), "2 ms");
  EXPECT_EQ(marked(text, tree.operands[0].operands[1].operands[0].span), "f(x)");
  EXPECT_EQ(marked(text, tree.operands[1].span), "name");
}

TEST(StrictParser, TellsAnAuthorTheCauseAndWhatToWrite) {
  struct Fault {
    std::string text;
    std::string marked;
    std::string suggestion;
    std::string cause;
  };
  const std::initializer_list<Fault> faults = {
      {" ", "", "", "nothing here"},
      {"1 +", "+", "", "ends too soon"},
      {"2^", "^", "", "exponent is missing"},
      {"max(1, 2", "(", "", "never closed"},
      {"f('a)", "'", "", "quotation mark is never closed"},
      {"1)", ")", "", "closes nothing"},
      {"f(1,)", ")", "", "does not fit"},
      {"+1", "+", "", "does not fit"},
      {"B%", "%", "", "does not fit"},
      {"2B D", "D", "* D", "sign is missing"},
      {"2 K", "K", "* K", "sign is missing"},
      {"2(3)", "(", "* (", "sign is missing"},
      {"8 chips", "chips", "* chips", "sign is missing"},
      {"70k", "k", "e3", "no suffixes. Write 70e3, or 70 * k"},
      {"1,024", "1,024", "1024", "no digit groups"},
      {"1 024", "1 024", "1024", "no digit groups"},
      {"f(8_388_608)", "8_388_608", "8388608", "Write 8388608."},
      {"2,5", "2,5", "2.5", "decimal commas"},
      {".5", ".5", "0.5", "starts with a digit"},
      {"2 × 3", "×", "*", "no sign “×”. Write * for it."},
      {"2 x 3", "x", "*", "Write *"},
      {"2**3", "**", "^", "Write ^"},
      {"7 // 2", "//", "", "floor(a / b)"},
      {"[2]", "[", "(", "Write ("},
      {"(2]", "]", ")", "Write )"},
      {"B = 2", "=", "==", "Write =="},
      {"a && b", "&&", "and", "Write and"},
      {"!a", "!", "not ", "Write not for it."},
      {"2 µs", "µ", "u", "Write u"},
      {"2 gb", "gb", "GB", "bits or bytes"},
      {"(1 + 2) ms", "ms", "* 1 ms", "straight after a number"},
      {"2 s^0.5", "^0.5", "", "whole number"},
  };
  for (const Fault& fault : faults) {
    const InputError error = syntax_fault(fault.text);
    EXPECT_EQ(error.code, ErrorCode::kSyntax) << fault.text;
    EXPECT_THAT(error.message, testing::HasSubstr(fault.cause)) << fault.text;
    EXPECT_EQ(marked(fault.text, error.span.value_or(Span{})), fault.marked) << fault.text;
    EXPECT_EQ(error.suggestion, fault.suggestion) << fault.text;
  }
}

TEST(StrictParser, RefusesANumberThatCannotBe) {
  EXPECT_EQ(syntax_fault("1.2.3").code, ErrorCode::kAmbiguous);
  EXPECT_EQ(syntax_fault("1e999").code, ErrorCode::kImpossible);
  EXPECT_EQ(syntax_fault("1e300 YB").code, ErrorCode::kImpossible);
  EXPECT_EQ(syntax_fault("1 s^25").code, ErrorCode::kLimit);
}

TEST(StrictParser, TakesInputUpToTheLimits) {
  EXPECT_EQ(prefix_form(parse_strict(copies_of("(", 100) + "-7" + copies_of(")", 100))), "(- 7)");
  EXPECT_LT(parse_strict("1" + copies_of("+1", 1999)).height, 150);
}

TEST(StrictParser, NamesTheLimitThatIsPassed) {
  EXPECT_THAT(syntax_fault("1" + copies_of("+1", 2000)).message, testing::HasSubstr("limit on the length"));
  EXPECT_THAT(syntax_fault(copies_of("(", 101) + "7" + copies_of(")", 101)).message,
              testing::HasSubstr("limit on nesting"));
  for (const char* piece : {"(", "-", "2^", "not ", "max(", "a.", "1<"}) {
    EXPECT_THAT(syntax_fault(copies_of(piece, 500) + "a").message, testing::HasSubstr("limit on nesting")) << piece;
  }
}

}  // namespace
}  // namespace scaling
