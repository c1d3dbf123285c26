#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "core/cost/mistakes.h"
#include "core/language/eval/evaluator.h"
#include "core/language/syntax/parser.h"

namespace scaling {
namespace {

using ::testing::HasSubstr;

Value evaluated(const std::string& text) {
  Variables scope;
  scope.set("cube", evaluate(parse_strict("slice(tpu_v4, 4, 4, 4)"), scope));
  scope.set("open", evaluate(parse_strict("slice(tpu_v5e, 8, 4)"), scope));
  return evaluate(parse_strict(text), scope);
}

std::string shown(const std::string& text) {
  try {
    return evaluated(text).text();
  } catch (const InputError& error) {
    return error.message;
  }
}

std::string shown_when(Mistake mistake, const std::string& text) {
  const Assuming assuming(only(mistake));
  return shown(text);
}

TEST(CollectiveFunctions, TakeAxesByTheirLengths) {
  EXPECT_EQ(shown("all_gather(9 MB, cube, 4)"), "100 µs");
  EXPECT_EQ(shown("reduce_scatter(9 MB, cube, 4, 4)"), "50 µs");
  EXPECT_EQ(shown("all_reduce(27 MB, cube)"), "200 µs");
  EXPECT_EQ(shown("all_to_all(9 MB, ring(tpu_v5e, 8))"), "25 µs");
  EXPECT_EQ(shown("all_gather(9 MB, line(tpu_v5e, 16))"), shown("187.5 us"));
}

TEST(CollectiveFunctions, OfferTheOtherReadingsOfTheRule) {
  EXPECT_EQ(shown("all_gather(9 MB, open, 4)"), "150 µs");
  EXPECT_EQ(shown("all_gather(9 MB, wrapped(open), 4)"), "100 µs");
  EXPECT_EQ(shown("all_gather(9 MB, without_ring_factor(open), 4)"), "200 µs");
  EXPECT_EQ(shown("all_gather(9 MB, with_ring_factor(cube), 4)"), "75 µs");
  EXPECT_EQ(shown("all_gather(9 MB, unwrapped(cube), 4)"), "150 µs");
}

TEST(CollectiveFunctions, DescribeTheSliceAndTheRegime) {
  EXPECT_EQ(shown("collective('all-gather', 256 B, cube, 4).regime"), "latency-bound");
  EXPECT_EQ(shown("collective('all_reduce', 1 GB, cube).regime"), "bandwidth-bound");
  EXPECT_EQ(shown("collective('all-reduce', 1 GB, cube).hops"), "12");
  EXPECT_EQ(shown("hops(open)"), "10");
  EXPECT_EQ(shown("hops_to(cube, 3, 2, 0)"), "3");
  EXPECT_EQ(shown("ici_links(cube)"), "6");
  EXPECT_EQ(shown("ici_bandwidth(open)"), "90 GB/s");
  EXPECT_EQ(shown("slice(tpu_v5e, 8, 16).wrapped_axes"), "1");
  EXPECT_EQ(shown("cube"), "TPU v4p 4x4x4");
}

TEST(CollectiveFunctions, RunOnGpusToo) {
  EXPECT_EQ(shown("all_gather(3.6 GB, gpu_group(h100_sxm, 8))"), "7 ms");
  EXPECT_EQ(shown("all_gather(7.2 GB, gpu_node(h100_sxm, 16))"), "15 ms");
  EXPECT_EQ(shown("all_reduce(4 GB, sharp(gpu_group(h100_sxm, 64)))"), "10 ms");
  EXPECT_EQ(shown("collective('all-gather', 1 GB, gpu_group(h100_sxm, 16)).bottleneck"), "node-level");
  EXPECT_EQ(shown("collective('all-gather', 1 GB, gpu_group(b200, 16)).bottleneck"), "cross-node");
  EXPECT_EQ(shown("gpu_group(gb200, 144).nodes"), "2");
  EXPECT_EQ(shown("fat_tree(h100_sxm, 4096).switches"), "320");
  EXPECT_EQ(shown("fat_tree(h100_sxm, 2048, 64, 16).node_bandwidth"), "200 GB/s");
}

TEST(CollectiveFunctions, MakeTheGpuSlips) {
  EXPECT_EQ(shown_when(Mistake::kSharpIgnored, "all_reduce(4 GB, sharp(gpu_group(h100_sxm, 64)))"), "20 ms");
  EXPECT_EQ(shown_when(Mistake::kOneCable, "node_egress(h100_sxm)"), "50 GB/s");
  EXPECT_EQ(shown_when(Mistake::kTwoWayLinks, "gpu_egress(h100_sxm)"), "900 GB/s");
  EXPECT_EQ(shown_when(Mistake::kOneNode, "replica_egress(h100_sxm, 64)"), "400 GB/s");
  EXPECT_EQ(shown_when(Mistake::kEgressNotShared, "gpu_group(h100_sxm, 4, 8).bandwidth"), "400 GB/s");
  EXPECT_EQ(shown_when(Mistake::kBitsAsBytes, "infiniband_capacity(h100_sxm, 1)"), "400 GB/s");
  EXPECT_EQ(shown_when(Mistake::kOneSubpartition, "vector_alus(h100_sxm)"), "4,224");
}

TEST(CollectiveFunctions, SayWhatIsWrong) {
  EXPECT_THAT(shown("all_gather(1 MB, cube, 16)"), HasSubstr("no axis of 16"));
  EXPECT_THAT(shown("all_gather(1 MB, tpu_v4)"), HasSubstr("a slice"));
  EXPECT_THAT(shown("all_gather(1 s, cube)"), HasSubstr("size"));
  EXPECT_THAT(shown("all_gather(1 MB, gpu_group(h200, 8), 8)"), HasSubstr("no axes"));
  EXPECT_THAT(shown("collective('broadcast', 1 MB, cube)"), HasSubstr("no collective"));
  EXPECT_THAT(shown("cube.size"), HasSubstr("wrapped_axes"));
  EXPECT_THAT(shown("fat_tree(h100_sxm, 2048, 64, 0.5)"), HasSubstr("whole number"));
  EXPECT_THAT(shown("fat_tree(a100_80gb, 2048)"), HasSubstr("ib_switch_ports"));
}

}  // namespace
}  // namespace scaling
