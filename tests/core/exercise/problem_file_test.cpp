#include "core/exercise/presentation.h"
#include "core/exercise/solution.h"
#include "core/exercise/validation.h"
#include "core/hardware/chip.h"
#include "tests/core/exercise/support.h"

namespace scaling {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kFile = R"file({"format": 1, "id": "a.b", "chapter": "a", "title": "T", "topic": "T",
  "statement": "STATEMENT", "hints": ["1", "2", "3"], "solution": "It is {T}.",
  "givens": [{"name": "B", "means": "rows", "value": 2048, "range": [1, 1e6]}],
  "steps": [{"name": "V", "means": "size", "value": "B * 2 bytes"}, {"name": "T", "value": "V / (1 GB/s)"}],
  "parts": [{"id": "t", "kind": "quantity", "asks": "Time?", "answer": "T", "unit": "s"}]})file";

std::string with(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(ProblemFile, AFaultIsRefusedWithItsField) {
  struct Case {
    const char* from;
    const char* to;
    const char* field;
    const char* says;
  };
  const std::initializer_list<Case> cases = {
      {R"("format": 1)", R"("format": 2)", "format", "reads format 1"},
      {R"("title")", R"("titel")", "titel", "Did you mean title"},
      {R"("topic": "T",)", "", "topic", "missing"},
      {R"("a.b")", R"("../b")", "id", "letters"},
      {R"("2", )", "", "hints", "three"},
      {"2048", "0", "givens[0].value", "from 1"},
      {R"("givens": [)", R"("givens": [{"name": "c", "means": "c", "chip": "h200", "options": ["h200", "h9"]}, )",
       "givens[0].options[1]", "no chip"},
      {"[1, 1e6]", "[1]", "givens[0].range", "[low, high]"},
      {"B * 2 bytes", "B B", "steps[0].value", ""},
      {"B * 2 bytes", "T * 2 bytes", "steps[0].value", "cycle"},
      {"B * 2 bytes", "B + 2 bytes", "steps[0].value", "units"},
      {R"("name": "V")", R"("name": "B")", "steps[0].name", "twice"},
      {R"("unit": "s")", R"("unit": "B")", "parts[0].answer", "a time"},
      {R"("unit": "s")", R"("unit": "ms")", "parts[0].unit", "base unit"},
      {R"("quantity")", R"("number")", "parts[0].kind", "quantity"},
      {R"("unit": "s")", R"("unit": "s", "slips": [{"id": "x", "message": "m", "set": {"Q": "1"}}])",
       "parts[0].slips[0].set.Q", "neither"},
      {R"("unit": "s")", R"("unit": "s", "slips": [{"id": "x", "message": "m", "answer": "V"}])", "parts[0].slips[0]",
       "a size"},
      {"STATEMENT", "It takes {T}.", "statement", "no meaning"},
      {"STATEMENT", "A {B", "statement", "no partner"},
      {R"("chapter": "a",)", R"("chapter": "a")", "", "line 1"},
  };
  for (const Case& row : cases) {
    try {
      load_problem(with(kFile, row.from, row.to));
      ADD_FAILURE() << "accepted " << row.to;
    } catch (const InputError& error) {
      EXPECT_EQ(error.field, row.field) << error.message;
      EXPECT_THAT(error.message, testing::StartsWith(row.field));
      EXPECT_THAT(error.message, HasSubstr(row.says));
    }
  }
}

TEST(ProblemFile, ARefusedFileLeavesTheEarlierOneInPlace) {
  Library library;
  library.add(kFile);
  EXPECT_THROW(library.add(with(kFile, "V / (1 GB/s)", "V /")), InputError);
  EXPECT_DOUBLE_EQ(std::get<double>(solve(Instance(library.at("a.b"))).parts[0].value), 4.096e-6);
}

TEST(Prose, SetsValuesCodeAndMathAndKeepsMarkupAsText) {
  const Problem problem = load_problem(with(kFile, "STATEMENT", "<b>{B}</b> `[{B}] {{U}}` $x < 2$ $$5"));
  const Presentation view = present(Instance(problem));
  EXPECT_EQ(view.statement, "<b>2,048</b> [2048] {U} x < 2 $5");
  EXPECT_EQ(
      view.statement_html,
      "<p>&lt;b&gt;2,048&lt;/b&gt; <code>[2048] {U}</code> <math><mi>x</mi><mo>&lt;</mo><mn>2</mn></math> $5</p>");
}

TEST(Prose, PrintsALargeGivenWithNothingLost) {
  const Problem problem = load_problem(with(with(kFile, "STATEMENT", "{B} `[{B}]`"), "1e6", "1e12"));
  const auto shown = [&](double rows) {
    return present(Instance(problem, std::vector<GivenChange>{{"B", rows}})).statement;
  };
  EXPECT_EQ(shown(70e9), "70 billion [7e10]");
  EXPECT_EQ(shown(1 << 24), "16,777,216 [16777216]");
}

TEST(Solution, WorkingShowsFormulaNumbersAndResult) {
  const Problem problem = load_problem(kFile);
  const Solution solution = solve(Instance(problem));
  const std::string& line = solution.lines[0].mathml;
  for (const char* piece : {"<mi>V</mi>", "<mi>B</mi>", "<mn>2,048</mn>", "<mn>4.1</mn>"})
    EXPECT_THAT(line, HasSubstr(piece));
  EXPECT_THAT(line, Not(HasSubstr("µs")));
}

TEST(Solution, FollowsTheCatalog) {
  const auto answer = [](const char* id, std::size_t part) {
    return std::get<double>(solve(Instance(book_problem(id))).parts[part].value);
  };
  std::string catalog(built_in_chip_catalog());
  const std::size_t v4 = catalog.find("\"tpu-v4\"");
  catalog = catalog.substr(0, v4) + with(catalog.substr(v4), "1.2e12", "2.5e12");
  use_chip_catalog(catalog);
  EXPECT_DOUBLE_EQ(answer("tpus.q1", 1), 12.5e9 / 2.5e12);
  EXPECT_NEAR(answer("sharding.q2", 0), 23.3e-6, 0.1e-6);
  use_chip_catalog(built_in_chip_catalog());
  EXPECT_DOUBLE_EQ(answer("tpus.q1", 1), 12.5e9 / 1.2e12);
}

TEST(Plot, IsTheRoofline) {
  const Problem& problem = book_problem("roofline.q3");
  const Plot curves = plot(Instance(problem), problem.part("roofline-plot"));
  const std::vector<PlotPoint>& points = curves.series[1].points;
  EXPECT_DOUBLE_EQ(points.front().y, 8.2e11 * 2 * 1024 / (4 + 1024));
  EXPECT_DOUBLE_EQ(points.back().y, 1.97e14);
}

}  // namespace
}  // namespace scaling
