#pragma once

#include "core/cost/transformer_params.h"
#include "core/model/quantization.h"

// The bytes of a checkpoint in which only some tensors are narrow.
namespace scaling {

/// Something about a weight, as a mean over each part of `ParamCounts`.
template <Number N>
struct MeansByPart {
  N attention = 0;
  N mlp = 0;
  N experts = 0;
  N unembedding = 0;
  N vocab = 0;
  N small = 0;
};

/// The means of `of_group`, a function of a GroupStorage. Routers, and whatever is beside the blocks, are wide.
template <class OfGroup>
MeansByPart<double> means_by_part(const Model& model, const Quantization& stored, const OfGroup& of_group) {
  const auto mixed = [](double part, double whole, double in_part, double elsewhere) {
    return whole > 0 ? elsewhere + (in_part - elsewhere) * part / whole : elsewhere;
  };
  const Stack<double> stack = whole_stack(model);
  const ParamCounts<double> counts = param_counts(model, stack);
  const double mlps = sum_mlps(model, stack, [&](auto kind) {
    if constexpr (requires { kind.router; }) kind.router = false;
    return matrix_params(kind, model);
  });
  const double wide = of_group(GroupStorage{});
  const double embedding = of_group(stored.groups[TensorGroup::kEmbedding]);
  const double unembedding = model.tied_embeddings ? embedding : of_group(stored.groups[TensorGroup::kUnembedding]);
  return {.attention = of_group(stored.groups[TensorGroup::kMixers]),
          .mlp = mixed(mlps, counts.mlp, of_group(stored.groups[TensorGroup::kMlps]), wide),
          .experts = of_group(stored.groups[TensorGroup::kExperts]),
          .unembedding = unembedding,
          .vocab = mixed(model.d_model * model.vocab, counts.vocab, unembedding, embedding),
          .small = wide};
}

template <Number N>
MeansByPart<N> bytes_a_weight(const Model& model, const Quantization& stored) {
  const MeansByPart<double> means =
      means_by_part(model, stored, [](const GroupStorage& storage) { return storage.mean_bytes(); });
  const auto line = [](const char* name, const char* of_what, double bytes) {
    return named(name, of_what, quantity<N>(bytes, kBytes));
  };
  return {.attention = line("b_attn", "Mean bytes a weight in attention", means.attention),
          .mlp = line("b_mlp", "Mean bytes a weight in the MLPs and routers", means.mlp),
          .experts = line("b_experts", "Mean bytes a weight in the routed experts", means.experts),
          .unembedding = line("b_unembed", "Mean bytes a weight in the unembedding", means.unembedding),
          .vocab = line("b_vocab", "Mean bytes a weight in the vocabulary", means.vocab),
          .small = quantity<N>(means.small, kBytes)};
}

template <Number N>
N weight_bytes(const ParamCounts<N>& counts, const MeansByPart<N>& bytes) {
  return bytes.vocab * counts.vocab + times_any(bytes.attention, counts.attention) + times_any(bytes.mlp, counts.mlp) +
         times_any(bytes.experts, counts.experts) + times_any(bytes.small, counts.small);
}

inline double stored_bytes(const Model& model, const Quantization& stored) {
  return weight_bytes(param_counts(model, whole_stack(model)), bytes_a_weight<double>(model, stored));
}

}  // namespace scaling
