// A sheet on its own, with no problem around it.
#include "core/sheet/sheet.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/sheet/plot.h"
#include "core/sheet/prose.h"
#include "core/sheet/sheet_file.h"
#include "core/sheet/shown_given.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

using testing::HasSubstr;

constexpr std::string_view kWeightsFile = R"file({"id": "weights",
  "givens": [{"name": "P", "means": "parameters", "value": 1e9, "range": [1, 1e12]},
             {"name": "chips", "means": "chips", "value": 4, "range": [1, 64]},
             {"name": "W", "means": "bandwidth", "value": 1e9, "unit": "B/s", "range": [1, 1e15]},
             {"name": "dtype", "means": "format", "dtype": "bf16", "options": ["bf16", "int8"]}],
  "constraints": [{"holds": "chips <= P", "message": "{chips} chips are too many.", "field": "chips"}],
  "steps": [{"name": "V", "value": "P * 2 bytes / chips"}, {"name": "T", "value": "V / W"}],
  "text": ["Reading {V} takes {T}.", "- a", "- <b>"],
  "x": {"name": "chips", "label": "Chips", "from": "1", "to": "4"},
  "y": {"label": "Time", "unit": "s"},
  "series": [{"label": "At {W}", "value": "T"}]})file";

class WeightsSheet : public testing::Test {
 protected:
  [[nodiscard]] GivenValues at(const std::vector<GivenChange>& changes) const {
    return GivenValues(definition, changes);
  }

  [[nodiscard]] double seconds(const std::vector<GivenChange>& changes) const {
    const GivenValues givens = at(changes);
    return Sheet(givens).number(definition.steps[1].value).value;
  }

  JsonField file = JsonField::parse(kWeightsFile);
  SheetDefinition definition = read_sheet(file);
};

TEST_F(WeightsSheet, WorksOutItsStepsFromNumbersOrTypedText) {
  EXPECT_DOUBLE_EQ(seconds({}), 0.5);
  EXPECT_DOUBLE_EQ(seconds({{"chips", 8.0}}), 0.25);
  EXPECT_DOUBLE_EQ(seconds({{"P", "70B"}, {"W", "35 GB/s"}}), 1);
}

TEST_F(WeightsSheet, RefusesAChangeByName) {
  const std::initializer_list<std::pair<GivenChange, const char*>> cases = {
      {{"Q", 1.0}, "weights has no given “Q”; it has P, chips, W and dtype."},
      {{"chips", 65.0}, "chips: It must be from 1 to 64, but it is 65."},
      {{"chips", 2.5}, "chips: It must be a whole number"},
      {{"W", "3 s"}, "W: "},
      {{"dtype", "fp32"}, "takes bf16 or int8, not fp32"},
      {{"dtype", 8.0}, "dtype: This must be text"},
      {{"P", 2.0}, "4 chips are too many."},
  };
  for (const auto& row : cases) EXPECT_THAT(refusal([&] { return at({row.first}); }), HasSubstr(row.second));
}

TEST_F(WeightsSheet, CountsAGivenAsChangedOnlyWhenItsValueDiffers) {
  EXPECT_TRUE(at({{"P", "1B"}, {"dtype", "bf16"}}).is_usual());
  const std::vector<ShownGiven> shown = show_givens(at({{"P", "2B"}}));
  EXPECT_TRUE(shown[0].changed);
  EXPECT_EQ(shown[0].text, "2 billion");
  EXPECT_EQ(shown[0].usual_text, "1 billion");
  EXPECT_EQ(std::get<double>(shown[0].value), 2e9);
  EXPECT_FALSE(shown[1].changed);
  EXPECT_EQ(shown[3].options.size(), 2U);
}

TEST_F(WeightsSheet, SetsItsValuesInProse) {
  const GivenValues givens = at({});
  Sheet sheet(givens);
  EXPECT_EQ(block_html(paragraphs_shown(read_paragraphs(file.at("text")), sheet), sheet),
            "<p>Reading 500 MB takes 500 ms.</p><ul><li>a</li><li>&lt;b&gt;</li></ul>");
}

TEST_F(WeightsSheet, HidesItsStepsFromAScopeOfGivensOnly) {
  const GivenValues givens = at({});
  Sheet visible(givens, {}, Sheet::Sight::kGivensOnly);
  EXPECT_TRUE(visible.find("P"));
  EXPECT_FALSE(visible.find("T"));
}

TEST_F(WeightsSheet, PlotsACountAtWholeNumbers) {
  const Plot plot = draw_plot(at({}), read_plot(file));
  ASSERT_EQ(plot.series.size(), 1U);
  EXPECT_EQ(plot.series[0].label, "At 1 GB/s");
  ASSERT_EQ(plot.series[0].points.size(), 4U);
  EXPECT_THAT(plot.series[0].points[1], testing::FieldsAre(2, 1, "2", "1 s"));
}

}  // namespace
}  // namespace scaling
