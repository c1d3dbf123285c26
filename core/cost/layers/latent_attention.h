#pragma once

#include "core/cost/layers/softmax_attention.h"

// One block of multi-head latent attention (DeepSeek-V2, section 2.1). grouped_attention.h says what each function is.
namespace scaling {

template <Number N>
N state_heads(const LatentAttention<N>& /*kind*/) {
  return 1;
}

template <Number N>
N query_size(const LatentAttention<N>& kind) {
  return kind.latents.qk_nope_head_dim + kind.latents.qk_rope_head_dim;
}

/// The one latent, and the rotary key that all heads share.
template <Number N>
N cache_entry(const LatentAttention<N>& kind) {
  return kind.latents.kv_lora_rank + kind.latents.qk_rope_head_dim;
}

template <Number N>
bool makes_cache(const LatentAttention<N>& /*kind*/) {
  return true;
}

/// The indexer's queries are made from the query latent, where there is one.
template <Number N>
N index_params(const LatentAttention<N>& kind, const BasicModel<N>& model) {
  const N& rank = kind.latents.q_lora_rank;
  return index_params(kind.indexer, value_of(rank) > 0 ? rank : model.d_model, model.d_model);
}

/// The projections into and out of the latents, and the output projection.
template <Number N>
N matrix_params(const LatentAttention<N>& kind, const BasicModel<N>& model) {
  const N& d = model.d_model;
  const Latents<N>& sizes = kind.latents;
  const N queries = kind.heads * query_size(kind);
  return (value_of(sizes.q_lora_rank) > 0 ? sizes.q_lora_rank * (d + queries) : d * queries) + d * cache_entry(kind) +
         sizes.kv_lora_rank * kind.heads * (sizes.qk_nope_head_dim + sizes.v_head_dim) +
         (kind.output_gate ? 2 * kind.heads : kind.heads) * sizes.v_head_dim * d + index_params(kind, model);
}

/// Latents are normalised whole, so each chip keeps the matrices that make them and saves a collective.
template <Number N>
N unsplit_params(const LatentAttention<N>& kind, const BasicModel<N>& model) {
  return model.d_model * (kind.latents.q_lora_rank + cache_entry(kind)) + index_params(kind, model);
}

/// Each latent has a norm; only the projections into the latents have biases.
template <Number N>
N small_params(const LatentAttention<N>& kind, const BasicModel<N>& model) {
  const N latents = kind.latents.q_lora_rank + kind.latents.kv_lora_rank;
  N count = shared_small_params(kind, model);
  if (model.small.norms_per_layer > 0) count = count + latents;
  return model.small.qkv_bias ? count + latents + kind.latents.qk_rope_head_dim : count;
}

template <Number N>
N pair_flops(const LatentAttention<N>& kind, const N& pairs, Pass pass) {
  return flops_per_param<N>(pass) * pairs * kind.heads * (query_size(kind) + kind.latents.v_head_dim);
}

/// Decode works on the latents themselves (the "absorbed" form), which costs more FLOPs than in prefill but never
/// expands the cache.
template <Number N>
N decode_pair_flops(const LatentAttention<N>& kind, const N& pairs, Pass pass) {
  return flops_per_param<N>(pass) * pairs * kind.heads *
         (2 * kind.latents.kv_lora_rank + kind.latents.qk_rope_head_dim);
}

template <Number N>
N decode_queries(const LatentAttention<N>& kind) {
  return kind.heads * cache_entry(kind);
}

template <Number N>
bool heads_share_state(const LatentAttention<N>& /*kind*/) {
  return true;
}

template <Number N>
N saved_elements(const LatentAttention<N>& kind, Remat remat) {
  const N values = kind.heads * kind.latents.v_head_dim;
  return saved_by_mixer(2 * kind.heads * query_size(kind) + values, values, remat);
}

}  // namespace scaling
