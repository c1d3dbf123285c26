#pragma once

#include <optional>

#include "core/cost/pass.h"
#include "core/model/layer_kinds.h"

// The indexer of a sparse attention layer (DeepSeek-V3.2, section 2.1). Each count is 0 for a layer that has none, or
// takes an earlier layer's picks.
namespace scaling {

template <Number N>
const Indexer<N>* own_indexer(const std::optional<Indexer<N>>& indexer) {
  return indexer && !indexer->shared ? &*indexer : nullptr;
}

/// The elements of one key.
template <Number N>
N index_key(const std::optional<Indexer<N>>& indexer) {
  const Indexer<N>* own = own_indexer(indexer);
  return own != nullptr ? own->head_dim : N(0);
}

/// The matrices that make its queries, from a vector of `query_input`, and its heads' weights.
template <Number N>
N index_query_params(const std::optional<Indexer<N>>& indexer, const N& query_input, const N& d_model) {
  const Indexer<N>* own = own_indexer(indexer);
  if (own == nullptr) return 0;
  return query_input * own->heads * own->head_dim + (own->weighs_heads ? d_model * own->heads : N(0));
}

/// The same with the matrix that makes its keys.
template <Number N>
N index_params(const std::optional<Indexer<N>>& indexer, const N& query_input, const N& d_model) {
  if (own_indexer(indexer) == nullptr) return 0;
  return index_query_params(indexer, query_input, d_model) + d_model * index_key(indexer);
}

/// Two vectors as long as a key: a norm with its bias, or a norm each for queries and keys.
template <Number N>
N index_norm_params(const std::optional<Indexer<N>>& indexer) {
  return own_indexer(indexer) != nullptr ? 2 * index_key(indexer) : N(0);
}

/// There are no values to sum, and picking the best keys passes no gradient back, so this is the same in training.
template <Number N>
N score_flops(const std::optional<Indexer<N>>& indexer, const N& pairs) {
  const Indexer<N>* own = own_indexer(indexer);
  return own != nullptr ? flops_per_param<N>(Pass::kForward) * pairs * own->heads * own->head_dim : N(0);
}

}  // namespace scaling
