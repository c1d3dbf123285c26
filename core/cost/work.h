#pragma once

#include "core/working/number.h"

// Work, counted with no chip in mind. The book's bounds and the estimates are ways to put a price on these records.
namespace scaling {

template <Number N>
struct KernelWork {
  N flops = 0;
  N bytes = 0;  // the least that must cross to or from HBM

  friend KernelWork operator+(const KernelWork& a, const KernelWork& b) {
    return {a.flops + b.flops, a.bytes + b.bytes};
  }
  friend KernelWork operator*(const N& times, const KernelWork& work) {
    return {times * work.flops, times * work.bytes};
  }
};

/// Work on a chip, apart by the kernel that does it, since each has its own dtype and sustains its own rates.
template <Number N>
struct Kernels {
  KernelWork<N> matmuls;          // by the weights that every token uses
  KernelWork<N> experts;          // by the routed experts' weights
  KernelWork<N> attention;        // over whole sequences
  KernelWork<N> cache_attention;  // of one new token against its cache
  KernelWork<N> index;            // scoring every key, to pick those that sparse attention uses
  KernelWork<N> elementwise;      // norms, sums and activation functions
  KernelWork<N> routing;          // sorting tokens' copies by expert, and adding up what comes back

  [[nodiscard]] N flops() const {
    return matmuls.flops + experts.flops + attention.flops + cache_attention.flops + index.flops;
  }

  friend Kernels operator+(const Kernels& a, const Kernels& b) {
    return {.matmuls = a.matmuls + b.matmuls,
            .experts = a.experts + b.experts,
            .attention = a.attention + b.attention,
            .cache_attention = a.cache_attention + b.cache_attention,
            .index = a.index + b.index,
            .elementwise = a.elementwise + b.elementwise,
            .routing = a.routing + b.routing};
  }
};

/// Collectives along one axis of parallelism.
template <Number N>
struct Collectives {
  N count = 0;
  N elements = 0;  // in all of them together, for each token

  friend Collectives operator+(const Collectives& a, const Collectives& b) {
    return {a.count + b.count, a.elements + b.elements};
  }
  friend Collectives operator*(const N& times, const Collectives& each) {
    return {times * each.count, times * each.elements};
  }
};

/// What each kind of parallelism would send, were it used.
template <Number N>
struct Traffic {
  Collectives<N> tensor;   // gathers and scatters
  Collectives<N> context;  // gathers and scatters
  Collectives<N> expert;   // AllToAlls

  friend Traffic operator+(const Traffic& a, const Traffic& b) {
    return {a.tensor + b.tensor, a.context + b.context, a.expert + b.expert};
  }
  friend Traffic operator*(const N& times, const Traffic& each) {
    return {times * each.tensor, times * each.context, times * each.expert};
  }
};

template <Number N>
struct Work {
  Kernels<N> kernels;
  Traffic<N> traffic;

  friend Work operator+(const Work& a, const Work& b) { return {a.kernels + b.kernels, a.traffic + b.traffic}; }
};

}  // namespace scaling
