#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/cost/transformer_params.h"

// A Transformer's FLOPs, state, saved activations and traffic, as sums over its layer kinds (Part 4).
namespace scaling {

/// What the indexers of `stack` spend on scoring `pairs` of tokens.
template <Number N>
N index_flops(const BasicModel<N>& model, const Stack<N>& stack, const N& pairs) {
  return sum_mixers(model, stack, [&](const auto& kind) { return index_flops(kind, pairs); });
}

/// The same over one sequence of `length` tokens.
template <Number N>
N sequence_index_flops(const BasicModel<N>& model, const Stack<N>& stack, const N& length, Mask mask) {
  return index_flops(model, stack, attended_pairs<N>(length, std::nullopt, mask));
}

/// What the mixers of `stack` do with one sequence of `length` tokens, their projections and indexers aside.
template <Number N>
N mixing_flops(const BasicModel<N>& model, const Stack<N>& stack, const N& length, Pass pass, Mask mask) {
  return sum_mixers(model, stack, [&](const auto& kind) { return sequence_flops(kind, length, pass, mask); });
}

/// Dot-product attention in `stack`, or what takes its place, over one sequence of `length` tokens.
template <Number N>
N attention_flops(const BasicModel<N>& model, const Stack<N>& stack, const N& length, Pass pass, Mask mask) {
  N flops = mixing_flops(model, stack, length, pass, mask);
  if (const N scoring = sequence_index_flops(model, stack, length, mask); value_of(scoring) > 0) {
    flops = flops + named("FLOPs_index", "The indexers' FLOPs for one sequence", scoring);
  }
  return named("FLOPs_attn", "Attention FLOPs for one sequence", flops);
}

/// All the matmul FLOPs of `stack`, attention included, for each token of a sequence of `length` tokens.
template <Number N>
N flops_per_token(const BasicModel<N>& model, const Stack<N>& stack, const N& length, Pass pass, Mask mask) {
  return named("FLOPs_token", "FLOPs for each token",
               flops_per_param<N>(pass) * matmul_params(model, stack) +
                   attention_flops(model, stack, length, pass, mask) / length);
}

/// Attention for one new token against a cache of `context` tokens, indexers aside.
template <Number N>
N decode_attention_flops(const BasicModel<N>& model, const Stack<N>& stack, const N& context) {
  return sum_mixers(model, stack, [&](const auto& kind) { return decode_flops(kind, context); });
}

/// Whether all the heads of a layer read one cache, as in latent attention.
template <Number N>
bool heads_share_cache(const BasicModel<N>& model) {
  return std::ranges::all_of(model.mixers, [](const MixerKind<N>& mixer) {
    return visit_kind(mixer, [](const auto& kind) { return heads_share_state(kind); });
  });
}

/// The contexts at which some layers' caches stop growing, rising. Between them a cache grows evenly.
template <Number N>
std::vector<double> cache_limits(const BasicModel<N>& model) {
  std::vector<double> limits;
  for (const MixerKind<N>& mixer : model.mixers) {
    const std::optional<N> limit = visit_kind(mixer, [&](const auto& kind) { return state_limit(kind, model); });
    if (limit) limits.insert(std::ranges::upper_bound(limits, value_of(*limit)), value_of(*limit));
  }
  return limits;
}

/// The same for what a step reads, which also bends where an indexer starts to leave tokens out.
inline std::vector<double> read_limits(const Model& model) {
  std::vector<double> limits = cache_limits(model);
  for (const MixerKind<double>& mixer : model.mixers) {
    limits.push_back(visit_kind(mixer, [](const auto& kind) { return read_limit(kind); }));
  }
  std::ranges::sort(limits);
  return limits;
}

/// What a token adds while no window is full: 2LKH elements ("Key-Value (KV) caching").
template <Number N>
N kv_bytes_per_token(const BasicModel<N>& model, Dtype dtype) {
  const auto added = [&](const auto& kind) { return state_per_token(kind, model); };
  return named("KV_token", "KV cache for each token",
               element_bytes<N>(dtype) * sum_mixers(model, whole_stack(model), added));
}

/// All that one sequence of `context` tokens keeps between steps, recurrent state included.
template <Number N>
N kv_bytes(const BasicModel<N>& model, const N& context, Dtype dtype) {
  const auto by_kind = [&] {
    const auto held = [&](const auto& kind) { return state_held(kind, context); };
    return state_bytes(sum_mixers(model, whole_stack(model), held), {dtype});
  };
  return named(
      "KV_seq", "KV cache for one sequence",
      cache_limits(model).empty() ? kv_bytes_per_token(model, dtype) * context : on_first_use<SetupPart>(by_kind));
}

/// `kv_bytes` once every window is full.
struct CacheGrowth {
  double fixed_bytes = 0;
  double bytes_per_token = 0;
};

inline CacheGrowth cache_growth(const Model& model, Dtype dtype) {
  const std::vector<double> limits = cache_limits(model);
  const double full = limits.empty() ? 1 : max(1, limits.back());
  const double added = kv_bytes(model, 2 * full, dtype) - kv_bytes(model, full, dtype);
  return {.fixed_bytes = std::round(kv_bytes(model, full, dtype) - added), .bytes_per_token = added / full};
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
  const double streams = stream_count(model);
  if (remat == Remat::kBlock || remat == Remat::kMlp) return streams;
  const double blocks = value_of(sum_blocks(model, stack, [](const auto&) { return N(1); })) / value_of(stack.layers);
  if (remat == Remat::kMatmuls) return streams * blocks;
  // Each norm's input and output (Korthikanti et al. 2022, 4.1). A parallel block has one norm.
  return (streams + 1) * (model.parallel_block ? 1 : blocks);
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
  return sum_mlps(model, stack, [&](const auto& kind) { return routed_elements(kind, model); });
}

/// The elements for each token that the mixers' kernels for whole sequences write to HBM, and read back.
template <Number N>
N scratch_elements(const BasicModel<N>& model, const Stack<N>& stack) {
  return sum_mixers(model, stack, [&](const auto& kind) { return scratch_elements(kind, model); });
}

/// The layers up to the last that keeps a state. Any after it have no need to see a prompt, but for its last token.
inline double prompt_layers(const Model& model) {
  const auto borrows = [&](const Layer& layer) {
    return layer.mixer && !visit_kind(model.mixers[*layer.mixer], [](const auto& kind) { return makes_cache(kind); });
  };
  auto layers = static_cast<std::size_t>(model.layers);
  while (layers > 1 && borrows(model.layer(layers - 1))) --layers;
  return static_cast<double>(layers);
}

/// The collectives of a forward pass through `stack`, on one of `tp` tensor-parallel chips.
inline Traffic<double> forward_traffic(const Model& model, const Stack<double>& stack, double tp) {
  return sum_blocks(model, stack, [&](const auto& kind) { return traffic(kind, model, tp); });
}

}  // namespace scaling
