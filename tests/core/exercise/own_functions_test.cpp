// Functions that a problem's file defines.
#include "core/exercise/validation.h"
#include "tests/core/exercise/support.h"

namespace scaling {
namespace {

// The given has the name of a shared function that the first release lacked.
constexpr std::string_view kFileWithFunctions = R"file({"format": 1, "id": "a.b", "chapter": "a", "title": "T",
  "topic": "T", "statement": "It holds {rows_bytes(others_share)}.", "hints": ["1", "2", "3"], "solution": "{T}",
  "givens": [{"name": "others_share", "means": "rows", "value": 2000, "range": [1, 1e6]}],
  "functions": [
    {"name": "rows_bytes", "summary": "Their size.", "example": "rows_bytes(3) == 6 B",
     "parameters": [{"name": "rows", "type": "count"}], "result": "array_bytes(bf16, rows)"},
    {"name": "read_time", "summary": "The time to read them.", "source": "Lecture 2",
     "parameters": [{"name": "n", "type": "count"}, {"name": "W", "unit": "B/s", "default": "1 kB/s"}],
     "steps": [{"name": "V", "means": "size", "value": "rows_bytes(n)"}], "result": "V / W"}],
  "steps": [{"name": "T", "value": "read_time(others_share)"}],
  "parts": [{"id": "t", "kind": "quantity", "asks": "Time?", "answer": "T", "unit": "s"}]})file";

Grade graded_with_functions(const std::string& text) {
  static const Problem problem = load_problem(kFileWithFunctions);
  return grade(Instance(problem), problem.part("t"), text, {});
}

TEST(OwnFunctions, GiveTheAnswerAndTheCommonSlips) {
  EXPECT_EQ(graded_with_functions("4 s").verdict, Verdict::kRight);
  const Grade halved = graded_with_functions("2 s");
  ASSERT_EQ(halved.slips.size(), 1);
  EXPECT_EQ(halved.slips[0].id, "one-byte");
}

TEST(OwnFunctions, AreHiddenFromTheReader) {
  EXPECT_EQ(graded_with_functions("read_time(2000)").verdict, Verdict::kUnreadable);
}

TEST(OwnFunctions, AGivenKeepsItsNameBesideANewerFunction) {
  EXPECT_EQ(graded_with_functions("others_share(2 ms)").verdict, Verdict::kRight);
}

TEST(OwnFunctions, AFaultIsRefusedWithItsField) {
  struct Case {
    std::string_view from;
    const char* to;
    const char* field;
    const char* says;
  };
  const std::initializer_list<Case> cases = {
      {R"("summary": "Their size.")", R"("sumary": "")", "functions[0].sumary", "Did you mean summary"},
      {R"("source": "Lecture 2",)", "", "functions[1]", "an example or a source"},
      {"== 6 B", "== 3 B", "functions[0].example", "does not hold"},
      {R"("name": "read_time")", R"("name": "max")", "functions[1].name", "already a function"},
      {R"("name": "read_time")", R"("name": "read time")", "functions[1].name", "letters"},
      {R"("name": "read_time")", R"("name": "rows_bytes")", "functions[1].name", "twice"},
      {R"("name": "V")", R"("name": "n")", "functions[1].steps[0].name", "twice"},
      {R"("type": "count")", R"("type": "number")", "functions[0].parameters[0].type", "count, whole"},
      {R"("unit": "B/s")", R"("unit": "GB/s")", "functions[1].parameters[1].unit", "base unit"},
      {R"(kB/s"})", R"(kB/s"}, {"name": "z", "type": "any"})", "functions[1].parameters[2]", "come last"},
      {R"(, "result": "V / W")", "", "functions[1]", "a result or results"},
      {"V / W", "V W", "functions[1].result", ""},
      {"V / W", "V + W", "functions[1].result", "units"},
      {"V / W", "others_share", "functions[1].result", "no meaning"},
      {"V / W", "if(true, V / W, sqrt(1, 2))", "functions[1].result", "too many arguments"},
      {"rows_bytes(n)", "V", "functions[1].steps[0].value", "steps before it"},
      {"rows_bytes(n)", "read_time(n)", "functions[1].steps[0].value", "calls itself"},
      {"array_bytes(bf16, rows)", "read_time(rows)", "functions[0].result", "before this one"},
      {"read_time(others_share)", "read_time(1 s)", "steps[0].value", "n must be a plain number"},
  };
  for (const Case& row : cases) {
    std::string text(kFileWithFunctions);
    try {
      load_problem(text.replace(text.find(row.from), row.from.size(), row.to));
      ADD_FAILURE() << "accepted " << row.to;
    } catch (const InputError& error) {
      EXPECT_EQ(error.field, row.field) << error.message;
      EXPECT_THAT(error.message, testing::StartsWith(row.field));
      EXPECT_THAT(error.message, testing::HasSubstr(row.says));
    }
  }
}

}  // namespace
}  // namespace scaling
