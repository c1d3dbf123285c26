#include "core/calculator/report.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <variant>

namespace scaling::calculator {
namespace {

TEST(Report, GivesEachWarningOnce) {
  Report report;
  report.warn("This is a guess.");
  report.warn("This is a guess.");
  EXPECT_THAT(report.contents().warnings, testing::ElementsAre("This is a guess."));
}

TEST(Report, CodeCarriesEveryWarningAsAComment) {
  Report report;
  report.warn("Before.");
  report.add_code({"jax", "In JAX"}, "import jax\n");
  report.warn("After,\nwith a line break.");
  EXPECT_EQ(std::get<CodeListing>(report.contents().sections.at(0).body).code,
            "# Warning: After, with a line break.\n# Warning: Before.\nimport jax\n");
}

}  // namespace
}  // namespace scaling::calculator
