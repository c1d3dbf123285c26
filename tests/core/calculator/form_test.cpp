#include "tests/core/calculator/calculated.h"

namespace scaling {
namespace {

TEST(Form, RefusesAnUnknownKind) { EXPECT_THROW(Calculated("abacus"), InputError); }

TEST(Form, ReadsTextAsPeopleTypeIt) {
  for (const std::string_view text : {"4096", "4,096", "4Ki", "2^12", " 4 * 1024 "}) {
    EXPECT_EQ(Calculated("roofline", {{"B", text}, {"D", 1}, {"F", 1}})["flops"], 8192) << text;
  }
}

TEST(Form, TakesABlankForTheInitialValue) { EXPECT_EQ(Calculated("roofline", {{"B", " "}})["flops"], 68'719'476'736); }

TEST(Form, ReportsEveryFaultAtOnce) {
  EXPECT_EQ(Calculated("roofline", {{"B", "2.5"}, {"D", "0"}}).faults(),
            "B: This must be a whole number.D: This must be at least 1.");
}

TEST(Form, TakesABarePriceToBeByTheHour) {
  for (const std::string_view text : {"2.5", "$2.50", "2.5 USD/hour", "$60/day"}) {
    EXPECT_EQ(Calculated("hardware", {{"price", text}}).figure("tpu_v5e.price").text, "2.5 USD/hour") << text;
  }
}

}  // namespace
}  // namespace scaling
