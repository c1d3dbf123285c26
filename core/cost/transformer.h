#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/cost/transformer_params.h"

// A Transformer's FLOPs, state, saved activations and traffic, as sums over its layer kinds (Part 4).
namespace scaling {

/// Dot-product attention in `stack`, over one sequence of `length` tokens.
template <Number N>
N attention_flops(const BasicModel<N>& model, const Stack<N>& stack, const N& length, Pass pass, Mask mask) {
  return named("FLOPs_attn", "Attention FLOPs for one sequence",
               sum_mixers(model, stack, [&](const auto& kind) { return sequence_flops(kind, length, pass, mask); }));
}

/// All the matmul FLOPs of `stack`, attention included, for each token of a sequence of `length` tokens.
template <Number N>
N flops_per_token(const BasicModel<N>& model, const Stack<N>& stack, const N& length, Pass pass, Mask mask) {
  return named("FLOPs_token", "FLOPs for each token",
               flops_per_param<N>(pass) * matmul_params(model, stack) +
                   attention_flops(model, stack, length, pass, mask) / length);
}

/// Attention for one new token against a cache of `context` tokens.
template <Number N>
N decode_attention_flops(const BasicModel<N>& model, const Stack<N>& stack, const N& context) {
  return sum_mixers(model, stack, [&](const auto& kind) { return decode_flops(kind, context); });
}

/// Whether all the heads of a layer read one cache, as in latent attention.
template <Number N>
bool heads_share_cache(const BasicModel<N>& model) {
  return std::ranges::all_of(model.mixers, [](const MixerKind<N>& mixer) {
    return std::visit([](const auto& kind) { return heads_share_state(kind); }, mixer);
  });
}

/// The contexts at which some layers' caches stop growing, rising. Between them a cache grows evenly.
template <Number N>
std::vector<double> cache_limits(const BasicModel<N>& model) {
  std::vector<double> limits;
  for (const MixerKind<N>& mixer : model.mixers) {
    const std::optional<N> limit = std::visit([&](const auto& kind) { return state_limit(kind, model); }, mixer);
    if (limit) limits.insert(std::ranges::upper_bound(limits, value_of(*limit)), value_of(*limit));
  }
  return limits;
}

/// 2LKH elements ("Key-Value (KV) caching"). This holds only up to the first of `cache_limits`.
template <Number N>
N kv_bytes_per_token(const BasicModel<N>& model, Dtype dtype) {
  return named("KV_token", "KV cache for each token",
               element_bytes<N>(dtype) *
                   sum_mixers(model, whole_stack(model), [](const auto& kind) { return state_per_token(kind); }));
}

/// The cache of one sequence of `context` tokens.
template <Number N>
N kv_bytes(const BasicModel<N>& model, const N& context, Dtype dtype) {
  const auto state = [&](const auto& kind) { return state_elements(kind, context); };
  return named("KV_seq", "KV cache for one sequence",
               cache_limits(model).empty() ? kv_bytes_per_token(model, dtype) * context
                                           : element_bytes<N>(dtype) * sum_mixers(model, whole_stack(model), state));
}

/// Elements saved for each token, apart by whether tensor parallelism alone splits them.
template <Number N>
struct SavedElements {
  N residual = 0;  // D wide: split only with sequence parallelism
  N inner = 0;     // along the heads or F

  [[nodiscard]] N total() const { return residual + inner; }
};

/// How many arrays of [tokens, D] an average layer saves.
template <Number N>
double residuals_saved(const BasicModel<N>& model, const Stack<N>& stack, Remat remat) {
  if (remat == Remat::kBlock || remat == Remat::kMlp) return 1;
  const double blocks = value_of(sum_blocks(model, stack, [](const auto&) { return N(1); })) / value_of(stack.layers);
  if (remat == Remat::kMatmuls) return blocks;
  // Each norm's input and output (Korthikanti et al. 2022, 4.1). A parallel block has one norm.
  return 2 * (model.parallel_block ? 1 : blocks);
}

template <Number N>
SavedElements<N> saved_elements(const BasicModel<N>& model, const Stack<N>& stack, Remat remat) {
  return {.residual = residuals_saved(model, stack, remat) * (stack.layers * model.d_model),
          .inner = sum_blocks(model, stack, [&](const auto& kind) { return saved_elements(kind, remat); })};
}

/// The activations that `stack` saves for a batch of `tokens`.
template <Number N>
N activation_bytes(const BasicModel<N>& model, const Stack<N>& stack, const N& tokens, Remat remat, Dtype dtype) {
  return named("M_act", "Saved activations",
               element_bytes<N>(dtype) * tokens * saved_elements(model, stack, remat).total());
}

/// The book's quicker count: `per_layer` checkpoints of [tokens, D] in each layer.
template <Number N>
N checkpoint_bytes(const BasicModel<N>& model, const N& tokens, const N& per_layer, Dtype dtype) {
  return named("M_act", "Saved activations",
               element_bytes<N>(dtype) * tokens * model.d_model * per_layer * whole_stack(model).layers);
}

/// The elements in one token's copies for its experts.
template <Number N>
N routed_elements(const BasicModel<N>& model, const Stack<N>& stack) {
  const N copies = sum_mlps(model, stack, [](const auto& kind) { return routed_copies(kind); });
  return value_of(copies) > 0 ? copies * model.d_model : N(0);
}

/// The collectives of a forward pass through `stack`, on one of `tp` tensor-parallel chips.
inline Traffic<double> forward_traffic(const Model& model, const Stack<double>& stack, double tp) {
  return sum_blocks(model, stack, [&](const auto& kind) { return traffic(kind, model, tp); });
}

}  // namespace scaling
