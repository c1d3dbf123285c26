#include "core/working/working.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <regex>
#include <string>
#include <vector>

namespace scaling {
namespace {

using testing::ElementsAre;

/// A line as it reads, without its markup.
std::string as_read(const WorkingLine& line) {
  const std::string text = std::regex_replace(line.mathml, std::regex("<[^>]*>"), "");
  return line.means + ": " + std::regex_replace(text, std::regex("\u00a0|&#160;"), " ");
}

std::vector<std::string> lines_of(const Recording& recording, const Term& result) {
  std::vector<std::string> lines;
  for (const WorkingLine& line : working(recording, std::array{result.node})) lines.push_back(as_read(line));
  return lines;
}

TEST(Working, ShowsTheFormulaTheNumbersAndTheResultOfEachStepInOrder) {
  const Recording recording;
  const Term elements = named("n", "Elements", symbol("B", Term(8)) * symbol("D", Term(16)));
  const Term size = named("V", "Size", Term(2, kBytes) * elements);
  EXPECT_THAT(lines_of(recording, size),
              ElementsAre("Elements: n=B⋅D=8⋅16=128", "Size: V=2 bytes⋅n=2 bytes⋅128=256 bytes"));
}

TEST(Working, HasOnlyTheStepsThatAResultUsesAndEachOnce) {
  const Recording recording;
  const Term used = named("a", "Used", Term(2) + 3);
  named("b", "Unused", used * 7);
  EXPECT_THAT(lines_of(recording, used * used), ElementsAre("Used: a=2+3=5"));
}

TEST(Working, LeavesOutASideThatWouldRepeat) {
  const Recording recording;
  EXPECT_THAT(lines_of(recording, named("a", "A number", Term(4))), ElementsAre("A number: a=4"));
  EXPECT_THAT(lines_of(recording, named("b", "A given", symbol("B", Term(8)))), ElementsAre("A given: b=B=8"));
}

TEST(Working, RenamingAStepAtOnceReplacesItsLine) {
  const Recording recording;
  const Term renamed = named("b", "Second", named("a", "First", Term(2) + 3));
  EXPECT_THAT(lines_of(recording, renamed), ElementsAre("Second: b=2+3=5"));
}

TEST(Working, ShowsAComparisonBySymbolsAndThenByNumbers) {
  Recording recording;
  for (const auto& [other, line] : {std::pair(9, "Comparing the two: B&lt;D as 8&lt;9"),
                                    {8, "Comparing the two: B=D as 8=8"},
                                    {7, "Comparing the two: B&gt;D as 8&gt;7"}}) {
    const Term left = symbol("B", Term(8));
    const Term right = symbol("D", Term(other));
    const NodeId comparison = recording.add(Operation::kCompare, compare(left, right), left, right);
    EXPECT_THAT(lines_of(recording, {0, kCount, comparison}), ElementsAre(line));
  }
}

TEST(Working, PrintsAStepAsAPercentageOrAFrequencyWhenAsked) {
  Recording recording;
  const Term share = named("u", "Share", Term(0.4));
  const Term clock = named("f", "Clock", {2e9, kPerSecond});
  recording.print_as(share, "%");
  recording.print_as(clock, "Hz");
  EXPECT_THAT(lines_of(recording, share * clock), ElementsAre("Share: u=40%", "Clock: f=2 GHz"));
}

TEST(Working, ListsEachCatalogFigureOnceWithItsSource) {
  Recording recording;
  const BasicLabel<std::string_view> label{.symbol = "W", .name = "chip.hbm_bandwidth", .source = "A spec sheet"};
  for (int read = 0; read < 2; ++read) recording.name(Operation::kFigure, label, {8.19e11, kBandwidth});
  symbol("B", Term(8));
  const std::vector<UsedFigure> figures = figures_used(recording);
  ASSERT_EQ(figures.size(), 1);
  EXPECT_EQ(figures[0].label.source, "A spec sheet");
  EXPECT_EQ(figures[0].text, "819 GB/s");
}

}  // namespace
}  // namespace scaling
