#include "core/estimate/network.h"

namespace scaling {
namespace {

template <Number N>
N seconds(std::string_view name, double value) {
  return symbol(name, quantity<N>(value, kSeconds));
}

template <Number N>
CollectivePrediction<N> nothing_to_send() {
  const N none = quantity<N>(0, kSeconds);
  return {none, none, none};
}

template <Number N>
N gpu_bound(Collective collective, const N& bytes, GpuGroup<N> group, Sharp sharp) {
  group.ring_factor = RingFactor::kKept;
  // Cards that have no switch between them are not taken to have InfiniBand above them either.
  group.sharp = sharp == Sharp::kEverywhere || (sharp == Sharp::kUsual && group.chip.fabric == Fabric::kSwitched);
  if (collective != Collective::kAllReduce || !group.sharp || network_constants(group.chip).sharp_efficiency > 0) {
    return gpu_collective_cost(collective, bytes, group).time;
  }
  // Nothing in this node can add, but the InfiniBand switches above it can.
  const N network_time = gpu_collective_cost(collective, bytes, group).network_time;
  group.sharp = false;
  const N node_time = gpu_collective_cost(collective, bytes, group).node_time;
  return value_of(group.nodes) > 1 ? max(node_time, network_time) : node_time;
}

template <Number N>
N gpu_latency(Collective collective, const GpuGroup<N>& group) {
  const NetworkConstants& constants = network_constants(group.chip);
  const double local = value_of(group.per_node);
  const double nodes = value_of(group.nodes);
  // An AllReduce goes up and down a tree of nodes, and so can a gather with one GPU on each.
  double local_steps = local - 1;
  double network_steps = ceil(log2(nodes));
  if (collective == Collective::kAllReduce) {
    local_steps *= 2;
    network_steps *= 2;
  } else if (collective == Collective::kAllToAll) {
    local_steps = 1 + log2(value_of(group.gpus));
  } else if (local > 1) {
    local_steps *= nodes;
    network_steps = nodes - 1;
  }
  N latency = seconds<N>("T_launch", constants.launch_s);
  if (local_steps > 0) latency = latency + N(local_steps) * seconds<N>("T_step", constants.step_s);
  if (network_steps > 0) latency = latency + N(network_steps) * seconds<N>("T_ib", constants.infiniband_step_s);
  return named("T_fixed", "Launch and step latencies", latency);
}

template <Number N>
N transfer_in_node(Collective collective, const N& bytes, const GpuGroup<N>& group, Sharp sharp) {
  const NetworkConstants& constants = network_constants(group.chip);
  N rate = member_egress(group);
  if (constants.crowding > 0) {
    // The groups that run side by side in a node are on the same host too.
    const double busy = min(value_of(group.per_node) * value_of(group.inner), group.chip.get(Figure::kGpusPerNode));
    rate = symbol("e_host", N(pow(2 / max(busy, 2.0), constants.crowding))) * rate;
  }
  const N shard = collective == Collective::kAllToAll ? bytes / pow(group.gpus, N(2)) : bytes / group.per_node;
  const N own = symbol("c_own", N(constants.own_shard_cost)) * shard;
  const N ring = (passes<N>(collective) * (group.per_node - N(1)) * shard + own) /
                 (symbol("e_link", N(constants.link_efficiency)) * rate);
  if (collective != Collective::kAllReduce || sharp == Sharp::kOff || constants.sharp_efficiency == 0) return ring;
  return min(ring, (bytes + own) / (symbol("e_sharp", N(constants.sharp_efficiency)) * rate));
}

// NCCL threads one ring through every GPU, so nearly the whole array crosses each node's cables, where the book's
// two-level algorithm sends (M - 1) / M of it. Only an AllReduce over two nodes, a tree with one edge, does as well.
template <Number N>
N network_transfer(Collective collective, const N& bytes, const GpuGroup<N>& group, Sharp sharp) {
  N sent = bytes;
  if (collective == Collective::kAllToAll) {
    sent = others_share(bytes, group.nodes) / group.nodes;
  } else if (collective != Collective::kAllReduce || (sharp != Sharp::kEverywhere && value_of(group.nodes) > 2)) {
    sent = others_share(passes<N>(collective) * bytes, group.gpus);
  }
  // Each GPU drives its own cable.
  const N cables = node_egress<N>(group.chip) * group.per_node / group.chip.template get<N>(Figure::kGpusPerNode);
  return sent / (symbol("e_ib", N(network_constants(group.chip).infiniband_efficiency)) * cables);
}

}  // namespace

template <Number N>
CollectivePrediction<N> predict_on_slice(Collective collective, const N& bytes, const Slice<N>& slice) {
  if (value_of(chips_in(slice)) == 1) return nothing_to_send<N>();
  const NetworkConstants& constants = network_constants(slice.chip);
  Slice<N> exact = slice;
  exact.ring_factor = RingFactor::kKept;
  const CollectiveCost<N> cost = collective_cost(collective, bytes, exact);
  // A chip of the reader's own may have slower hops than any that were measured.
  const N step = seconds<N>("T_step", max(constants.step_s, slice.chip.get(Figure::kHopLatency)));
  const N latency =
      named("T_fixed", "Launch and hop latencies", seconds<N>("T_launch", constants.launch_s) + cost.hops * step);
  return {cost.time, latency + cost.bandwidth_time / symbol("e_link", N(constants.link_efficiency)), latency};
}

template <Number N>
CollectivePrediction<N> predict_on_gpus(Collective collective, const N& bytes, const GpuGroup<N>& group, Sharp sharp) {
  if (value_of(group.gpus) == 1) return nothing_to_send<N>();
  const NetworkConstants& constants = network_constants(group.chip);
  const N bound = gpu_bound(collective, bytes, group, sharp);
  const N latency = gpu_latency(collective, group);
  const bool shares_a_node = value_of(group.per_node) > 1;
  N transfer = shares_a_node ? transfer_in_node(collective, bytes, group, sharp) : N(0);
  N ramp = seconds<N>("T_ramp", constants.ramp_s);
  if (value_of(group.nodes) > 1) {
    const N network = network_transfer(collective, bytes, group, sharp);
    transfer = shares_a_node ? max(transfer, network) : network;
    // The deeper pipeline takes longer to fill.
    ramp = ramp + latency;
  }
  transfer = named("T_transfer", "Time for the bytes, at the rate that the links sustain", transfer);
  return {bound, latency + transfer + min(symbol("c_small", N(constants.small_message_penalty)) * transfer, ramp),
          latency};
}

template CollectivePrediction<double> predict_on_slice(Collective, const double&, const Slice<double>&);
template CollectivePrediction<double> predict_on_gpus(Collective, const double&, const GpuGroup<double>&, Sharp);

template CollectivePrediction<Term> predict_on_slice(Collective, const Term&, const Slice<Term>&);
template CollectivePrediction<Term> predict_on_gpus(Collective, const Term&, const GpuGroup<Term>&, Sharp);

}  // namespace scaling
