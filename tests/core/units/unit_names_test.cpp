#include "core/units/unit_names.h"

#include <gtest/gtest.h>

#include <tuple>

namespace scaling {
namespace {

TEST(UnitNames, TakePrefixesAndPlurals) {
  const std::initializer_list<std::tuple<const char*, double, Dimension>> cases = {
      {"ms", 1e-3, kSeconds},       {"microseconds", 1e-6, kSeconds}, {"days", 86'400, kSeconds},
      {"KB", 1e3, kBytes},          {"GiB", 1 << 30, kBytes},         {"Gb", 1.25e8, kBytes},
      {"Gbps", 1.25e8, kBandwidth}, {"yottaFLOP", 1e24, kFlops},      {"MHz", 1e6, kPerSecond},
  };
  for (const auto& [word, factor, dimension] : cases) {
    const Unit unit = find_unit(word).value_or(Unit{});
    EXPECT_EQ(unit.factor, factor) << word;
    EXPECT_EQ(unit.dimension, dimension) << word;
  }
}

TEST(UnitNames, SayWhatASpellingLeavesOpen) {
  EXPECT_EQ(find_unit("TFLOP").value().doubt, Unit::Doubt::kNone);
  EXPECT_EQ(find_unit("TFLOPs").value().doubt, Unit::Doubt::kCountOrRate);
  EXPECT_EQ(find_unit("TFLOPS").value().doubt, Unit::Doubt::kRateOrCount);
  EXPECT_EQ(find_unit("gib").value().doubt, Unit::Doubt::kBytesOrBits);
  EXPECT_EQ(spelt_as_bytes("gib"), "GiB");
}

TEST(UnitNames, LeaveSymbolsAndEnglishAlone) {
  for (const char* word : {"", "D", "H", "F", "b", "top", "Ms", "GBs", "kilodays"})
    EXPECT_FALSE(find_unit(word)) << word;
}

}  // namespace
}  // namespace scaling
