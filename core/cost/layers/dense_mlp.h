#pragma once

#include <string_view>

#include "core/cost/parallelism.h"
#include "core/cost/pass.h"
#include "core/model/model.h"

// One MLP that every token passes through (Part 4, "MLPs").
namespace scaling {

template <Number N>
N mlp_matrices(const DenseMlp<N>& kind) {
  return kind.gated && !mistaken<N>(Mistake::kTwoMatrixMlp) ? 3 : 2;
}

/// The symbol for how many layers are of this kind.
template <Number N>
std::string_view count_symbol(const DenseMlp<N>& /*kind*/, const BasicModel<N>& /*model*/) {
  return "L_dense";
}

/// The matrices that every token is multiplied by.
template <Number N>
N matrix_params(const DenseMlp<N>& kind, const BasicModel<N>& model) {
  return value_of(kind.d_ff) > 0 ? mlp_matrices(kind) * model.d_model * kind.d_ff : N(0);
}

/// The matrices that a router picks among.
template <Number N>
N routed_params(const DenseMlp<N>& /*kind*/, const BasicModel<N>& /*model*/, Experts /*counted*/) {
  return 0;
}

template <Number N>
N small_params(const DenseMlp<N>& kind, const BasicModel<N>& model, Experts /*counted*/) {
  if (!model.small.mlp_bias || value_of(kind.d_ff) == 0) return 0;
  return (kind.gated ? 2 : 1) * kind.d_ff + model.d_model;
}

/// The one MLP that does as much for a token as this kind does.
template <Number N>
DenseMlp<N> as_a_token_sees(const DenseMlp<N>& kind) {
  return kind;
}

/// The copies of a token that are sent to experts.
template <Number N>
N routed_copies(const DenseMlp<N>& /*kind*/) {
  return 0;
}

/// The elements of those copies.
template <Number N>
N routed_elements(const DenseMlp<N>& /*kind*/, const BasicModel<N>& /*model*/) {
  return 0;
}

/// The part of it that every token passes through.
template <Number N>
DenseMlp<N> shared_experts(const DenseMlp<N>& kind) {
  return kind;
}

/// The outputs of the up-projections, for each token.
template <Number N>
N hidden_elements(const DenseMlp<N>& kind) {
  return (mlp_matrices(kind) - 1) * kind.d_ff;
}

/// For each token. The MLP's own output is the next layer's input, and is counted there.
template <Number N>
N saved_elements(const DenseMlp<N>& kind, Remat remat) {
  if (remat == Remat::kBlock) return 0;
  // The down projection needs its input (Korthikanti et al. 2022, 4.1), but a fused kernel rebuilds that from a gated
  // MLP's two halves.
  return remat == Remat::kNone && !kind.gated ? hidden_elements(kind) + kind.d_ff : hidden_elements(kind);
}

/// In a forward pass.
inline Traffic<double> traffic(const DenseMlp<double>& /*kind*/, const Model& model, double /*tp*/) {
  return {.tensor = tensor_collectives(model.d_model)};
}

}  // namespace scaling
