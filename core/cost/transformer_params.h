#pragma once

#include "core/cost/stack.h"

// Counting a Transformer's parameters (Part 4, "Global FLOPs and Params Calculation").
namespace scaling {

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
N vocab_params(const BasicModel<N>& model, const Stack<N>& stack) {
  int matrices = (stack.embedding ? 1 : 0) + (stack.unembedding ? 1 : 0);
  // Tied embeddings are one matrix only where both ends are on the same stage.
  if (matrices == 2 &&
      (model.tied_embeddings ? !mistaken<N>(Mistake::kUntiedEmbeddings) : mistaken<N>(Mistake::kTiedEmbeddings))) {
    matrices = 1;
  }
  return matrices * model.d_model * model.vocab;
}

/// Per-layer embeddings count as vocabulary, and what else is beside the blocks with the MLPs.
template <Number N>
void add_side_paths(const BasicModel<N>& model, const Stack<N>& stack, ParamCounts<N>& counts) {
  const auto add = [&](const char* name, const char* small_name, const char* means, const auto& path) {
    const SideParams<N> side = side_params(path, model.d_model, stack.layers, stack.unembedding);
    counts.mlp = counts.mlp + named(name, means, side.matrices);
    counts.small = counts.small + named(small_name, "Their norms and biases", side.small);
  };
  if (model.streams) add("P_streams", "P_streams,other", "Parameters that mix the residual streams", *model.streams);
  if (const auto& tables = model.layer_embeddings) {
    add("P_inputs", "P_inputs,other", "Parameters that bring in the per-layer embeddings", *tables);
    if (!stack.embedding) return;
    counts.vocab = counts.vocab + named("P_tables", "Per-layer embeddings", table_params(*tables, model));
  }
}

template <Number N>
N all_small_params(const BasicModel<N>& model, const Stack<N>& stack, Experts counted) {
  const SmallParams& has = model.small;
  const N norm = (has.norm_bias ? 2 : 1) * model.d_model;
  N count = has.norms_per_layer > 0 ? stack.layers * (has.norms_per_layer * norm) : N(0);
  count = count + sum_mixers(model, stack, [&](const auto& kind) { return small_params(kind, model); }) +
          sum_mlps(model, stack, [&](const auto& kind) { return small_params(kind, model, counted); });
  if (stack.embedding && has.learned_positions > 0) count = count + has.learned_positions * model.d_model;
  return stack.unembedding && has.final_norm ? count + norm : count;
}

}  // namespace detail

/// Every parameter that `stack` holds or, with kUsedByAToken, only k experts of the E.
template <Number N>
ParamCounts<N> param_counts(const BasicModel<N>& model, const Stack<N>& stack, Experts counted = Experts::kAll) {
  const auto line = [](const char* name, const char* means, const N& count) {
    return value_of(count) > 0 ? named(name, means, count) : N(0);
  };
  const auto matrices = [&](const auto& kind) { return matrix_params(kind, model); };
  ParamCounts<N> counts;
  if (const std::optional<Routing<N>> routing = routing_of(model)) {
    if (counted == Experts::kUsedByAToken && mistaken<N>(Mistake::kAllExperts)) counted = Experts::kAll;
    const N routed = sum_mlps(model, stack, [&](const auto& kind) { return routed_params(kind, model, counted); });
    counts.experts = value_of(experts_counted(*routing, counted)) < value_of(routing->experts)
                         ? line("P_routed", "Parameters in the experts that a token uses", routed)
                         : line("P_experts", "Parameters in the routed experts", routed);
  }
  counts.mlp = line("P_mlp", "MLP parameters", sum_mlps(model, stack, matrices));
  counts.attention = line("P_attn", has_mamba(model) ? "Attention and Mamba-2 parameters" : "Attention parameters",
                          sum_mixers(model, stack, matrices));
  const N vocab = detail::vocab_params(model, stack);
  counts.vocab = stack.embedding ? line("P_vocab", "Vocabulary parameters", vocab)
                                 : line("P_unembed", "Parameters in the unembedding", vocab);
  const N small = detail::all_small_params(model, stack, counted);
  counts.small = counted == Experts::kUsedByAToken && has_experts(model)
                     ? line("P_rest", "Norms and biases that a token uses", small)
                     : line("P_other", "Norms and biases", small);
  if (model.streams || model.layer_embeddings) {
    on_first_use<SetupPart>([&] { detail::add_side_paths(model, stack, counts); });
  }
  return counts;
}

template <Number N>
N total_params(const BasicModel<N>& model) {
  return named("P", "Parameters", param_counts(model, whole_stack(model)).total());
}

template <Number N>
N active_params(const BasicModel<N>& model) {
  if (!has_experts(model)) return total_params(model);
  return named("P_active", "Parameters that a token uses",
               param_counts(model, whole_stack(model), Experts::kUsedByAToken).total());
}

/// The parameters that a token is multiplied by: the active ones, less the embedding (a lookup), norms and biases.
template <Number N>
ParamCounts<N> matmul_param_counts(const BasicModel<N>& model, Stack<N> stack) {
  stack.embedding = false;
  ParamCounts<N> counts = param_counts(model, stack, Experts::kUsedByAToken);
  counts.small = 0;
  return counts;
}

template <Number N>
N matmul_params(const BasicModel<N>& model, const Stack<N>& stack) {
  return named("P_matmul", "Parameters that a token is multiplied by", matmul_param_counts(model, stack).total());
}

}  // namespace scaling
