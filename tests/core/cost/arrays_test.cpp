#include "core/cost/arrays.h"

#include <gtest/gtest.h>

#include "tests/support/given_sizes.h"

namespace scaling {
namespace {

// The second pop quiz of the book's chapter 3.
TEST(Arrays, AChipHoldsItsShare) {
  GivenSizes sizes({{"I", 128}, {"J", 2048}, {"X", 2}, {"Y", 8}, {"Z", 2}});
  EXPECT_EQ(local_bytes(parse_sharded_array("A[I_XY, J]"), Dtype::kInt8, sizes).value, 16384);
}

TEST(Arrays, AProductCountsABatchDimensionOnce) {
  GivenSizes sizes({{"B", 3}, {"I", 5}, {"J", 7}, {"K", 11}});
  EXPECT_EQ(einsum_flops(parse_einsum("bij,bjk->bik"), sizes).value, 2 * 3 * 5 * 7 * 11);
}

}  // namespace
}  // namespace scaling
