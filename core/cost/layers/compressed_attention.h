#pragma once

#include "core/cost/layers/softmax_attention.h"

// One block of DeepSeek-V4's attention. grouped_attention.h and softmax_attention.h say what each function is.
namespace scaling {

template <Number N>
bool compresses(const CompressedAttention<N>& kind) {
  return value_of(kind.ratio) > 0;
}

/// What `tokens`, or pairs of them, come to once compressed.
template <Number N>
N compressed(const CompressedAttention<N>& kind, const N& tokens) {
  return compresses(kind) && value_of(tokens) > 0 ? tokens / kind.ratio : N(0);
}

/// A compressor's outputs for each token: an entry and its gate, for attention and for any indexer.
template <Number N>
N compressor_elements(const CompressedAttention<N>& kind) {
  return compresses(kind) ? (kind.overlaps ? 4 : 2) * (kind.head_dim + index_key(kind.indexer)) : N(0);
}

template <Number N>
std::string_view count_symbol(const CompressedAttention<N>& kind, const BasicModel<N>& /*model*/) {
  if (!compresses(kind)) return "L_window";
  return kind.indexer ? "L_sparse" : "L_compressed";
}

/// All that comes before the heads, and the indexer.
template <Number N>
N unsplit_params(const CompressedAttention<N>& kind, const BasicModel<N>& model) {
  return model.d_model * (kind.q_lora_rank + kind.head_dim + compressor_elements(kind)) +
         index_query_params(kind.indexer, kind.q_lora_rank, model.d_model);
}

template <Number N>
N matrix_params(const CompressedAttention<N>& kind, const BasicModel<N>& model) {
  return unsplit_params(kind, model) + kind.heads * kind.head_dim * (kind.q_lora_rank + kind.o_lora_rank) +
         kind.o_groups * kind.o_lora_rank * model.d_model;
}

/// The norms and sinks, and each compressor's norm and its bias for each place in a run of tokens.
template <Number N>
N small_params(const CompressedAttention<N>& kind, const BasicModel<N>& /*model*/) {
  const N count = kind.q_lora_rank + kind.head_dim + kind.heads;
  if (!compresses(kind)) return count;
  return count + (1 + (kind.overlaps ? 2 * kind.ratio : kind.ratio)) * (kind.head_dim + index_key(kind.indexer));
}

template <Number N>
N pair_flops(const CompressedAttention<N>& kind, const N& pairs, Pass pass) {
  return flops_per_param<N>(pass) * pairs * kind.heads * (2 * kind.head_dim);
}

template <Number N>
N sequence_flops(const CompressedAttention<N>& kind, const N& length, Pass pass, Mask mask) {
  const auto reach = kind.indexer.transform([&](const Indexer<N>& by) { return Window<N>{by.top_k * kind.ratio}; });
  const N near = attended_pairs(length, std::optional(Window<N>{kind.window_tokens}), mask);
  return pair_flops(kind, near + compressed(kind, attended_pairs(length, reach, mask)), pass);
}

inline double masked_flops(const CompressedAttention<double>& kind, double /*length*/, double block) {
  return pair_flops(kind, block, Pass::kForward);
}

template <Number N>
N attended_keys(const CompressedAttention<N>& kind, const N& context) {
  const N entries = compressed(kind, context);
  return min(context, kind.window_tokens) + (kind.indexer ? min(entries, kind.indexer->top_k) : entries);
}

template <Number N>
N decode_flops(const CompressedAttention<N>& kind, const N& context) {
  return pair_flops(kind, attended_keys(kind, context), Pass::kForward);
}

template <Number N>
N index_flops(const CompressedAttention<N>& kind, const N& pairs) {
  return score_flops(kind.indexer, compressed(kind, pairs));
}

template <Number N>
N state_per_token(const CompressedAttention<N>& kind, const BasicModel<N>& /*model*/) {
  return kind.head_dim + compressed(kind, kind.head_dim + index_key(kind.indexer));
}

/// Tokens that wait to be compressed are left out.
template <Number N>
State<N> state_held(const CompressedAttention<N>& kind, const N& context) {
  const N entries = compressed(kind, context);
  return {.cache = kind.head_dim * (min(context, kind.window_tokens) + entries),
          .index = times_any(entries, index_key(kind.indexer))};
}

template <Number N>
State<N> state_read(const CompressedAttention<N>& kind, const N& context) {
  return {.cache = kind.head_dim * attended_keys(kind, context), .index = state_held(kind, context).index};
}

template <Number N>
std::optional<N> state_limit(const CompressedAttention<N>& kind, const BasicModel<N>& /*model*/) {
  return kind.window_tokens;
}

inline double read_limit(const CompressedAttention<double>& kind) {
  return kind.indexer ? kind.indexer->top_k * kind.ratio : 0;
}

template <Number N>
N state_heads(const CompressedAttention<N>& /*kind*/) {
  return 1;
}

template <Number N>
bool heads_share_state(const CompressedAttention<N>& /*kind*/) {
  return true;
}

template <Number N>
bool makes_cache(const CompressedAttention<N>& /*kind*/) {
  return true;
}

template <Number N>
N query_size(const CompressedAttention<N>& kind) {
  return kind.head_dim;
}

template <Number N>
N decode_queries(const CompressedAttention<N>& kind) {
  return kind.heads * kind.head_dim;
}

template <Number N>
N saved_elements(const CompressedAttention<N>& kind, Remat remat) {
  const N queries = kind.heads * kind.head_dim;
  return saved_by_mixer(
      kind.q_lora_rank + queries + kind.head_dim + compressor_elements(kind) + kind.o_groups * kind.o_lora_rank,
      queries, remat);
}

template <Number N>
N scratch_elements(const CompressedAttention<N>& /*kind*/, const BasicModel<N>& /*model*/) {
  return 0;
}

/// The window reaches only a little way into a neighbour's tokens, so it is the compressed entries that are gathered.
inline Traffic<double> traffic(const CompressedAttention<double>& kind, const Model& model, double /*tp*/) {
  return mixer_traffic(model, compressed(kind, kind.head_dim + index_key(kind.indexer)));
}

}  // namespace scaling
