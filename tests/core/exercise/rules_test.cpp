// The rules of docs/grading.md, on a problem of round numbers: 14 MB are read in 14 ms, and 50 more blocks fit.
#include "core/exercise/practice.h"
#include "core/exercise/presentation.h"
#include "core/exercise/solution.h"
#include "core/exercise/validation.h"
#include "tests/core/exercise/support.h"

namespace scaling {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct RuleCase {
  const char* part;
  const char* text;
  Verdict verdict;
  const char* says = "";
  std::vector<std::string_view> slips = {};
};

class Rules : public testing::Test {
 protected:
  static std::string file() {
    std::ostringstream text;
    text << std::ifstream("tests/core/exercise/rules.json").rdbuf();
    return text.str();
  }

  [[nodiscard]] Instance at(const std::vector<GivenChange>& givens) const { return Instance(problem, givens); }

  [[nodiscard]] Grade check(const char* part, const char* text, const std::vector<EarlierAnswer>& earlier = {},
                            const std::vector<std::string>& revealed = {}) const {
    return grade(at({}), problem.part(part), text, earlier, revealed);
  }

  void expect(std::initializer_list<RuleCase> cases) const {
    for (const RuleCase& row : cases) {
      const Grade result = check(row.part, row.text);
      std::vector<std::string_view> named;
      named.reserve(result.slips.size());
      for (const Slip& slip : result.slips) named.push_back(slip.id);
      EXPECT_EQ(result.verdict, row.verdict) << row.text << ": " << result.message;
      EXPECT_THAT(result.message, HasSubstr(row.says)) << row.text;
      EXPECT_EQ(named, row.slips) << row.text;
    }
  }

