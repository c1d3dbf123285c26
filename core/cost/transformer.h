#pragma once

#include <cstdint>

#include "core/cost/mistakes.h"
#include "core/cost/roofline.h"
#include "core/cost/transformer_params.h"
#include "core/model/model.h"
#include "core/units/dimension.h"
#include "core/units/dtype.h"
#include "core/working/number.h"

// A Transformer's FLOPs, KV cache and saved activations (Part 4).
namespace scaling {

enum class Pass : std::uint8_t { kForward, kTraining };

/// kFull counts every query against every key, as the book does. kCausal counts only the pairs under the mask.
enum class Mask : std::uint8_t { kFull, kCausal };

/// What a layer keeps for the backward pass ("Gradient checkpointing").
enum class Remat : std::uint8_t {
  kNone,     // every input that a gradient needs, but not the attention scores, which a fused kernel never stores
  kMatmuls,  // the outputs of the Q, K, V, O and MLP matmuls
  kMlp,      // the outputs of the MLP matmuls
  kBlock,    // only the layer's input
};

/// 2 forward, 6 in training ("Forward and reverse FLOPs").
template <Number N>
N flops_per_param(Pass pass) {
  const bool backward =
      pass == Pass::kTraining ? !mistaken<N>(Mistake::kForwardOnly) : mistaken<N>(Mistake::kWithBackward);
  return quantity<N>((backward ? 3 : 1) * value_of(multiply_add_flops<N>()), kFlops);
}

/// The book's rule of thumb: 2 or 6 FLOPs for each parameter and token.
template <Number N>
N param_flops(const N& params, const N& tokens, Pass pass) {
  return flops_per_param<N>(pass) * params * tokens;
}

/// Query-key pairs in one layer, for a sequence of `length` tokens that sees at most `reach` of them.
template <Number N>
N attended_pairs(const N& length, const N& reach, Mask mask, bool chunked = false) {
  if (mask == Mask::kFull) return length * reach;
  if (!chunked) return length * reach - reach * reach / 2;
  const N whole = floor(length / reach) * reach;
  return (whole * reach + (length - whole) * (length - whole)) / 2;
}

/// The scores and the weighted sum of values, in one layer: 4NH forward FLOPs for each query-key pair.
template <Number N>
N attention_flops_per_layer(const BasicModel<N>& model, const N& pairs, Pass pass) {
  const N per_head = model.mla ? model.mla->qk_nope_head_dim + model.mla->qk_rope_head_dim + model.mla->v_head_dim
                               : 2 * model.head_dim;
  return flops_per_param<N>(pass) * pairs * model.heads * per_head;
}

/// What one layer caches for one token: a key and a value for each KV head, or the one latent.
template <Number N>
N kv_elements_per_layer(const BasicModel<N>& model) {
  if (model.mla) return model.mla->kv_lora_rank + model.mla->qk_rope_head_dim;
  return (mistaken<N>(Mistake::kKvOnce) ? 1 : 2) * kv_heads(model) * model.head_dim;
}

/// What a fused attention kernel moves to and from HBM: the queries, the output, the keys and the values.
template <Number N>
N attention_bytes(const BasicModel<N>& model, const N& queries, const N& keys, Dtype dtype) {
  return element_bytes<N>(dtype) * (2 * queries * model.heads * model.head_dim + keys * kv_elements_per_layer(model));
}

/// Dot-product attention in `stack`, over one sequence of `length` tokens.
template <Number N>
N attention_flops(const BasicModel<N>& model, const Stack<N>& stack, const N& length, Pass pass, Mask mask) {
  const N full_pairs = mask == Mask::kCausal ? length * length / 2 : length * length;
  N pairs = (stack.layers - stack.windowed_layers) * full_pairs;
  if (const auto& window = model.sliding_window) {
    pairs = pairs + stack.windowed_layers * attended_pairs(length, min(length, window->tokens), mask, window->chunked);
  }
  return named("FLOPs_attn", "Attention FLOPs for one sequence", attention_flops_per_layer(model, pairs, pass));
}

/// All the matmul FLOPs of `stack`, attention included, for each token of a sequence of `length` tokens.
template <Number N>
N flops_per_token(const BasicModel<N>& model, const Stack<N>& stack, const N& length, Pass pass, Mask mask) {
  return named("FLOPs_token", "FLOPs for each token",
               flops_per_param<N>(pass) * matmul_params(model, stack) +
                   attention_flops(model, stack, length, pass, mask) / length);
}

/// The tokens that `stack` caches for one sequence, added up over its layers.
template <Number N>
N cached_tokens(const BasicModel<N>& model, const Stack<N>& stack, const N& context) {
  const N full = (stack.layers - stack.windowed_layers) * context;
  return model.sliding_window ? full + stack.windowed_layers * min(context, model.sliding_window->tokens) : full;
}

/// Attention for one new token against a cache of `context` tokens. Latent attention works on the latents themselves
/// (the "absorbed" form), which costs more FLOPs than in prefill but never expands the cache.
template <Number N>
N decode_attention_flops(const BasicModel<N>& model, const N& context) {
  const N pairs = cached_tokens(model, whole_stack(model), context);
  if (!model.mla) return attention_flops_per_layer(model, pairs, Pass::kForward);
  return flops_per_param<N>(Pass::kForward) * pairs * model.heads *
         (2 * model.mla->kv_lora_rank + model.mla->qk_rope_head_dim);
}

/// 2LKH elements ("Key-Value (KV) caching"). With a sliding window this holds only while the context fits in it.
template <Number N>
N kv_bytes_per_token(const BasicModel<N>& model, Dtype dtype) {
  return named("KV_token", "KV cache for each token",
               element_bytes<N>(dtype) * whole_stack(model).layers * kv_elements_per_layer(model));
}

/// The cache of one sequence of `context` tokens.
template <Number N>
N kv_bytes(const BasicModel<N>& model, const N& context, Dtype dtype) {
  if (!model.sliding_window) {
    return named("KV_seq", "KV cache for one sequence", kv_bytes_per_token(model, dtype) * context);
  }
  return named(
      "KV_seq", "KV cache for one sequence",
      element_bytes<N>(dtype) * kv_elements_per_layer(model) * cached_tokens(model, whole_stack(model), context));
}

/// Elements saved for each token, apart by whether tensor parallelism alone splits them.
template <Number N>
struct SavedElements {
  N residual = 0;  // D wide: split only with sequence parallelism
  N inner = 0;     // along the heads or F

