#pragma once

#include "core/cost/collectives.h"
#include "core/cost/mistakes.h"

// Collectives on GPUs: the book's chapter 12, "How Do Collectives Work on GPUs?". A node is what a chip's `link` joins,
// and the fat tree above it gives every node its full egress, so only these two levels can be the limit. Defined for
// double and for Term.
namespace scaling {

/// The GPUs that take part in one collective.
template <Number N>
struct GpuGroup {
  Chip chip;
  N gpus = 1;
  /// GPUs in the mesh axes inside this one. That many groups run side by side, and share their nodes' egress.
  N inner = 1;
  N nodes = 1;
  N per_node = 1;  // members on the fullest node
  /// The switches do an AllReduce's sums, so the array travels once.
  bool sharp = false;
  RingFactor ring_factor = RingFactor::kUsual;
};

/// Packs the group into as few nodes as its inner axes allow. Refuses a TPU, and fractional or absurd counts.
template <Number N>
GpuGroup<N> make_gpu_group(const Chip& chip, const N& gpus, const N& inner = N(1));

template <Number N>
struct GpuCollectiveCost {
  N node_time;     // inside each node
  N network_time;  // between nodes
  N time;          // the two overlap
};

template <Number N>
GpuCollectiveCost<N> gpu_collective_cost(Collective collective, const N& bytes, const GpuGroup<N>& group);

/// One GPU's egress to the rest of its node.
template <Number N>
N gpu_egress(const Chip& chip);

/// One GPU's egress to the group's other members in its node. Only in a mesh is that any less.
template <Number N>
N member_egress(const GpuGroup<N>& group);

/// One node's egress into the fat tree.
template <Number N>
N node_egress(const Chip& chip);

/// The egress for one copy of an array that is split over `inner` adjacent GPUs: that of every node it spans.
template <Number N>
N replica_egress(const Chip& chip, const N& inner);

/// The book's W_collective: one pass over `bytes` takes about bytes / W, at the slowest level that the group uses.
template <Number N>
N collective_bandwidth(const GpuGroup<N>& group);

/// Whether a reader remembers that switches which do the sums spare an AllReduce its second pass.
template <Number N>
bool sharp_counted() {
  return !mistaken<N>(Mistake::kSharpIgnored);
}

/// The share of `destinations` that a row goes to when it picks `k` of them independently, so that picks may coincide.
template <Number N>
N expected_ragged_share(const N& k, const N& destinations) {
  return N(1) - pow((destinations - N(1)) / destinations, k);
}

}  // namespace scaling