  Problem problem = load_problem(file());
};

TEST_F(Rules, APrecisePartHasAMarginOfTwoPercent) {
  expect({{"bytes", "14.27 MB", Verdict::kRight}, {"bytes", "14.3 MB", Verdict::kClose, "within 2%"}});
}

TEST_F(Rules, AMostOrAFewestIsWholeAndHasNoMarginWhereItCannotWork) {
  expect({
      {"most", "50", Verdict::kRight},
      {"most", "46", Verdict::kRight, "it is 50"},
      {"most", "51", Verdict::kClose, "do not fit"},
      {"most", "49.5", Verdict::kClose, "whole number"},
      {"most", "52", Verdict::kRight, "as the book has it"},
      {"most", "53", Verdict::kClose},
      {"fewest", "150", Verdict::kRight},
      {"fewest", "139", Verdict::kClose, "not enough"},
      {"fewest", "100", Verdict::kClose, "cannot work"},
      {"fewest", "90", Verdict::kWrong, "not enough"},
  });
}

TEST_F(Rules, AnAlternativeThatIsRuledOutIsClose) {
  expect({
      {"time", "0.7 ms", Verdict::kClose, "with a second link. There is one link."},
      {"work", "DF", Verdict::kClose, "for a triangle. It is a rectangle."},
      {"size", "empty", Verdict::kClose, "before loading. It is loaded."},
      {"time", "1.7 ms", Verdict::kWrong, "too low"},
  });
}

TEST_F(Rules, ARightAnswerIsToldOfASlipOnlyWhenItIsNearerThat) {
  expect({
      {"time", "13.0 ms", Verdict::kRight, "header", {"header"}},
      {"time", "13.7 ms", Verdict::kRight},
      {"time", "1.4 ms", Verdict::kRight, "with a cache"},
  });
}

TEST_F(Rules, TheAnswerRoundedToTheDigitsTypedIsNeverWrong) {
  expect({
      {"time", "0.01 s", Verdict::kClose, "only the rounding"},
      {"time", "1e-2 s", Verdict::kClose, "only the rounding"},
      {"time", "1 x 10^-2 s", Verdict::kClose, "only the rounding"},
      {"time", "10 ms", Verdict::kClose, "only the rounding"},
      {"time", "0.010 s", Verdict::kWrong, "too low"},
      {"time", "10.0 ms", Verdict::kWrong, "too low"},
      {"time", "0.02 s", Verdict::kWrong, "too high"},
      {"time", "0 s", Verdict::kWrong, "too low"},
      {"time", "20 ms / 2", Verdict::kWrong, "too low"},
  });
  EXPECT_EQ(grade(at({{"N", 50.0}}), problem.part("time"), "0.1 s").verdict, Verdict::kWrong);
}

TEST_F(Rules, TwoSlipsAreNamedOnlyWhenTheyAreTheOneExplanation) {
  expect({
      {"time", "294 ms", Verdict::kWrong, "two slips", {"thrice", "slow"}},
      {"work", "6FF", Verdict::kWrong, "two slips", {"six", "square"}},
      // Either wide or padded blocks would do, with three passes.
      {"time", "210 ms", Verdict::kWrong, "too high"},
      // Three passes at ten times the bandwidth: the first errs the other way.
      {"time", "4.2 ms", Verdict::kWrong, "too low"},
  });
}

TEST_F(Rules, AWrongOptionIsGivenItsReason) {
  expect({{"size", "large", Verdict::kWrong, "Wrong. Look again at the 14 blocks."}});
}

TEST_F(Rules, AnIdentityCountsOnlyWhileTheGivensMakeItTrue) {
  expect({{"work", "8D^2", Verdict::kRight}, {"work", "2DF", Verdict::kRight}, {"cells", "4D^2", Verdict::kWrong}});
  EXPECT_EQ(grade(at({{"F", 3000.0}}), problem.part("work"), "8D^2").verdict, Verdict::kWrong);
}

TEST_F(Rules, AnErrorInAFormulaIsCarriedIntoFormulasAndNumbers) {
  EXPECT_THAT(check("work", "2(D + F)", {{"cells", "D + F"}}).carried_from, ElementsAre("cells"));
  EXPECT_THAT(check("work", "3(D + F)", {{"cells", "D + F"}}).carried_from, IsEmpty());
  EXPECT_THAT(check("work", "2(D + F)", {{"cells", "DF"}}).carried_from, IsEmpty());
  EXPECT_THAT(check("work-count", "20e6", {{"work", "5DF"}}).carried_from, ElementsAre("work"));
  EXPECT_THAT(check("work-count", "30e6", {{"work", "5DF"}}).carried_from, IsEmpty());
}

TEST_F(Rules, ALayoutIsToldWhatLimitsItAndWhatBestMeans) {
  const Grade result = check("layout", "ways = 1");
  EXPECT_THAT(result.message, HasSubstr("2 times as costly as the best. Best means the shortest read."));
  EXPECT_EQ(result.report->at(0).text, "one chip");
}

TEST_F(Rules, AReportWithholdsAnAnswerUntilItIsSolvedOrRevealed) {
  const auto row = [](const Grade& result, std::size_t index) { return result.report->at(index); };
  EXPECT_THAT(row(check("layout", "ways = 1"), 1).withheld_for, ElementsAre("time"));
  EXPECT_THAT(row(check("layout", "ways = 1"), 1).text, Not(HasSubstr("14")));
  EXPECT_THAT(row(check("layout", "ways = 1", {{"time", "99 ms"}}), 1).withheld_for, ElementsAre("time"));
  EXPECT_EQ(row(check("layout", "ways = 1", {{"time", "14 ms"}}), 1).text, "14 ms");
  EXPECT_EQ(row(check("layout", "ways = 2"), 1).text, "7 ms");
  EXPECT_THAT(row(check("layout", "ways = 2"), 2).withheld_for, ElementsAre("bytes"));
  EXPECT_EQ(row(check("layout", "ways = 2", {}, {"bytes"}), 2).text, "7 MB");
}

TEST_F(Rules, AWorkingListsTheAnswersThatItShows) {
  const Solution solution = solve(at({}));
  EXPECT_THAT(solution.parts[0].gives_away, IsEmpty());
  EXPECT_THAT(solution.parts[1].gives_away, ElementsAre("bytes"));
}

TEST_F(Rules, OneImpossiblePartLeavesTheOthersSolved) {
  const Instance crowded = at({{"N", 70.0}});
  const Solution solution = solve(crowded);
  EXPECT_EQ(solution.parts[1].text, "70 ms");
  EXPECT_THAT(solution.parts[2].impossible->message, HasSubstr("Nothing more fits"));
  EXPECT_EQ(solution.html, "<p>It takes 70 ms.</p>");
  EXPECT_NO_THROW(present(crowded));
}

TEST_F(Rules, WordingFollowsTheGivens) {
  EXPECT_EQ(present(at({})).statement, "A 2×4 slice reads 14 blocks.\n\nThe notes agree.");
  EXPECT_EQ(present(at({{"X", 8.0}, {"N", 1.0}})).statement, "An 8×4 slice reads 1 block.");
  EXPECT_EQ(present(at({{"X", 18.0}, {"N", 101.0}})).statement, "An 18×4 slice reads 101 blocks.\n\nThat is many.");
}

// Only 5 of the 48 values of N are large, and 6 are within a quarter of the usual 14.
TEST_F(Rules, NewNumbersFallOnBothSidesOfAChoiceAndAwayFromTheUsualAnswer) {
  constexpr int kSeeds = 40;
  int large = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const double blocks = practice(problem, seed).value(problem.sheet.givens[0]).number().value;
    EXPECT_GT(blocks, 18);
    large += blocks > 55 ? 1 : 0;
  }
  EXPECT_GT(large, kSeeds / 3);
  EXPECT_LT(large, kSeeds * 5 / 6);
}

}  // namespace
}  // namespace scaling
