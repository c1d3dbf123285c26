#include "core/cost/roofline.h"

#include <gtest/gtest.h>

#include "tests/core/cost/support.h"

namespace scaling {
namespace {

// Figures from the book's chapters 1 and 2.
TEST(Roofline, CriticalBatchByDtypeAndLevel) {
  const auto batch = [](Dtype compute, Dtype weights, Level level) {
    return critical_batch(flop_rate<double>(v5e(), compute), bandwidth<double>(v5e(), level), weights);
  };
  EXPECT_NEAR(batch(Dtype::kBf16, Dtype::kBf16, Level::kHbm), 240, 1);
  EXPECT_NEAR(batch(Dtype::kBf16, Dtype::kInt8, Level::kHbm), 120, 1);
  EXPECT_NEAR(batch(Dtype::kInt8, Dtype::kInt8, Level::kVmem), 11, 0.1);
  EXPECT_DOUBLE_EQ(batch(Dtype::kBf16, Dtype::kBf16, Level::kIci), 1.97e14 / 9e10);
  EXPECT_DOUBLE_EQ(batch(Dtype::kBf16, Dtype::kBf16, Level::kPcie), 1.97e14 / 1.6e10);
  EXPECT_DOUBLE_EQ(batch(Dtype::kBf16, Dtype::kBf16, Level::kDcn), 1.97e14 / 3.125e9);
}

TEST(Roofline, AtTheExactCriticalBatchArithmeticAndTrafficTakeEqualTime) {
  const double batch = exact_critical_batch<double>({1, 1024, 1024, Dtype::kBf16, Dtype::kInt8}, 1.97e14, 8.2e11);
  EXPECT_NEAR(2 * batch * 1024 * 1024 / 1.97e14, (4 * batch * 1024 + 1024 * 1024) / 8.2e11, 1e-15);
  EXPECT_THROW(exact_critical_batch<double>({1, 128, 128}, 1.97e14, 8.2e11), InputError);
}

TEST(Mistakes, EachHasOneRowAndOneId) {
  MistakeSet listed = 0;
  for (const MistakeInfo& known : kMistakes) {
    EXPECT_EQ(find_mistake(known.id), known.mistake) << known.id;
    listed |= only(known.mistake);
  }
  EXPECT_EQ(listed, (MistakeSet{1} << kMistakes.size()) - 1);
}

TEST(Mistakes, ApplyOnlyWhileAssumedAndNeverToThePlanners) {
  {
    const Assuming assuming(only(Mistake::kOneByte));
    EXPECT_EQ(element_bytes<Term>(Dtype::kBf16).value, 1);
    EXPECT_EQ(element_bytes<double>(Dtype::kBf16), 2);
    EXPECT_EQ(assuming.consulted() & only(Mistake::kNoOverlap), 0);
  }
  EXPECT_EQ(element_bytes<Term>(Dtype::kBf16).value, 2);
}

}  // namespace
}  // namespace scaling
