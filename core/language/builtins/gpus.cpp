#include "core/cost/gpu_cores.h"
#include "core/cost/gpu_fabric.h"
#include "core/language/builtins/builtin.h"
#include "core/language/builtins/network_values.h"

namespace scaling {
namespace {

using A = const Arguments&;

Value one_node(A a) {
  GpuGroup<Term> group = make_gpu_group(a.chip(0), a[1]);
  group.nodes = 1;
  group.per_node = group.gpus;
  return group;
}

Value with_sharp(A a) {
  GpuGroup<Term> group = a.as<GpuGroup<Term>>(0);
  group.sharp = true;
  return group;
}

Term switch_count(const Term& count) {
  require(count.dimension == kCount && count.value >= 0 && floor(count.value) == ceil(count.value),
          "A number of switches is a whole number, from 0.");
  return count;
}

Value fat_tree(A a) {
  const FatTree tree = a.size() == 2 ? smallest_fat_tree(a.chip(0), a[1])
                                     : FatTree{a.chip(0), a[1], switch_count(a[2]), switch_count(a.number_or(3, 0)),
                                               switch_count(a.number_or(4, 0))};
  return Record{{{"levels", Term(levels(tree))},
                 {"leaves", tree.leaves},
                 {"spines", tree.spines},
                 {"cores", tree.cores},
                 {"switches", tree.leaves + tree.spines + tree.cores},
                 {"connected", is_connected(tree)},
                 {"node_bandwidth", bandwidth_per_node(tree)}}};
}

Value gather_traffic(A a) {
  const SwitchTraffic node = node_gather_traffic(a[0], a[1], a[2]);
  const SwitchTraffic top = top_gather_traffic(a[0], a[1]);
  return Record{{{"node_in", node.in}, {"node_out", node.out}, {"top_in", top.in}, {"top_out", top.out}}};
}

Value reduction_traffic(A a) {
  const SwitchTraffic node = sharp_traffic(a[0], a[1]);
  return Record{{{"node_in", node.in}, {"node_out", node.out}}};
}

constexpr BuiltinTable kGpuFunctions = {
    {"vector_alus",
     {anything("chip")},
     "A GPU's fp32 CUDA cores, or a TPU's vector ALUs.",
     [](A a) -> Value { return vector_alus<Term>(a.chip(0)); }},
    {"vector_rate",
     {anything("chip"), measured("clock", kPerSecond, "Hz")},
     "Their FLOP rate, at one operation a cycle.",
     [](A a) -> Value { return vector_rate(a.chip(0), a[1]); }},
    {"gpu_group",
     {anything("chip"), integral("gpus"), integral("inner").optional()},
     "The GPUs of one collective, outside mesh axes of `inner` GPUs, with .chip, .chips, .nodes and .bandwidth.",
     [](A a) -> Value { return make_gpu_group(a.chip(0), a[1], a.number_or(2, 1)); }},
    {"gpu_node",
     {anything("chip"), integral("gpus")},
     "A group in one NVLink domain, even if no real node is that large.",
     one_node},
    {"sharp", {anything("group")}, "The group, with its switches doing an AllReduce's sums.", with_sharp},
    {"gpu_egress",
     {anything("chip")},
     "What one GPU can send over NVLink.",
     [](A a) -> Value { return gpu_egress<Term>(a.chip(0)); }},
    {"node_egress",
     {anything("chip")},
     "What one node can send to others.",
     [](A a) -> Value { return node_egress<Term>(a.chip(0)); }},
    {"replica_egress",
     {anything("chip"), counted("gpus")},
     "The egress of all the nodes under one copy of an array on this many GPUs.",
     [](A a) -> Value { return replica_egress(a.chip(0), a[1]); }},
    {"ragged_all_to_all",
     {measured("size", kBytes), anything("group"), counted("k")},
     "An AllToAll in which each row goes to only k GPUs.",
     [](A a) -> Value { return ragged_all_to_all_time(a[0], a.as<GpuGroup<Term>>(1), a[2]); }},
    {"expected_ragged_share",
     {counted("k"), integral("gpus")},
     "The share of the GPUs that k independent picks reach.",
     [](A a) -> Value { return expected_ragged_share(a[0], a[1]); }},
    {"nvlink_capacity",
     {anything("chip"), counted("gpus")},
     "What the NVLink ports of this many GPUs can send.",
     [](A a) -> Value { return nvlink_capacity(a.chip(0), a[1]); }},
    {"nvswitch_capacity",
     {anything("chip"), counted("switches")},
     "What this many NVSwitches can send.",
     [](A a) -> Value { return nvswitch_capacity(a.chip(0), a[1]); }},
    {"infiniband_capacity",
     {anything("chip"), counted("cables")},
     "What this many InfiniBand cables or ports can send.",
     [](A a) -> Value { return infiniband_capacity(a.chip(0), a[1]); }},
    {"bisection_bandwidth",
     {counted("members"), measured("egress", kBandwidth)},
     "Between two equal halves, with both directions added.",
     [](A a) -> Value { return bisection_bandwidth(a[0], a[1]); }},
    {"fat_tree",
     {anything("chip"), integral("gpus"), anything("leaves").optional(), anything("spines").optional(),
      anything("cores").optional()},
     "An InfiniBand tree, by default the smallest at full bandwidth, with .levels, .leaves, .spines, .cores, "
     ".switches, .connected and .node_bandwidth.",
     fat_tree},
    {"gather_traffic",
     {measured("size", kBytes), integral("nodes"), integral("per_node")},
     "An AllGather's bytes through the switches: .node_in, .node_out, .top_in and .top_out.",
     gather_traffic},
    {"sharp_traffic",
     {measured("size", kBytes), integral("gpus")},
     "A SHARP AllReduce's bytes through a node's switch: .node_in, .node_out.",
     reduction_traffic},
};

}  // namespace

std::span<const Builtin> gpu_functions() { return kGpuFunctions; }

}  // namespace scaling
