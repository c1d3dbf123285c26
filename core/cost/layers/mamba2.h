#pragma once

#include <string_view>

#include "core/cost/layers/recurrent_mixer.h"

// One block of Mamba-2 (Dao and Gu 2024, section 7). linear_attention.h says what each function is.
namespace scaling {

template <Number N>
N output_elements(const Mamba2<N>& kind) {
  return kind.heads * kind.head_dim;
}

/// The heads' inputs, and each group's B and C.
template <Number N>
N conv_channels(const Mamba2<N>& kind) {
  return output_elements(kind) + 2 * kind.groups * kind.state_size;
}

template <Number N>
N state_matrices(const Mamba2<N>& kind) {
  return kind.heads * kind.head_dim * kind.state_size;
}

/// A token is written in by B, and read out by C.
template <Number N>
double state_products(const Mamba2<N>& /*kind*/) {
  return 2;
}

inline double chunk_flops(const Mamba2<double>& kind, double tokens) {
  return flops_per_param<double>(Pass::kForward) * tokens * (kind.groups * kind.state_size + output_elements(kind));
}

template <Number N>
std::string_view count_symbol(const Mamba2<N>& /*kind*/, const BasicModel<N>& /*model*/) {
  return "L_mamba";
}

/// The convolution's input, a gate, and a step size for each head.
template <Number N>
N projected_elements(const Mamba2<N>& kind) {
  return conv_channels(kind) + output_elements(kind) + kind.heads;
}

template <Number N>
N matrix_params(const Mamba2<N>& kind, const BasicModel<N>& model) {
  return model.d_model * (projected_elements(kind) + output_elements(kind));
}

/// A lone group's B and C are made on every chip.
template <Number N>
N unsplit_params(const Mamba2<N>& kind, const BasicModel<N>& model) {
  return value_of(kind.groups) == 1 ? 2 * model.d_model * kind.state_size : N(0);
}

/// The convolution, each head's decay, skip and step bias, and the output's norm.
template <Number N>
N small_params(const Mamba2<N>& kind, const BasicModel<N>& model) {
  const N count = (kind.conv_bias ? kind.conv_kernel + 1 : kind.conv_kernel) * conv_channels(kind) + 3 * kind.heads +
                  output_elements(kind);
  return kind.projection_bias ? count + projected_elements(kind) + model.d_model : count;
}

}  // namespace scaling
