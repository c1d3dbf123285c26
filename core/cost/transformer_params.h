#pragma once

#include "core/cost/mistakes.h"
#include "core/model/model.h"
#include "core/working/number.h"

// Counting a Transformer's parameters (Part 4, "Global FLOPs and Params Calculation").
namespace scaling {

/// A run of consecutive layers, and the vocabulary matrices that come with it: a whole model or a pipeline stage.
template <Number N>
struct Stack {
  N layers = 0;
  N expert_layers = 0;
  N windowed_layers = 0;
  bool embedding = false;
  bool unembedding = false;
};

template <Number N>
Stack<N> whole_stack(const BasicModel<N>& model) {
  const N layers = mistaken<N>(Mistake::kOneLayer) ? N(1) : model.layers;
  Stack<N> stack{.layers = layers, .embedding = true, .unembedding = true};
  if (model.moe) stack.expert_layers = value_of(layers) > 1 ? layers - model.moe->dense_layers : layers;
  if (model.sliding_window) stack.windowed_layers = value_of(layers) > 1 ? model.sliding_window->layers : layers;
  return stack;
}

/// Layers [first, first + count). The first stage holds the embedding and the last the unembedding.
inline Stack<double> stage_stack(const Model& model, double first, double count) {
  return {.layers = count,
          .expert_layers = expert_layers_among(model, first, count),
          .windowed_layers = windowed_layers_among(model, first, count),
          .embedding = first == 0,
          .unembedding = first + count == model.layers};
}

template <Number N>
N kv_heads(const BasicModel<N>& model) {
  return mistaken<N>(Mistake::kQueryHeads) ? model.heads : model.kv_heads;
}

template <Number N>
N mlp_matrices(const BasicModel<N>& model) {
  return model.gated_mlp && !mistaken<N>(Mistake::kTwoMatrixMlp) ? 3 : 2;
}

template <Number N>
bool shares_embeddings(const BasicModel<N>& model) {
  return model.tied_embeddings ? !mistaken<N>(Mistake::kUntiedEmbeddings) : mistaken<N>(Mistake::kTiedEmbeddings);
}

/// The Q, K, V and output projections of one layer.
template <Number N>
N attention_params_per_layer(const BasicModel<N>& model) {
  const N& d = model.d_model;
  if (!model.mla) return 2 * d * (model.heads + kv_heads(model)) * model.head_dim;
  const LatentAttention<N>& mla = *model.mla;
  const N queries = model.heads * (mla.qk_nope_head_dim + mla.qk_rope_head_dim);
  return (value_of(mla.q_lora_rank) > 0 ? mla.q_lora_rank * (d + queries) : d * queries) +
         d * (mla.kv_lora_rank + mla.qk_rope_head_dim) +
         mla.kv_lora_rank * model.heads * (mla.qk_nope_head_dim + mla.v_head_dim) + model.heads * mla.v_head_dim * d;
}

/// One MLP, or one expert, of the given width.
template <Number N>
N mlp_params(const BasicModel<N>& model, const N& width) {
  return value_of(width) > 0 ? mlp_matrices(model) * model.d_model * width : N(0);
}

template <Number N>
struct ParamCounts {
  N attention = 0;
  N mlp = 0;      // dense MLPs, shared experts and routers: what every token passes through
  N experts = 0;  // routed experts
  N vocab = 0;
  N small = 0;  // norms, biases and learned positions

