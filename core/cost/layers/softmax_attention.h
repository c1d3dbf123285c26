#pragma once

#include <concepts>
#include <optional>
#include <string_view>

#include "core/cost/parallelism.h"
#include "core/cost/pass.h"
#include "core/model/model.h"

// What grouped and latent attention have in common: each query meets the keys in its reach, and each token in reach is
// cached. Either kind adds `pair_flops`, `decode_pair_flops` and `state_per_token`, which these rules are made of.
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

/// The symbol for how many layers are of this kind.
template <Number N, SoftmaxAttention<N> Kind>
std::string_view count_symbol(const Kind& kind, const BasicModel<N>& /*model*/) {
  return kind.window ? "L_window" : "L_full";
}

/// Over one sequence of `length` tokens, projections aside.
template <Number N, SoftmaxAttention<N> Kind>
N sequence_flops(const Kind& kind, const N& length, Pass pass, Mask mask) {
  return pair_flops(kind, attended_pairs(length, kind.window, mask), pass);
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
  return decode_pair_flops(kind, cached_tokens(kind, context));
}

/// The elements that a sequence of `context` tokens keeps between steps.
template <Number N, SoftmaxAttention<N> Kind>
N state_elements(const Kind& kind, const N& context) {
  return state_per_token(kind) * cached_tokens(kind, context);
}

/// The context past which the state grows no more: 0 for a state of fixed size. With none, the state must be
/// `state_per_token` times the context.
template <Number N, SoftmaxAttention<N> Kind>
std::optional<N> state_limit(const Kind& kind, const BasicModel<N>& /*model*/) {
  return kind.window ? std::optional(kind.window->tokens) : std::nullopt;
}

/// In a forward pass. Context parallelism gathers the keys and values that each of `tp` chips has.
template <SoftmaxAttention<double> Kind>
Traffic<double> traffic(const Kind& kind, const Model& model, double tp) {
  const double share = HeadSharding<double>{state_heads(kind), tp}.fullest_share();
  // In a parallel block, the MLP's gather and scatter serve attention too.
  return {.tensor = model.parallel_block ? Collectives<double>{} : tensor_collectives(model.d_model),
          .context = {.count = 1, .elements = share * state_per_token(kind)}};
}

/// The output's bias and the sinks.
template <Number N>
N output_small_params(const N& heads, const BasicModel<N>& model) {
  return (model.small.out_bias ? model.d_model : N(0)) + (model.small.attention_sinks ? heads : N(0));
}

/// Elements for each token: the projections' outputs and, with nothing recomputed, attention's own. The scores are
/// never stored.
template <Number N>
N saved_by_attention(const N& projected, const N& attended, Remat remat) {
  if (remat == Remat::kNone) return projected + attended;
  return remat == Remat::kMatmuls ? projected : N(0);
}

}  // namespace scaling
