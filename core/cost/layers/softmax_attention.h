#pragma once

#include <concepts>
#include <optional>
#include <string_view>

#include "core/cost/layers/indexer.h"
#include "core/cost/layers/mixer.h"

// What grouped and latent attention have in common: each query meets the keys in its reach, and each token in reach is
// cached. Either kind adds `pair_flops`, `decode_pair_flops`, `cache_entry` and `makes_cache`, which these
// rules are made of.
namespace scaling {

template <class Kind, class N>
concept SoftmaxAttention = std::same_as<Kind, GroupedAttention<N>> || std::same_as<Kind, LatentAttention<N>>;

/// Query-key pairs in a sequence of `length` tokens.
template <Number N>
N attended_pairs(const N& length, const std::optional<Window<N>>& window, Mask mask) {
  if (!window) return mask == Mask::kCausal ? length * length / 2 : length * length;
  const N reach = min(length, window->tokens);
  if (mask == Mask::kFull) return length * reach;
  if (!window->chunked) return length * reach - reach * reach / 2;
  const N whole = floor(length / reach) * reach;
  return (whole * reach + (length - whole) * (length - whole)) / 2;
}

template <Number N, SoftmaxAttention<N> Kind>
N cached_tokens(const Kind& kind, const N& context) {
  return kind.window ? min(context, kind.window->tokens) : context;
}

/// The keys that a new token's queries meet.
template <Number N, SoftmaxAttention<N> Kind>
N attended_keys(const Kind& kind, const N& context) {
  return kind.indexer ? min(context, kind.indexer->top_k) : cached_tokens(kind, context);
}

/// The symbol for how many layers are of this kind.
template <Number N, SoftmaxAttention<N> Kind>
std::string_view count_symbol(const Kind& kind, const BasicModel<N>& /*model*/) {
  if (kind.indexer) return "L_sparse";
  return kind.window ? "L_window" : "L_full";
}

/// Over one sequence of `length` tokens, projections aside.
template <Number N, SoftmaxAttention<N> Kind>
N sequence_flops(const Kind& kind, const N& length, Pass pass, Mask mask) {
  const N dense = pair_flops(kind, attended_pairs(length, kind.window, mask), pass);
  if (!kind.indexer) return dense;
  // Each query has keys of its own, so a sparse kernel works as decode does. On a short sequence a mask costs less.
  const N picked = attended_pairs(length, std::optional(Window<N>{kind.indexer->top_k}), mask);
  return min(dense, decode_pair_flops(kind, picked, pass));
}

/// Forward FLOPs for each token that a kernel spends on masked pairs, when it works on whole blocks of keys. Half a
/// block is lost at each edge of the mask: the diagonal, and the far side of a window that slides.
template <SoftmaxAttention<double> Kind>
double masked_flops(const Kind& kind, double length, double block) {
  const bool slides = kind.window && !kind.window->chunked && kind.window->tokens + block < length;
  return pair_flops(kind, (slides ? 2 : 1) * block / 2, Pass::kForward);
}

/// For one new token after `context` others.
template <Number N, SoftmaxAttention<N> Kind>
N decode_flops(const Kind& kind, const N& context) {
  return decode_pair_flops(kind, attended_keys(kind, context), Pass::kForward);
}

/// The indexer's FLOPs over `pairs` of tokens, which neither `sequence_flops` nor `decode_flops` counts.
template <Number N, SoftmaxAttention<N> Kind>
N index_flops(const Kind& kind, const N& pairs) {
  return score_flops(kind.indexer, pairs);
}

/// What each token adds to the state, up to `state_limit`.
template <Number N, SoftmaxAttention<N> Kind>
N state_per_token(const Kind& kind, const BasicModel<N>& /*model*/) {
  return makes_cache(kind) ? cache_entry(kind) + index_key(kind.indexer) : index_key(kind.indexer);
}

/// What a sequence of `context` tokens keeps between steps.
template <Number N, SoftmaxAttention<N> Kind>
State<N> state_held(const Kind& kind, const N& context) {
  return {.cache = makes_cache(kind) ? cache_entry(kind) * cached_tokens(kind, context) : N(0),
          .index = times_any(context, index_key(kind.indexer))};
}

/// What one new token reads, of this layer's state or another's.
template <Number N, SoftmaxAttention<N> Kind>
State<N> state_read(const Kind& kind, const N& context) {
  return {.cache = cache_entry(kind) * attended_keys(kind, context), .index = state_held(kind, context).index};
}

/// The context past which the state grows more slowly, or not at all: 0 for a state of fixed size. With none, the state
/// must be `state_per_token` times the context.
template <Number N, SoftmaxAttention<N> Kind>
std::optional<N> state_limit(const Kind& kind, const BasicModel<N>& /*model*/) {
  return kind.window ? std::optional(kind.window->tokens) : std::nullopt;
}

/// The context past which a token reads only a part of the state, or 0 if there is none.
template <SoftmaxAttention<double> Kind>
double read_limit(const Kind& kind) {
  return kind.indexer ? kind.indexer->top_k : 0;
}

/// The elements for each token that a kernel for whole sequences sends through HBM, besides its input and output.
template <Number N, SoftmaxAttention<N> Kind>
N scratch_elements(const Kind& /*kind*/, const BasicModel<N>& /*model*/) {
  return 0;
}

/// In a forward pass. Context parallelism gathers the keys and values that each of `tp` chips has.
template <SoftmaxAttention<double> Kind>
Traffic<double> traffic(const Kind& kind, const Model& model, double tp) {
  const double share = HeadSharding<double>{state_heads(kind), tp}.fullest_share();
  const State<double> token = state_held(kind, 1.0);
  return mixer_traffic(model, share * token.cache + token.index);
}

/// The output's bias, the sinks and the indexer's norms.
template <Number N, SoftmaxAttention<N> Kind>
N shared_small_params(const Kind& kind, const BasicModel<N>& model) {
  return (model.small.out_bias ? model.d_model : N(0)) +
         (model.small.attention_sinks || kind.sinks ? kind.heads : N(0)) + index_norm_params(kind.indexer);
}

}  // namespace scaling
