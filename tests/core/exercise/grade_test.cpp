#include "tests/core/exercise/support.h"

namespace scaling {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using enum Verdict;

struct Case {
  const char* problem;
  const char* part;
  const char* text;
  Verdict verdict;
  const char* says = "";
};

void expect_grades(std::initializer_list<Case> cases) {
  for (const Case& row : cases) {
    const Grade result = grade_of(row.problem, row.part, row.text);
    EXPECT_EQ(result.verdict, row.verdict) << row.text << ": " << result.message;
    EXPECT_THAT(result.message, HasSubstr(row.says)) << row.text;
  }
}

// tpus.q3's answer is 9.2e14 / 1.6e10 = 57,500.
TEST(Quantity, IsRightWithinATenthAndCloseWithinAQuarter) {
  expect_grades({
      {"tpus.q3", "critical-batch", "63250", kRight, "57,500"},
      {"tpus.q3", "critical-batch", "51750", kRight},
      {"tpus.q3", "critical-batch", "63300", kClose, "too high"},
      {"tpus.q3", "critical-batch", "43125", kClose, "too low"},
      {"tpus.q3", "critical-batch", "43000", kWrong, "too low"},
      {"tpus.q3", "critical-batch", "-57500", kWrong, "too low"},
      {"tpus.q3", "critical-batch", "0", kWrong, "too low"},
  });
}

TEST(Quantity, AnExactPartIsNeverClose) {
  expect_grades({{"tpus.q2", "v5e-hosts", "32", kRight}, {"tpus.q2", "v5e-hosts", "33", kWrong}});
}

TEST(Quantity, AsksForAUnitOnlyWhenOneWouldMakeItRight) {
  expect_grades({
      {"sharding.q2", "gather-x", "23", kUnreadable, "unit"},
      {"sharding.q2", "gather-x", "2.3e-5", kRight},
      {"sharding.q2", "gather-x", "70", kWrong},
      {"sharding.q2", "gather-x", "23 s", kWrong},
      {"sharding.q2", "gather-x", "23 GB", kUnreadable, "time"},
      {"sharding.q10", "one-way-ratio", "50", kUnreadable, "percentage"},
      {"sharding.q10", "one-way-ratio", "50%", kRight},
  });
}

TEST(Quantity, NamesAlternativesAndSlips) {
  expect_grades({
      {"sharding.q2", "gather-x", "11.6 us", kClose, "idle Z links"},
      {"sharding.q2", "gather-x", "11.6 us", kClose, "A slip gives the same number"},
      {"sharding.q2", "gather-x", "46.6 us", kWrong, "one of these"},
      {"sharding.q2", "gather-x", "46.6 us", kWrong, "one direction"},
      {"sharding.q2", "gather-x", "2 bytes * B * D / Y / (90 GB/s)", kRight},
  });
  EXPECT_THAT(grade_of("sharding.q2", "gather-x", "134 us").slips, IsEmpty());
}

TEST(Quantity, TheBooksFigureHoldsOnlyAtTheBooksGivens) {
  EXPECT_EQ(grade_of("sharding.q2", "gather-x", "23 us", {{"B", 1024.0}}).verdict, kRight);
  EXPECT_EQ(grade_of("sharding.q2", "gather-x", "23 us", {{"B", 8192.0}}).verdict, kWrong);
}

TEST(Formula, MustAgreeOnBothSidesOfAMax) {
  expect_grades({
      {"tpus.q4", "hbm-time-formula", "max(2BDF/C, (BD + DF + BF)/W)", kRight},
      {"tpus.q4", "hbm-time-formula", "(BD + DF + BF)/W", kWrong},
      {"tpus.q4", "hbm-time-formula", "2BDF/C", kWrong},
      {"tpus.q4", "hbm-time-formula", "2BDF/C + (BD + DF + BF)/W", kWrong, "overlap"},
      {"tpus.q4", "vmem-time-formula", "2BDF/C", kWrong},
      {"tpus.q4", "vmem-time-formula", "max(2BDF/C, (BD + DF + BF)/(22W))", kRight},
  });
}

TEST(Formula, OneThatHoldsOnlyAtRealisticSizesGetsANoteUnlessItIsASlip) {
  expect_grades({
      {"roofline.q1", "ops-formula", "BF(2D-1)", kRight, "realistic sizes"},
      {"roofline.q1", "bytes-loaded-formula", "DF", kWrong, "activations"},
      {"roofline.q1", "ops-formula", "8BD^2", kWrong},
      {"roofline.q1", "ops-formula", "68719476736", kWrong},
      {"roofline.q1", "ops-formula", "2BDQ", kUnreadable, "Q"},
      {"roofline.q1", "ops-formula", "1/(B-B)", kWrong},
  });
}

TEST(Formula, TakesTheChipsFigureInPlaceOfARateSymbol) {
  expect_grades({
      {"sharding.q4", "comms-1-formula", "2DF/W", kRight},
      {"sharding.q4", "comms-1-formula", "2DF/1.8e11", kRight},
      {"sharding.q4", "comms-1-formula", "2DF/9e10", kWrong},
      {"sharding.q4", "comms-1-formula", "2DF/C", kWrong},
  });
}

TEST(Grade, TakesTheSymbolsShownBesideAProblem) {
  expect_grades({
      {"sharding.q4", "comms-1-formula", "2DF / W_\\text{ici}", kRight},
      {"sharding.q4", "comms-1-formula", "DF / W_link", kRight},
      {"sharding.q4", "comms-1-formula", "2DF / W_hbm", kWrong},
      {"tpus.q4", "hbm-time-formula", "max(2BDF/C_int8, (BD + DF + BF)/W_HBM)", kRight},
      {"sharding.q2", "gather-x", "2 bytes * B * D / (Y * 2 * W_link)", kRight},
      {"sharding.q3", "gather-time", "2 * T_hop", kRight},
      {"tpus.q3", "critical-batch", "9.2e14 / 1.6e10", kRight},
  });
}

TEST(Formula, TakesTheQuestionsOwnNumbersButNotOursOrNumbersAlone) {
  expect_grades({
      {"tpus.q4", "hbm-time-formula", "max(1.3e8*B/3.94e14, (6.7e7 + 2e4*B)/8.2e11)", kRight},
      {"sharding.q6", "math-time-formula", "2IJK/(16C)", kRight, "numbers put in"},
      {"gpus.pop2", "ragged-formula", "B/W", kRight},
      {"sharding.q6", "math-time-formula", "2IJK/(4C)", kWrong, "one mesh axis"},
      {"roofline.q1", "ops-formula", "2BD*32768", kWrong},
      {"transformers.q5", "crossover-length-formula", "8192", kWrong},
      {"sharding.q9", "cost-ratio-formula", "M:K", kUnreadable, "ratio"},
      {"sharding.q9", "cost-ratio-formula", "ratio: M/K", kRight},
  });
}

TEST(Quantity, AsksAboutACountThatMayHaveBeenMeantRightly) {
  expect_grades({
      {"profiling.q1", "global-f", "32k", kUnreadable, "exact"},
      {"profiling.q1", "global-f", "32Ki", kRight},
      {"profiling.q1", "global-f", "16k", kWrong},
      {"gpus.quiz5-q2", "min-gpus", "2 nodes", kUnreadable, "nodes"},
      {"tpus.q2", "v5e-hosts", "64 hosts", kWrong},
  });
}

TEST(Choice, TakesAnIdOrALabel) {
  expect_grades({
      {"sharding.q6", "collective-a", "AllReduce", kRight},
      {"sharding.q6", "collective-a", "all-gather", kWrong},
      {"sharding.q6", "collective-a", "broadcast", kUnreadable, "all-to-all"},
      {"sharding.q8", "benchmark", "done", kUnreadable, "not graded"},
  });
}

// 6.25 GB over 1.2 TB/s is 5.2 ms.
TEST(CarryForward, SaysWhenAnAnswerFollowsFromAnEarlierMistake) {
  const std::vector<EarlierAnswer> wrong = {{"bytes-per-chip", "6.25 GB"}};
  const Grade carried = grade_of("tpus.q1", "load-time", "5.2 ms", {}, wrong);
  EXPECT_THAT(carried.carried_from, ElementsAre("bytes-per-chip"));
  EXPECT_THAT(carried.message, HasSubstr("right given your earlier answer"));
  EXPECT_THAT(grade_of("tpus.q1", "load-time", "3 ms", {}, wrong).carried_from, IsEmpty());
  EXPECT_EQ(grade_of("tpus.q1", "load-time", "10 ms", {}, wrong).verdict, kRight);
  for (const char* earlier : {"12.5 GB", "no idea"}) {
    EXPECT_THAT(grade_of("tpus.q1", "load-time", "5.2 ms", {}, {{"bytes-per-chip", earlier}}).carried_from, IsEmpty());
  }
}

TEST(CarryForward, BlamesOnlyTheMistakesThatMatterAndReachesChoices) {
  const std::vector<EarlierAnswer> earlier = {{"bytes-written", "1 MB"}, {"math-time", "1 ms"}};
  EXPECT_THAT(grade_of("roofline.q1", "lower-bound", "1 ms", {}, earlier).carried_from, ElementsAre("math-time"));
  EXPECT_THAT(grade_of("roofline.q1", "bound", "compute-bound", {}, earlier).carried_from, ElementsAre("math-time"));
}

}  // namespace
}  // namespace scaling
