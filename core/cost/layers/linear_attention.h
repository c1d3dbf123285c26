#pragma once

#include <string_view>

#include "core/cost/layers/recurrent_mixer.h"

// One block of Gated DeltaNet (Yang et al. 2024) or of KDA (Kimi Linear, section 4).
namespace scaling {

/// The queries, keys and values.
template <Number N>
N conv_channels(const LinearAttention<N>& kind) {
  return 2 * kind.key_heads * kind.key_dim + kind.heads * kind.value_dim;
}

/// Of all the heads, for each token.
template <Number N>
N output_elements(const LinearAttention<N>& kind) {
  return kind.heads * kind.value_dim;
}

/// The elements of all the heads' states.
template <Number N>
N state_matrices(const LinearAttention<N>& kind) {
  return kind.heads * kind.key_dim * kind.value_dim;
}

/// A token looks up what its key holds, writes the difference from its value, and looks up its query.
template <Number N>
double state_products(const LinearAttention<N>& /*kind*/) {
  return 3;
}

/// Forward FLOPs for each token among the `tokens` of its chunk: three products along keys, and two along values.
inline double chunk_flops(const LinearAttention<double>& kind, double tokens) {
  return flops_per_param<double>(Pass::kForward) * tokens * kind.heads * (3 * kind.key_dim + 2 * kind.value_dim);
}

template <Number N>
std::string_view count_symbol(const LinearAttention<N>& /*kind*/, const BasicModel<N>& /*model*/) {
  return "L_linear";
}

/// KDA's decay and gate each pass through a vector as long as one head's.
template <Number N>
N unsplit_params(const LinearAttention<N>& kind, const BasicModel<N>& model) {
  return kind.channel_decay ? model.d_model * (kind.key_dim + kind.value_dim) : N(0);
}

template <Number N>
N matrix_params(const LinearAttention<N>& kind, const BasicModel<N>& model) {
  // Beside the queries, keys, values and output, each head has a rate of writing.
  const N both = model.d_model * (conv_channels(kind) + output_elements(kind) + kind.heads);
  if (!kind.channel_decay) return both + model.d_model * (output_elements(kind) + kind.heads);
  return both + unsplit_params(kind, model) +
         kind.heads * (kind.key_dim * kind.key_dim + kind.value_dim * kind.value_dim);
}

/// The convolution, the decay's rate and bias, and the output's norm.
template <Number N>
N small_params(const LinearAttention<N>& kind, const BasicModel<N>& /*model*/) {
  return kind.conv_kernel * conv_channels(kind) + kind.heads * (kind.channel_decay ? 1 + kind.key_dim : N(2)) +
         kind.value_dim;
}

}  // namespace scaling
