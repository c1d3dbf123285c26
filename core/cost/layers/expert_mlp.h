#pragma once

#include <string_view>

#include "core/cost/layers/dense_mlp.h"

// One block of routed experts, with any shared ones (Part 4, "Sparsity and Mixture-of-Experts"). dense_mlp.h says what
// each function is.
namespace scaling {

template <Number N>
DenseMlp<N> one_expert(const ExpertMlp<N>& kind) {
  return {.d_ff = kind.expert_d_ff, .gated = kind.gated};
}

template <Number N>
DenseMlp<N> shared_experts(const ExpertMlp<N>& kind) {
  return {.d_ff = kind.shared_d_ff, .gated = kind.gated};
}

/// Of what a routed expert takes and gives.
template <Number N>
N routed_width(const ExpertMlp<N>& kind, const BasicModel<N>& model) {
  return value_of(kind.latent) > 0 ? kind.latent : model.d_model;
}

template <Number N>
N experts_counted(const Routing<N>& routing, Experts counted) {
  return counted == Experts::kAll ? routing.experts : routing.experts_per_token;
}

template <Number N>
std::string_view count_symbol(const ExpertMlp<N>& /*kind*/, const BasicModel<N>& /*model*/) {
  return "L_experts";
}

template <Number N>
N matrix_params(const ExpertMlp<N>& kind, const BasicModel<N>& model) {
  return matrix_params(shared_experts(kind), model) + (kind.router ? model.d_model * kind.routing.experts : N(0)) +
         (value_of(kind.latent) > 0 ? 2 * model.d_model * kind.latent : N(0));
}

template <Number N>
N routed_params(const ExpertMlp<N>& kind, const BasicModel<N>& model, Experts counted) {
  return experts_counted(kind.routing, counted) *
         (mlp_matrices(one_expert(kind)) * routed_width(kind, model) * kind.expert_d_ff);
}

template <Number N>
N small_params(const ExpertMlp<N>& kind, const BasicModel<N>& model, Experts counted) {
  const SmallParams& has = model.small;
  N count = 0;
  if (has.mlp_bias) {
    count = experts_counted(kind.routing, counted) * small_params(one_expert(kind), model, counted) +
            small_params(shared_experts(kind), model, counted);
  }
  if (has.router_bias) count = count + kind.routing.experts;
  return has.shared_expert_gate ? count + model.d_model : count;
}

template <Number N>
DenseMlp<N> as_a_token_sees(const ExpertMlp<N>& kind) {
  return {.d_ff = kind.routing.experts_per_token * kind.expert_d_ff + kind.shared_d_ff, .gated = kind.gated};
}

template <Number N>
N routed_copies(const ExpertMlp<N>& kind) {
  return kind.routing.experts_per_token;
}

template <Number N>
N routed_elements(const ExpertMlp<N>& kind, const BasicModel<N>& model) {
  return routed_copies(kind) * routed_width(kind, model);
}

template <Number N>
N saved_elements(const ExpertMlp<N>& kind, Remat remat) {
  return saved_elements(as_a_token_sees(kind), remat);
}

inline Traffic<double> traffic(const ExpertMlp<double>& kind, const Model& model, double /*tp*/) {
  return {.tensor = tensor_collectives(model.d_model),
          .expert = expert_collectives(routed_width(kind, model), routed_copies(kind))};
}

}  // namespace scaling
