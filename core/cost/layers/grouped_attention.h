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

/// The Q, K, V and output projections.
template <Number N>
N matrix_params(const GroupedAttention<N>& kind, const BasicModel<N>& model) {
  return 2 * model.d_model * (kind.heads + state_heads(kind)) * kind.head_dim;
}

/// Those of them that a server keeps whole on every tensor-parallel chip.
template <Number N>
N unsplit_params(const GroupedAttention<N>& /*kind*/, const BasicModel<N>& /*model*/) {
  return 0;
}

template <Number N>
N small_params(const GroupedAttention<N>& kind, const BasicModel<N>& model) {
  const SmallParams& has = model.small;
  N count = output_small_params(kind.heads, model);
  if (has.qkv_bias) count = count + (kind.heads + 2 * kind.kv_heads) * kind.head_dim;
  if (has.qk_norm == QkNorm::kPerHead) count = count + 2 * kind.head_dim;
  if (has.qk_norm == QkNorm::kAllHeads) count = count + (kind.heads + kind.kv_heads) * kind.head_dim;
  return count;
}

/// The scores and the weighted sum of values: 4NH forward FLOPs for each query-key pair.
template <Number N>
N pair_flops(const GroupedAttention<N>& kind, const N& pairs, Pass pass) {
  return flops_per_param<N>(pass) * pairs * kind.heads * (2 * kind.head_dim);
}

template <Number N>
N decode_pair_flops(const GroupedAttention<N>& kind, const N& pairs) {
  return pair_flops(kind, pairs, Pass::kForward);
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

/// A key and a value for each KV head.
template <Number N>
N state_per_token(const GroupedAttention<N>& kind) {
  return (mistaken<N>(Mistake::kKvOnce) ? 1 : 2) * state_heads(kind) * kind.head_dim;
}

template <Number N>
N saved_elements(const GroupedAttention<N>& kind, Remat remat) {
  return saved_by_attention((kind.heads + 2 * state_heads(kind)) * kind.head_dim, kind.heads * kind.head_dim, remat);
}

/// What a fused kernel moves to and from HBM: the queries, the output, the keys and the values.
template <Number N>
N attention_bytes(const GroupedAttention<N>& kind, const N& queries, const N& keys, Dtype dtype) {
  return element_bytes<N>(dtype) * (2 * queries * kind.heads * kind.head_dim + keys * state_per_token(kind));
}

}  // namespace scaling
