#pragma once

#include <concepts>
#include <optional>

#include "core/cost/layers/mixer.h"

// What linear attention and Mamba-2 have in common: a short convolution, and then a matrix for each head that each
// token updates and reads. Either kind adds `conv_channels`, `output_elements`, `state_matrices`, `state_products` and
// `chunk_flops`, which these rules are made of. grouped_attention.h and softmax_attention.h say what each function is.
namespace scaling {

template <class Kind, class N>
concept RecurrentMixer = std::same_as<Kind, LinearAttention<N>> || std::same_as<Kind, Mamba2<N>>;

/// A kernel for whole sequences takes so many tokens at a time, with attention among them and the state between.
inline constexpr double kChunkTokens = 64;

template <Number N, RecurrentMixer<N> Kind>
N sequence_flops(const Kind& kind, const N& length, Pass pass, Mask /*mask*/) {
  return flops_per_param<N>(pass) * length * state_products(kind) * state_matrices(kind);
}

template <RecurrentMixer<double> Kind>
double masked_flops(const Kind& kind, double length, double block) {
  return block > 0 ? chunk_flops(kind, min(length, kChunkTokens)) : 0;
}

template <Number N, RecurrentMixer<N> Kind>
N decode_flops(const Kind& kind, const N& /*context*/) {
  return flops_per_param<N>(Pass::kForward) * state_products(kind) * state_matrices(kind);
}

template <Number N, RecurrentMixer<N> Kind>
N pair_flops(const Kind& /*kind*/, const N& /*pairs*/, Pass /*pass*/) {
  return 0;
}

template <Number N, RecurrentMixer<N> Kind>
N index_flops(const Kind& /*kind*/, const N& /*pairs*/) {
  return 0;
}

template <Number N, RecurrentMixer<N> Kind>
N state_per_token(const Kind& /*kind*/, const BasicModel<N>& /*model*/) {
  return 0;
}

template <Number N, RecurrentMixer<N> Kind>
State<N> state_held(const Kind& kind, const N& /*context*/) {
  return {.recurrent = state_matrices(kind), .conv = (kind.conv_kernel - 1) * conv_channels(kind)};
}

template <Number N, RecurrentMixer<N> Kind>
State<N> state_read(const Kind& kind, const N& context) {
  return state_held(kind, context);
}

template <Number N, RecurrentMixer<N> Kind>
std::optional<N> state_limit(const Kind& /*kind*/, const BasicModel<N>& /*model*/) {
  return N(0);
}

template <RecurrentMixer<double> Kind>
double read_limit(const Kind& /*kind*/) {
  return 0;
}

template <Number N, template <class> class Kind>
  requires RecurrentMixer<Kind<N>, N>
N state_heads(const Kind<N>& kind) {
  return kind.heads;
}

/// It has no cache, so it leaves the choice of a kernel for caches to the model's other mixers.
template <Number N, template <class> class Kind>
  requires RecurrentMixer<Kind<N>, N>
bool heads_share_state(const Kind<N>& /*kind*/) {
  return true;
}

template <RecurrentMixer<double> Kind>
bool makes_cache(const Kind& /*kind*/) {
  return true;
}

template <RecurrentMixer<double> Kind>
double query_size(const Kind& /*kind*/) {
  return 0;
}

/// None travel: the state stays with its heads.
template <RecurrentMixer<double> Kind>
double decode_queries(const Kind& /*kind*/) {
  return 0;
}

template <Number N, template <class> class Kind>
  requires RecurrentMixer<Kind<N>, N>
N saved_elements(const Kind<N>& kind, Remat remat) {
  // The projections make the convolution's input and a gate; then come its output, the heads' and the gated norm's.
  return saved_by_mixer(conv_channels(kind) + output_elements(kind), conv_channels(kind) + 2 * output_elements(kind),
                        remat);
}

/// The state at the start of each chunk, the convolution's output, and the kernels' results for each head.
template <Number N, RecurrentMixer<N> Kind>
N scratch_elements(const Kind& kind, const BasicModel<N>& /*model*/) {
  return state_matrices(kind) / kChunkTokens + conv_channels(kind) + state_products(kind) * output_elements(kind);
}

/// Context parallelism passes on one state for each sequence, which is next to nothing for a token.
template <RecurrentMixer<double> Kind>
Traffic<double> traffic(const Kind& /*kind*/, const Model& model, double /*tp*/) {
  return mixer_traffic(model, 0);
}

}  // namespace scaling
