#include "core/reader/scratchpad.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace scaling {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// Each line's result, or "!" and its message. B is given as 128.
std::vector<std::string> shown(const std::string& text) {
  Variables givens;
  givens.set("B", Term(128));
  std::vector<std::string> results;
  for (const ScratchLine& line : run_scratchpad(text, givens)) {
    results.push_back(line.error ? "!" + line.error->message : line.text);
  }
  return results;
}

TEST(Scratchpad, LaterLinesUseEarlierOnes) {
  EXPECT_THAT(shown("D = 4096\nsize = 2 bytes * B * D\nt = size / 90 GB/s\nans * 2"),
              ElementsAre("4,096", "1.049 MB", "11.65 µs", "23.3 µs"));
}

TEST(Scratchpad, BlankLinesAndCommentsShowNothing) {
  EXPECT_THAT(shown("# weights\n\n// more\r\n2 # two\r\nans\n"), ElementsAre("", "", "", "2", "2", ""));
}

TEST(Scratchpad, AVariableHidesAGivenAndMayBeSetAgain) {
  EXPECT_THAT(shown("B = B / 2\nB = B / 2\nB"), ElementsAre("64", "32", "32"));
}

TEST(Scratchpad, NamesMayHaveSubscriptsOrBeSpelledLikeUnits) {
  EXPECT_THAT(shown("W_{ici} = 90 GB/s\nbytes = 2 bytes * 45e9\nbytes / W_ici\nflops = 2 TFLOP\n4 TFLOP/flops"),
              ElementsAre("90 GB/s", "90 GB", "1 s", "2 TFLOP", "2"));
}

TEST(Scratchpad, ConvertsToTheUnitAskedFor) {
  EXPECT_THAT(shown("t = 1.5 s in ms\nt -> min\n1 GiB to MB\n3/8 as %\n2e14 FLOP/s in TFLOPs\n7e10 in billions"),
              ElementsAre("1,500 ms", "0.025 min", "1,074 MB", "37.5%", "200 TFLOPs", "70 billions"));
  EXPECT_THAT(shown("1 s in GB\n1 s in\n1 s in parsecs"),
              ElementsAre(HasSubstr("is a time, but this unit is for a size"), HasSubstr("A unit is needed"),
                          HasSubstr("A unit is needed")));
}

TEST(Scratchpad, HoldsChipsAndCallsTheCostModel) {
  EXPECT_THAT(shown("c = tpu_v5e\n16.4 GB / c.hbm_bandwidth\nkv_cache(80, 8, 128, int8)"),
              ElementsAre("TPU v5e", "20 ms", "163.8 kB"));
}

TEST(Scratchpad, ABadLineDoesNotStopTheRest) {
  Scope nothing;
  const std::vector<ScratchLine> lines = run_scratchpad("size = 2\nx = 3 * sise\nsize + 1", nothing);
  ASSERT_TRUE(lines[1].error);
  EXPECT_EQ(lines[1].name, "x");
  EXPECT_EQ(lines[1].error->span->start, 8U);
  EXPECT_EQ(lines[1].error->span->end, 12U);
  EXPECT_EQ(lines[1].error->suggestion, "size");
  EXPECT_EQ(lines[2].text, "3");
}

TEST(Scratchpad, AFailedVariableDoesNotKeepItsOldValue) {
  EXPECT_THAT(shown("B = 1 / 0\nB\nB * 2"),
              ElementsAre(StartsWith("!"), HasSubstr("line has an error"), HasSubstr("line has an error")));
}

TEST(Scratchpad, ALongListIsCutShort) {
  const std::string text = shown("range(1, 4096)")[0];
  EXPECT_THAT(text, StartsWith("list(1, 2, 3"));
  EXPECT_THAT(text, testing::EndsWith(" …"));
}

}  // namespace
}  // namespace scaling
