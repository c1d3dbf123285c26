#pragma once

#include "core/cost/parallelism.h"
#include "core/cost/roofline.h"

// The rooflines of each kind of parallelism (Part 5, and Part 12's "Rooflines for LLM Scaling on GPUs"). As in the
// book, a layer is a two-matrix MLP in bf16 and times are for its forward pass; the backward pass has twice the math.
// A `bandwidth` is all that the collective can use: several ICI axes together, NVLink, or a node's egress.
namespace scaling {

/// The two-way bandwidth of `axes` ICI axes that all wrap around ("Note on multiple mesh axes").
template <Number N>
N axes_bandwidth(const Chip& chip, const N& axes) {
  const double most = chip.ici_axes();
  require(value_of(axes) <= most,
          most == 3 ? "This chip has only three ICI axes." : "This chip has only two ICI axes.");
  return axes_counted(axes) * ring_bandwidth<N>(chip);
}

/// 4BD / (XW): tensor parallelism gathers the input and scatters the output, for one of `data_ways` of the batch.
template <Number N>
N layer_tensor_time(const N& tokens, const N& d_model, const N& data_ways, const N& bandwidth) {
  return element_bytes<N>(Dtype::kBf16) * tokens * tensor_collectives(d_model).elements / (data_ways * bandwidth);
}

/// `ways`-way expert parallelism across nodes of `node_size` GPUs ("Expert Parallelism").
template <Number N>
struct ExpertsOnNodes {
  N experts_per_token, ways, node_size;

  /// The time for its two AllToAlls. A token goes to each node at most once, and what stays inside a node is free.
  [[nodiscard]] N layer_time(const N& tokens, const N& d_model, const N& bandwidth) const {
    const N leaving = max(ways - node_size, N(0)) / ways;
    const N copies = min(node_size * experts_per_token / ways, N(1));
    return element_bytes<N>(Dtype::kBf16) * tokens * expert_collectives(d_model, copies).elements * leaving / bandwidth;
  }
};

/// Idle time over busy time, when each chip takes `interleave` separate runs of layers (Narayanan et al. 2021).
template <Number N>
N pipeline_bubble(const N& stages, const N& microbatches, const N& interleave) {
  return (stages - 1) / (microbatches * interleave);
}

/// C / W: the tokens that hide data parallelism's or FSDP's traffic. They are for one chip when `bandwidth` is ICI or
/// a GPU collective's, and for one pod when it is a chip's DCN ("Scaling Across Pods"). `sparsity` is E / k.
template <Number N>
N data_critical_batch(const N& rate, const N& bandwidth, const N& sparsity = 1) {
  return sparsity * critical_batch(rate, bandwidth, Dtype::kBf16);
}

/// FW / C: the most tensor parallelism whose traffic hides under the math, whatever the batch.
template <Number N>
N tensor_parallel_limit(const N& d_ff, const N& rate, const N& bandwidth) {
  return d_ff / critical_batch(rate, bandwidth, Dtype::kBf16);
}

/// FSDP and tensor parallelism at once, each on links of its own ("Combining FSDP and Tensor Parallelism").
template <Number N>
struct MixedParallelism {
  N d_ff, rate, fsdp_bandwidth, tensor_bandwidth;

  /// α² / (M_X M_Y F): the tokens for each chip below which no split is compute-bound.
  [[nodiscard]] N critical_batch() const {
    return data_critical_batch(rate, fsdp_bandwidth) / tensor_parallel_limit(d_ff, rate, tensor_bandwidth);
  }

  /// √((B / F) (M_X / M_Y) N): the FSDP degree at which both kinds of traffic take equally long. It is not rounded, and
  /// is above `chips` when FSDP alone is best.
  [[nodiscard]] N best_fsdp_ways(const N& tokens, const N& chips) const {
    return sqrt(tokens / d_ff * (fsdp_bandwidth / tensor_bandwidth) * chips);
  }

  /// FSDP's time over the math's; at most 1 when it is hidden.
  [[nodiscard]] N fsdp_load(const N& tokens, const N& fsdp_ways) const {
    return value_of(fsdp_ways) > 1 ? data_critical_batch(rate, fsdp_bandwidth) * fsdp_ways / tokens : N(0);
  }

  /// Tensor parallelism's time over the math's.
  [[nodiscard]] N tensor_load(const N& tensor_ways) const {
    return value_of(tensor_ways) > 1 ? tensor_ways / tensor_parallel_limit(d_ff, rate, tensor_bandwidth) : N(0);
  }

  [[nodiscard]] N load(const N& tokens, const N& fsdp_ways, const N& tensor_ways) const {
    return max(fsdp_load(tokens, fsdp_ways), tensor_load(tensor_ways));
  }
};

}  // namespace scaling