  [[nodiscard]] N total() const { return residual + inner; }
};

/// The width of the MLPs that a token passes through, added up over the layers of `stack`.
template <Number N>
N active_mlp_width(const BasicModel<N>& model, const Stack<N>& stack) {
  const N dense = (stack.layers - stack.expert_layers) * model.d_ff;
  if (!model.moe) return dense;
  return dense + stack.expert_layers * (model.moe->experts_per_token * model.moe->expert_d_ff + model.moe->shared_d_ff);
}

template <Number N>
SavedElements<N> saved_elements(const BasicModel<N>& model, const Stack<N>& stack, Remat remat) {
  const N inputs = stack.layers * model.d_model;
  if (remat == Remat::kBlock) return {.residual = inputs};

  // The MLP's own output is the next layer's input, so it is already counted.
  const N width = active_mlp_width(model, stack);
  const N up = (mlp_matrices(model) - 1) * width;
  if (remat == Remat::kMlp) return {.residual = inputs, .inner = up};

  const N values = model.mla ? model.heads * model.mla->v_head_dim : model.heads * model.head_dim;
  const N qkv =
      model.mla ? 2 * model.heads * model.head_dim + values : (model.heads + 2 * kv_heads(model)) * model.head_dim;
  if (remat == Remat::kMatmuls) return {.residual = 2 * inputs, .inner = stack.layers * qkv + up};

  // Each norm's input and output, attention's output and the down projection's input (Korthikanti et al. 2022, 4.1).
  return {.residual = (model.parallel_block ? 2 : 4) * inputs, .inner = stack.layers * (qkv + values) + up + width};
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

/// Forward FLOPs that the backward pass repeats, for each token of a sequence of `length` tokens.
template <Number N>
N remat_flops_per_token(const BasicModel<N>& model, Stack<N> stack, const N& length, Remat remat, Mask mask) {
  if (remat == Remat::kNone) return quantity<N>(0, kFlops);
  stack.unembedding = false;
  N repeated = 0;
  if (remat == Remat::kMlp) repeated = stack.layers * attention_params_per_layer(model);
  if (remat == Remat::kBlock) repeated = matmul_params(model, stack);
  const N attention = attention_flops(model, stack, length, Pass::kForward, mask) / length;
  return named("FLOPs_remat", "FLOPs repeated for each token",
               value_of(repeated) > 0 ? flops_per_param<N>(Pass::kForward) * repeated + attention : attention);
}

}  // namespace scaling
