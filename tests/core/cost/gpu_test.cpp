#include <gtest/gtest.h>

#include <array>

#include "core/cost/gpu_collectives.h"
#include "core/cost/gpu_cores.h"
#include "tests/core/cost/support.h"

namespace scaling {
namespace {

using enum Collective;

constexpr double kGigabyte = 1e9;

const Chip& h100() { return chip("h100-sxm"); }

GpuGroup<double> h100s(double gpus, double inner = 1) { return make_gpu_group(h100(), gpus, inner); }

/// In GB/s, as the book quotes it.
double rate(Collective collective, const GpuGroup<double>& group) {
  return 1 / gpu_collective_cost(collective, kGigabyte, group).time;
}

TEST(GpuCollectives, GatherAtTheBooksRates) {
  EXPECT_NEAR(rate(kAllGather, h100s(8)), 514, 0.5);
  EXPECT_NEAR(rate(kAllGather, h100s(16)), 514, 0.5);
  EXPECT_NEAR(rate(kReduceScatter, h100s(256)), 413, 0.5);
  EXPECT_NEAR(rate(kAllReduce, h100s(256)), 413.0 / 2, 0.5);
  EXPECT_DOUBLE_EQ(gpu_collective_cost(kAllGather, kGigabyte, h100s(16)).network_time, 1.0 / 800);
}

TEST(GpuCollectives, SharpSendsTheArrayOnce) {
  for (const auto& [gpus, expected] : {std::array{8.0, 450.0}, {256, 400}}) {
    GpuGroup<double> group = h100s(gpus);
    group.sharp = true;
    EXPECT_NEAR(rate(kAllReduce, group), expected, 1e-9);
    EXPECT_EQ(rate(kAllGather, group), rate(kAllGather, h100s(gpus)));
  }
}

TEST(GpuCollectives, AnInnerAxisHelpsOnlyOnceItSpansNodes) {
  for (const auto& [inner, whole_array_rate] : {std::array{1.0, 400.0}, {4, 400}, {8, 400}, {16, 800}, {256, 12800}}) {
    GpuGroup<double> group = h100s(1024 / inner, inner);
    group.ring_factor = RingFactor::kDropped;
    EXPECT_NEAR(inner * rate(kAllGather, group), whole_array_rate, 1e-9) << inner;
    EXPECT_DOUBLE_EQ(replica_egress(h100(), inner), whole_array_rate * kGigabyte);
  }
}

TEST(GpuCollectives, AllToAllSlowsFourfoldOnLeavingTheNode) {
  EXPECT_NEAR(rate(kAllToAll, h100s(8)), 450.0 * 64 / 7, 1e-9);
  EXPECT_NEAR(rate(kAllToAll, h100s(16)), 400.0 * 4, 1e-9);
  GpuGroup<double> node = h100s(8);
  GpuGroup<double> pair = h100s(16);
  node.ring_factor = pair.ring_factor = RingFactor::kDropped;
  EXPECT_NEAR(rate(kAllToAll, node) / rate(kAllToAll, pair), 8 * 450.0 / (2 * 400), 1e-9);
}

TEST(GpuCollectives, IndependentPicksMayCoincide) {
  EXPECT_DOUBLE_EQ(expected_ragged_share(4.0, 8.0), 1 - 2401.0 / 4096);
}

TEST(GpuCollectives, TheSlowestLevelDependsOnTheSystem) {
  EXPECT_EQ(collective_bandwidth(h100s(8)), 450e9);
  EXPECT_EQ(collective_bandwidth(make_gpu_group(chip("b200"), 64.0)), 400e9);
  EXPECT_EQ(collective_bandwidth(make_gpu_group(chip("gb200"), 576.0)), 900e9);
  EXPECT_EQ(collective_bandwidth(h100s(64, 8)), 50e9);
}

TEST(GpuGroup, PacksIntoTheFewestNodes) {
  for (const auto& [gpus, inner, nodes, per_node] :
       {std::array{8.0, 1.0, 1.0, 8.0}, {12, 1, 2, 6}, {2, 4, 1, 2}, {8, 4, 4, 2}, {4, 3, 2, 2}, {4, 16, 4, 1}}) {
    EXPECT_EQ(h100s(gpus, inner).nodes, nodes) << gpus << " outside " << inner;
    EXPECT_EQ(h100s(gpus, inner).per_node, per_node) << gpus << " outside " << inner;
  }
  EXPECT_EQ(make_gpu_group(chip("gb200"), 72.0).nodes, 1);
  EXPECT_EQ(make_gpu_group(chip("v100"), 512.0).nodes, 32);
  EXPECT_EQ(gpu_collective_cost(kAllReduce, kGigabyte, h100s(1)).time, 0);
}

TEST(GpuGroup, RefusesWhatCannotBe) {
  EXPECT_THROW(h100s(0), InputError);
  EXPECT_THROW(h100s(8, 1.5), InputError);
  EXPECT_THROW(h100s(1e6, 1e6), InputError);
  EXPECT_THROW(make_gpu_group(chip("tpu-v5e"), 8.0), InputError);
}

TEST(GpuCores, MatchTheBook) {
  EXPECT_EQ(vector_alus<double>(h100()), 16896);
  EXPECT_EQ(vector_alus<double>(chip("b200")), 18944);
  EXPECT_EQ(vector_alus<double>(chip("tpu-v5p")), 8192);
  EXPECT_NEAR(vector_rate(h100(), 1.98e9), 33.5e12, 0.05e12);
}

}  // namespace
}  // namespace scaling