  [[nodiscard]] N total() const { return mlp + experts + attention + vocab + small; }
};

namespace detail {

template <Number N>
N times_if(bool present, const N& size) {
  return present ? size : N(0);
}

template <Number N>
N attention_small_params(const BasicModel<N>& model) {
  const SmallParams& has = model.small;
  N count = 0;
  if (has.out_bias) count = count + model.d_model;
  if (has.attention_sinks) count = count + model.heads;
  if (model.mla) {
    // Each latent has a norm; only the projections into the latents have biases.
    const N latents = model.mla->q_lora_rank + model.mla->kv_lora_rank;
    if (has.norms_per_layer > 0) count = count + latents;
    return has.qkv_bias ? count + latents + model.mla->qk_rope_head_dim : count;
  }
  if (has.qkv_bias) count = count + (model.heads + 2 * model.kv_heads) * model.head_dim;
  if (has.qk_norm == QkNorm::kPerHead) count = count + 2 * model.head_dim;
  if (has.qk_norm == QkNorm::kAllHeads) count = count + (model.heads + model.kv_heads) * model.head_dim;
  return count;
}

template <Number N>
N small_params(const BasicModel<N>& model, const Stack<N>& stack, const N& experts_counted) {
  const SmallParams& has = model.small;
  const N norm = (has.norm_bias ? 2 : 1) * model.d_model;
  const auto biases = [&](const N& width) {
    return times_if(has.mlp_bias && value_of(width) > 0, (model.gated_mlp ? 2 : 1) * width + model.d_model);
  };
  const auto over = [](const N& layers, const N& each) { return times_if(value_of(each) > 0, layers * each); };

  N count = over(stack.layers, over(has.norms_per_layer, norm) + attention_small_params(model)) +
            over(stack.layers - stack.expert_layers, biases(model.d_ff));
  if (model.moe) {
    const N each = over(experts_counted, biases(model.moe->expert_d_ff)) + biases(model.moe->shared_d_ff) +
                   times_if(has.router_bias, model.moe->experts) + times_if(has.shared_expert_gate, model.d_model);
    count = count + over(stack.expert_layers, each);
  }
  if (stack.embedding && has.learned_positions > 0) count = count + has.learned_positions * model.d_model;
  if (stack.unembedding && has.final_norm) count = count + norm;
  return times_if(value_of(count) > 0, count);
}

template <Number N>
ParamCounts<N> param_counts(const BasicModel<N>& model, const Stack<N>& stack, const N& experts_counted) {
  const auto line = [](const char* name, const char* means, const N& count) {
    return value_of(count) > 0 ? named(name, means, count) : N(0);
  };
  const N dense_layers = stack.layers - stack.expert_layers;
  N mlp = times_if(value_of(dense_layers) > 0, dense_layers * mlp_params(model, model.d_ff));
  ParamCounts<N> counts;
  if (model.moe) {
    const Experts<N>& moe = *model.moe;
    const N always = mlp_params(model, moe.shared_d_ff) + times_if(moe.router, model.d_model * moe.experts);
    if (value_of(always) > 0) mlp = mlp + stack.expert_layers * always;
    const N routed = stack.expert_layers * experts_counted * mlp_params(model, moe.expert_d_ff);
    counts.experts = value_of(experts_counted) < value_of(moe.experts)
                         ? line("P_routed", "Parameters in the experts that a token uses", routed)
                         : line("P_experts", "Parameters in the routed experts", routed);
  }
  counts.mlp = line("P_mlp", "MLP parameters", mlp);
  counts.attention = line("P_attn", "Attention parameters", stack.layers * attention_params_per_layer(model));

  // Tied embeddings are one matrix only where both ends are on the same stage.
  int matrices = (stack.embedding ? 1 : 0) + (stack.unembedding ? 1 : 0);
  if (matrices == 2 && shares_embeddings(model)) matrices = 1;
  counts.vocab = line("P_vocab", "Vocabulary parameters", matrices * model.d_model * model.vocab);
  counts.small = line("P_other", "Norms and biases", small_params(model, stack, experts_counted));
  return counts;
}

}  // namespace detail

/// Every parameter that `stack` holds.
template <Number N>
ParamCounts<N> param_counts(const BasicModel<N>& model, const Stack<N>& stack) {
  return detail::param_counts(model, stack, model.moe ? model.moe->experts : N(0));
}

/// The parameters that one token uses: k experts of the E, and all the rest.
template <Number N>
ParamCounts<N> active_param_counts(const BasicModel<N>& model, const Stack<N>& stack) {
  if (!model.moe || mistaken<N>(Mistake::kAllExperts)) return param_counts(model, stack);
  return detail::param_counts(model, stack, model.moe->experts_per_token);
}

template <Number N>
N total_params(const BasicModel<N>& model) {
  return named("P", "Parameters", param_counts(model, whole_stack(model)).total());
}

template <Number N>
N active_params(const BasicModel<N>& model) {
  if (!model.moe) return total_params(model);
  return named("P_active", "Parameters that a token uses", active_param_counts(model, whole_stack(model)).total());
}

/// The parameters that a token is multiplied by: the active ones, less the embedding (a lookup), norms and biases.
template <Number N>
N matmul_params(const BasicModel<N>& model, Stack<N> stack) {
  stack.embedding = false;
  ParamCounts<N> counts = active_param_counts(model, stack);
  counts.small = 0;
  return named("P_matmul", "Parameters that a token is multiplied by", counts.total());
}

}  // namespace scaling
