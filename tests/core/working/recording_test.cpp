#include "core/working/recording.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/refusal.h"

namespace scaling {
namespace {

TEST(Recording, NothingIsRecordedWithoutOne) {
  EXPECT_EQ(Recording::active(), nullptr);
  EXPECT_EQ(named("T", "A time", symbol("B", Term(2)) * 3).node, 0);
}

TEST(Recording, KeepsEachOperationWithItsOperands) {
  const Recording recording;
  const Term batch = symbol("B", Term(8));
  const Node quotient = recording.node((batch / 2).node);
  EXPECT_EQ(quotient.operation, Operation::kDivide);
  EXPECT_EQ(quotient.result.value, 4);
  EXPECT_EQ(recording.label(recording.node(quotient.left)).symbol, "B");
  EXPECT_EQ(recording.node(quotient.right).operation, Operation::kLiteral);
  EXPECT_EQ(recording.node(quotient.right).result.value, 2);
  for (const Term& unary : {-batch, sqrt(batch), log2(batch), ceil(batch), floor(batch)}) {
    EXPECT_EQ(recording.node(unary.node).left, batch.node);
    EXPECT_EQ(recording.node(unary.node).right, 0);
  }
}

TEST(Recording, LeavesOutTheZeroOrOneThatATotalStartsFrom) {
  const Recording recording;
  const Term batch = symbol("B", Term(8));
  for (const Term& same : {0 + batch, batch + 0, batch - 0, 1 * batch, batch * 1, batch / 1}) {
    EXPECT_EQ(same.node, batch.node);
  }
  EXPECT_NE((batch * symbol("N", Term(1))).node, batch.node);
}

TEST(Recording, NestsAndCanBeSuspended) {
  Recording outer;
  {
    const Recording inner;
    EXPECT_EQ(Recording::active(), &inner);
    {
      const Unrecorded quiet;
      EXPECT_EQ((Term(2) * 3).node, 0);
    }
    {
      const Unrecorded elsewhere(&outer);
      EXPECT_EQ(Recording::active(), &outer);
    }
    EXPECT_EQ(Recording::active(), &inner);
  }
  EXPECT_EQ(Recording::active(), &outer);
}

TEST(Recording, RefusesToGrowWithoutEnd) {
  const Recording recording;
  const auto add_forever = [] {
    for (Term total = symbol("x", Term(1)); total.value < 1e6;) total = total + 1;
  };
  EXPECT_THAT(refusal(add_forever), testing::HasSubstr("limit of 200,000 operations"));
}

}  // namespace
}  // namespace scaling
