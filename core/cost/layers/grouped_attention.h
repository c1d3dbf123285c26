#pragma once

#include "core/cost/layers/softmax_attention.h"

// One block of multi-head, grouped-query or multi-query attention (Part 4, "Attention").
namespace scaling {

/// The heads that the state can be split along.
template <Number N>
N state_heads(const GroupedAttention<N>& kind) {
  return mistaken<N>(Mistake::kQueryHeads) ? kind.heads : kind.kv_heads;
}

/// The length of one head's query.
template <Number N>
N query_size(const GroupedAttention<N>& kind) {
  return kind.head_dim;
}

template <Number N>
N value_size(const GroupedAttention<N>& kind) {
  return kind.v_head_dim.value_or(kind.head_dim);
}

/// A key and a value together.
template <Number N>
N key_value_size(const GroupedAttention<N>& kind) {
  return kind.v_head_dim ? kind.head_dim + *kind.v_head_dim : 2 * kind.head_dim;
}

/// Whether it keeps keys and values of its own.
template <Number N>
bool makes_cache(const GroupedAttention<N>& kind) {
  return !kind.shares_cache;
}

/// Whether its projections are the book's four.
template <Number N>
bool is_plain(const GroupedAttention<N>& kind) {
  return !kind.v_head_dim && !kind.output_gate && !kind.keys_as_values && !kind.shares_cache;
}

/// The outputs of the projections from D, for each token.
template <Number N>
N projected_elements(const GroupedAttention<N>& kind) {
  if (is_plain(kind)) return (kind.heads + 2 * state_heads(kind)) * kind.head_dim;
  const N queries = kind.heads * (kind.output_gate ? key_value_size(kind) : kind.head_dim);
  if (kind.shares_cache) return queries;
  return queries + kind.kv_heads * (kind.keys_as_values ? kind.head_dim : key_value_size(kind));
}

/// The Q, K, V and output projections, and any gate's and indexer's.
template <Number N>
N matrix_params(const GroupedAttention<N>& kind, const BasicModel<N>& model) {
  const N own = is_plain(kind) ? 2 * model.d_model * (kind.heads + state_heads(kind)) * kind.head_dim
                               : model.d_model * (projected_elements(kind) + kind.heads * value_size(kind));
  return own + index_params(kind.indexer, model.d_model, model.d_model);
}

/// Those of them that a server keeps whole on every tensor-parallel chip.
template <Number N>
N unsplit_params(const GroupedAttention<N>& kind, const BasicModel<N>& model) {
  return index_params(kind.indexer, model.d_model, model.d_model);
}

template <Number N>
N small_params(const GroupedAttention<N>& kind, const BasicModel<N>& model) {
  const SmallParams& has = model.small;
  N count = shared_small_params(kind, model);
  if (has.qkv_bias) count = count + projected_elements(kind);
  if (has.qk_norm == QkNorm::kPerHead) count = count + (kind.shares_cache ? kind.head_dim : 2 * kind.head_dim);
  if (has.qk_norm == QkNorm::kAllHeads) count = count + (kind.heads + kind.kv_heads) * kind.head_dim;
  return count;
}

/// The scores and the weighted sum of values: 4NH forward FLOPs for each query-key pair.
template <Number N>
N pair_flops(const GroupedAttention<N>& kind, const N& pairs, Pass pass) {
  return flops_per_param<N>(pass) * pairs * kind.heads * key_value_size(kind);
}

template <Number N>
N decode_pair_flops(const GroupedAttention<N>& kind, const N& pairs, Pass pass) {
  return pair_flops(kind, pairs, pass);
}

/// The elements of one token's queries, as they meet the cache.
template <Number N>
N decode_queries(const GroupedAttention<N>& kind) {
  return kind.heads * kind.head_dim;
}

/// Whether all heads read one cache. If not, only the few queries that share a KV head make a matmul's rows in decode.
template <Number N>
bool heads_share_state(const GroupedAttention<N>& /*kind*/) {
  return false;
}

/// What a cache has for one token: a key and a value for each KV head.
template <Number N>
N cache_entry(const GroupedAttention<N>& kind) {
  if (kind.v_head_dim) return kind.kv_heads * key_value_size(kind);
  return (mistaken<N>(Mistake::kKvOnce) ? 1 : 2) * state_heads(kind) * kind.head_dim;
}

template <Number N>
N saved_elements(const GroupedAttention<N>& kind, Remat remat) {
  return saved_by_mixer(projected_elements(kind), kind.heads * value_size(kind), remat);
}

/// What a fused kernel moves to and from HBM: the queries, the output, the keys and the values.
template <Number N>
N attention_bytes(const GroupedAttention<N>& kind, const N& queries, const N& keys, Dtype dtype) {
  return element_bytes<N>(dtype) * (2 * queries * kind.heads * kind.head_dim + keys * cache_entry(kind));
}

}  // namespace scaling
