#include "core/cost/collectives.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "core/cost/mistakes.h"
#include "tests/core/cost/support.h"

namespace scaling {
namespace {

using enum Collective;

constexpr double kMicrosecond = 1e-6;
constexpr unsigned kX = 1;
constexpr unsigned kY = 2;
constexpr unsigned kZ = 4;

const Chip& v4() { return chip_named("tpu-v4", Edition::kBook); }

double micros(Collective collective, double bytes, const Slice<double>& slice) {
  return collective_time(collective, bytes, slice) / kMicrosecond;
}

TEST(Collectives, MatchTheBookOnACube) {
  const Slice<double> cube = make_slice<double>(v4(), {4, 4, 4});
  const double bytes = 2.0 * 1024 * 4096;
  EXPECT_NEAR(micros(kAllGather, bytes / 4, cube.along(kX)), 23.3, 0.05);
  EXPECT_NEAR(micros(kAllGather, bytes, cube.along(kX | kY)), 46.6, 0.05);
  EXPECT_NEAR(micros(kReduceScatter, bytes, cube), 31.1, 0.05);
  EXPECT_NEAR(micros(kAllReduce, bytes / 16, cube.along(kZ)), 11.65, 0.05);
}

TEST(Collectives, MatchTheBookWithoutWraparound) {
  const Slice<double> line = make_slice<double>(v5e(), {8, 4}).along(kY);
  EXPECT_NEAR(micros(kAllGather, 2.0 * 2048 * 8192, line), 560, 1);
  EXPECT_FALSE(collective_cost(kAllGather, 2.0 * 2048 * 8192, line).latency_bound());
  EXPECT_DOUBLE_EQ(micros(kAllGather, 2.0 * 256 * 256, line), 3);
}

TEST(Collectives, TurnLatencyBoundUnder45kBAHop) {
  const Slice<double> ring = make_slice<double>(v5e(), {16});
  EXPECT_TRUE(collective_cost(kAllGather, 16 * 44e3, ring).latency_bound());
  EXPECT_FALSE(collective_cost(kAllGather, 16 * 46e3, ring).latency_bound());
  EXPECT_DOUBLE_EQ(micros(kAllGather, 256, ring), 8);
  EXPECT_DOUBLE_EQ(micros(kAllReduce, 256, ring), 16);
}

TEST(Collectives, AddTheLinksOfUnlikeAxes) {
  const auto cost = collective_cost(kAllGather, 128e6, make_slice<double>(v5e(), {8, 16}));
  EXPECT_DOUBLE_EQ(cost.bandwidth_time, 127e6 / 1.35e11);
  EXPECT_EQ(cost.hops, 7 + 8);
}

TEST(Collectives, CostNothingOnOneChip) { EXPECT_EQ(micros(kAllReduce, 1e9, make_slice<double>(v5e(), {1, 1})), 0); }

TEST(Collectives, KeepOrDropTheRingFactorOnRequest) {
  Slice<double> ring = make_slice<double>(v5e(), {4}).with_wraparound(true);
  ring.ring_factor = RingFactor::kKept;
  EXPECT_DOUBLE_EQ(micros(kAllGather, 9e6, ring), 75);
  Slice<double> line = make_slice<double>(v5e(), {4}).with_wraparound(false);
  line.ring_factor = RingFactor::kDropped;
  EXPECT_DOUBLE_EQ(micros(kAllGather, 9e6, line), 200);
}

/// Routes a block from each position of an axis to each other, and counts those on the busiest forward link.
double busiest_link(const Axis<double>& axis) {
  const int length = static_cast<int>(axis.length);
  std::vector<double> load(length);
  for (int from = 0; from < length; ++from) {
    for (int distance = 1; distance < length; ++distance) {
      const bool forward = axis.wraps ? 2 * distance <= length : from + distance < length;
      const double share = axis.wraps && 2 * distance == length ? 0.5 : 1;
      for (int hop = 0; forward && hop < distance; ++hop) load[(from + hop) % length] += share;
    }
  }
  return std::ranges::max(load);
}

TEST(Collectives, AllToAllAgreesWithRoutingEveryBlock) {
  constexpr double kBytesInAll = 1e9;
  for (const Slice<double>& slice :
       {make_slice<double>(v5e(), {16}), make_slice<double>(v5e(), {4}), make_slice<double>(v5e(), {4, 8}),
        make_slice<double>(v5e(), {12, 16}), make_slice<double>(v5e(), {4, 16}), make_slice<double>(v4(), {4, 8, 4})}) {
    const double chips = chips_in(slice);
    double blocks = 0;
    for (const Axis<double>& axis : slice.axes) blocks = std::max(blocks, busiest_link(axis) * chips / axis.length);
    EXPECT_NEAR(collective_cost(kAllToAll, kBytesInAll, slice).bandwidth_time,
                blocks * kBytesInAll / (chips * chips) / 4.5e10, 1e-12)
        << shape_text(slice);
  }
}

TEST(Collectives, MakeEachSlipOnRequest) {
  struct Row {
    Mistake mistake;
    Collective collective;
    double bytes, x, y, micros;
  };
  const std::vector<Row> rows = {
      {Mistake::kOneWayLinks, kAllGather, 9e6, 16, 1, 200},
      {Mistake::kTwoWayLinks, kAllGather, 9e6, 4, 1, 75},
      {Mistake::kWraparoundAssumed, kAllGather, 9e6, 4, 1, 100},
      {Mistake::kWraparoundAssumed, kAllGather, 9, 4, 1, 2},
      {Mistake::kWraparoundIgnored, kAllGather, 9, 16, 1, 15},
      {Mistake::kNoLatencyFloor, kAllGather, 9e3, 16, 1, 0.1},
      {Mistake::kOneAxis, kAllGather, 9e6, 16, 16, 100},
      {Mistake::kOneShard, kAllGather, 144e6, 16, 1, 100},
      {Mistake::kAllReduceAsGather, kAllReduce, 9e6, 16, 1, 100},
  };
  for (const Row& row : rows) {
    const Assuming slip(only(row.mistake));
    const Term time = collective_time(row.collective, Term(row.bytes, kBytes), make_slice<Term>(v5e(), {row.x, row.y}));
    EXPECT_NEAR(time.value / kMicrosecond, row.micros, 1e-9) << "row " << &row - std::data(rows);
    EXPECT_EQ(time.dimension, kSeconds);
  }
}

}  // namespace
}  // namespace scaling
