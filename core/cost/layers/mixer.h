#pragma once

#include "core/cost/parallelism.h"
#include "core/cost/pass.h"
#include "core/model/model.h"

// What every kind of mixer counts in.
namespace scaling {

/// A product, or a bare zero, which drops out of a working.
template <Number N>
N times_any(const N& times, const N& amount) {
  return value_of(amount) > 0 ? times * amount : N(0);
}

/// Elements that a sequence keeps between steps, or that a step reads, apart by how each is stored and split.
template <Number N>
struct State {
  N cache = 0;      // keys and values, or what stands for them
  N index = 0;      // an indexer's keys, which all heads share
  N recurrent = 0;  // matrices that each token updates
  N conv = 0;       // the last inputs of a short convolution

  friend State operator+(const State& a, const State& b) {
    return {a.cache + b.cache, a.index + b.index, a.recurrent + b.recurrent, a.conv + b.conv};
  }
  friend State operator*(const N& times, const State& each) {
    return {times_any(times, each.cache), times_any(times, each.index), times_any(times, each.recurrent),
            times_any(times, each.conv)};
  }
};

struct StateDtypes {
  Dtype cache;
  Dtype index = cache;
  Dtype recurrent = Dtype::kFp32;  // rounding errors would add up from token to token
};

template <Number N>
N state_bytes(const State<N>& state, const StateDtypes& dtypes) {
  N bytes = quantity<N>(0, kBytes);
  const auto add = [&](Dtype dtype, const N& elements) {
    if (value_of(elements) == 0) return;
    const N more = element_bytes<N>(dtype) * elements;
    bytes = value_of(bytes) > 0 ? bytes + more : more;
  };
  add(dtypes.cache, state.cache);
  add(dtypes.index, state.index);
  add(dtypes.recurrent, state.recurrent);
  add(Dtype::kBf16, state.conv);
  return bytes;
}

/// In a forward pass. Context parallelism gathers `gathered` elements for each token.
inline Traffic<double> mixer_traffic(const Model& model, double gathered) {
  // In a parallel block, the MLP's gather and scatter serve the mixer too.
  return {.tensor = model.parallel_block ? Collectives<double>{} : tensor_collectives(model.d_model),
          .context = {.count = 1, .elements = gathered}};
}

/// Elements for each token: the projections' outputs and, with nothing recomputed, the mixer's own. Attention's scores
/// are never stored.
template <Number N>
N saved_by_mixer(const N& projected, const N& mixed, Remat remat) {
  if (remat == Remat::kNone) return projected + mixed;
  return remat == Remat::kMatmuls ? projected : N(0);
}

}  // namespace scaling
