#include "core/cost/gpu_collectives.h"

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/cost/mistakes.h"
#include "core/cost/roofline.h"

namespace scaling {
namespace {

bool is_whole(double count) { return count >= 1 && floor(count) == ceil(count); }

template <Number N>
N as_a_reader_counts(const N& one_way) {
  return mistaken<N>(Mistake::kTwoWayLinks) ? N(2) * one_way : one_way;
}

/// The group's part of a node's egress.
template <Number N>
N group_egress(const GpuGroup<N>& group) {
  const N egress = node_egress<N>(group.chip);
  if (value_of(group.inner) == 1 || mistaken<N>(Mistake::kEgressNotShared)) return egress;
  return named("W_group", "Each group's share of its node's egress",
               egress / min(group.inner, group.chip.template get<N>(Figure::kGpusPerNode)));
}

/// The bytes that each of a level's `members` sends in a gather or a reduction.
template <Number N>
N bytes_sent(Collective collective, const N& bytes, const N& members, const GpuGroup<N>& group) {
  if (collective == Collective::kAllReduce && group.sharp) {
    return sharp_counted<N>() ? bytes : N(2) * bytes;
  }
  const N total = passes<N>(collective) * bytes;
  if (mistaken<N>(Mistake::kOneShard)) return total / members;
  return group.ring_factor == RingFactor::kDropped ? total : others_share(total, members);
}

template <Number N>
N bytes_in_node(Collective collective, const N& bytes, const GpuGroup<N>& group) {
  if (collective != Collective::kAllToAll) return bytes_sent(collective, bytes, group.per_node, group);
  const N peers = group.ring_factor == RingFactor::kDropped ? group.per_node : group.per_node - N(1);
  return bytes * peers / pow(group.gpus, N(2));
}

// An AllToAll has no hierarchy to exploit: a node's whole share leaves it, but for the part that stays.
template <Number N>
N network_bytes(Collective collective, const N& bytes, const GpuGroup<N>& group) {
  if (collective != Collective::kAllToAll) return bytes_sent(collective, bytes, group.nodes, group);
  return (group.ring_factor == RingFactor::kDropped ? bytes : others_share(bytes, group.nodes)) / group.nodes;
}

}  // namespace

template <Number N>
GpuGroup<N> make_gpu_group(const Chip& chip, const N& gpus, const N& inner) {
  if (chip.on_torus()) {
    refuse(ErrorCode::kImpossible, concat({"The ", chip.name, " is a TPU: it comes in slices, not in nodes."}));
  }
  require(is_whole(value_of(gpus)) && is_whole(value_of(inner)), "A group is a whole number of GPUs, from 1.");
  if (value_of(gpus) * value_of(inner) > limits::kChips) {
    refuse(ErrorCode::kLimit, "The cluster is past the limit of 16,777,216 GPUs.");
  }
  GpuGroup<N> group{.chip = chip, .gpus = gpus, .inner = inner, .per_node = gpus};
  if (value_of(gpus) == 1) return group;
  const double room = max(floor(chip.get(Figure::kGpusPerNode) / value_of(inner)), 1.0);
  if (value_of(gpus) > room) {
    const double nodes = ceil(value_of(gpus) / room);
    group.nodes = symbol("n_nodes", N(nodes));
    group.per_node = symbol("n_local", N(ceil(value_of(gpus) / nodes)));
  }
  return group;
}

template <Number N>
N gpu_egress(const Chip& chip) {
  return as_a_reader_counts(chip.on_torus() ? chip.get<N>(Figure::kNvlinkBandwidth) : egress_in_node<N>(chip));
}

template <Number N>
N member_egress(const GpuGroup<N>& group) {
  return as_a_reader_counts(egress_among(group.chip, group.per_node));
}

template <Number N>
N node_egress(const Chip& chip) {
  const N all_cables = chip.get<N>(Figure::kNodeBandwidth);
  return mistaken<N>(Mistake::kOneCable) ? all_cables / chip.get<N>(Figure::kGpusPerNode) : all_cables;
}

template <Number N>
N replica_egress(const Chip& chip, const N& inner) {
  if (mistaken<N>(Mistake::kEgressNotShared)) return inner * node_egress<N>(chip);
  if (mistaken<N>(Mistake::kOneNode)) return node_egress<N>(chip);
  return max(N(1), inner / chip.get<N>(Figure::kGpusPerNode)) * node_egress<N>(chip);
}

template <Number N>
N collective_bandwidth(const GpuGroup<N>& group) {
  if (value_of(group.nodes) == 1) return member_egress(group);
  if (value_of(group.per_node) == 1) return group_egress(group);
  return min(member_egress(group), group_egress(group));
}

template <Number N>
GpuCollectiveCost<N> gpu_collective_cost(Collective collective, const N& bytes, const GpuGroup<N>& group) {
  const N none = quantity<N>(0, kSeconds);
  GpuCollectiveCost<N> cost{none, none, none};
  const bool shares_a_node = value_of(group.per_node) > 1;
  if (shares_a_node) {
    cost.time = cost.node_time = named("T_node", "Time on the links inside each node",
                                       bytes_in_node(collective, bytes, group) / member_egress(group));
  }
  if (value_of(group.nodes) > 1) {
    cost.network_time =
        named("T_network", "Time between the nodes", network_bytes(collective, bytes, group) / group_egress(group));
    cost.time = shares_a_node ? overlapped(cost.node_time, cost.network_time) : cost.network_time;
  }
  return cost;
}

template GpuGroup<double> make_gpu_group(const Chip&, const double&, const double&);
template double gpu_egress(const Chip&);
template double member_egress(const GpuGroup<double>&);
template double node_egress(const Chip&);
template double replica_egress(const Chip&, const double&);
template double collective_bandwidth(const GpuGroup<double>&);
template GpuCollectiveCost<double> gpu_collective_cost(Collective, const double&, const GpuGroup<double>&);

template GpuGroup<Term> make_gpu_group(const Chip&, const Term&, const Term&);
template Term gpu_egress(const Chip&);
template Term member_egress(const GpuGroup<Term>&);
template Term node_egress(const Chip&);
template Term replica_egress(const Chip&, const Term&);
template Term collective_bandwidth(const GpuGroup<Term>&);
template GpuCollectiveCost<Term> gpu_collective_cost(Collective, const Term&, const GpuGroup<Term>&);

}  // namespace scaling
