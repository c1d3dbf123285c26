#pragma once

#include "core/estimate/training/links.h"
#include "core/estimate/training/stages.h"

// What one chip of a pipeline stage holds at its peak. Tensor parallelism is taken to split every activation, as it
// does with sequence parallelism.
namespace scaling {

/// A figure worked out elsewhere, with a line of its own in the working.
template <Number N>
N stated(std::string_view name, std::string_view means, double value, Dimension dimension = kCount) {
  return named(name, means, quantity<N>(value, dimension));
}

/// A layout's degrees and a microbatch's size, under their symbols.
template <Number N>
struct Degrees {
  N tp, pp, data_ways, expert_shards, expert_data_ways;
  N context;  // a sequence's tokens on one chip

  Degrees(const TrainingJob& job, const Mesh& mesh, const MeshLinks& links)
      : tp(symbol("tp", N(mesh.tp))),
        pp(symbol("pp", N(mesh.pp))),
        data_ways(symbol("X", N(links.data_ways))),
        expert_shards(symbol("Z", N(links.expert_shards))),
        expert_data_ways(symbol("X_e", N(links.expert_data_ways))),
        context(symbol("T", N(job.seq_len))) {
    if (mesh.cp > 1) context = ceil(context / symbol("cp", N(mesh.cp)));
  }
};

template <Number N>
struct Microbatches {
  N sequences;  // in each
  N tokens;     // in each, on one context shard
  N count;

  Microbatches(const Degrees<N>& degrees, double replica_sequences, double size)
      : sequences(symbol("b", N(size))),
        tokens(named("t", "Tokens in a microbatch, on one context shard", sequences * degrees.context)),
        count(stated<N>("m", "Microbatches in a step", std::ceil(replica_sequences / size))) {}
};

/// Parameters on one chip before ZeRO splits them.
template <Number N>
struct LocalParams {
  N dense = 0;
  N experts = 0;
};

template <Number N>
LocalParams<N> local_params(const Stage& stage, const Degrees<N>& degrees) {
  LocalParams<N> local;
  local.dense = stated<N>("P_stage", "Parameters on the stage, routed experts aside", stage.dense_params) / degrees.tp;
  if (stage.expert_params > 0) {
    local.experts =
        stated<N>("P_experts", "Routed experts' parameters on the stage", stage.expert_params) / degrees.expert_shards;
  }
  return local;
}

template <Number N>
TrainingState<N> sharded_state(const LocalParams<N>& local, const Degrees<N>& degrees, Zero zero) {
  const TrainingState<N> dense = state_per_chip(mixed_precision_state(local.dense), zero, degrees.data_ways);
  if (value_of(local.experts) == 0) return dense;
  const TrainingState<N> experts = state_per_chip(mixed_precision_state(local.experts), zero, degrees.expert_data_ways);
  return {.weights = dense.weights + experts.weights,
          .gradients = dense.gradients + experts.gradients,
          .optimizer = dense.optimizer + experts.optimizer};
}

/// The layer that is whole for a moment, while it is gathered or its gradient is scattered.
template <Number N>
N gathered_bytes(const Pipeline& pipeline, const Degrees<N>& degrees, Zero zero) {
  double params = 0;
  if (zero >= Zero::kGradients && value_of(degrees.data_ways) > 1) {
    params = pipeline.layer_dense_params / value_of(degrees.tp);
    if (value_of(degrees.expert_data_ways) > 1)
      params += pipeline.layer_expert_params / value_of(degrees.expert_shards);
  }
  return quantity<N>(bytes_of(Dtype::kBf16) * params, kBytes);
}

/// The microbatches whose activations a stage holds at once under the 1F1B schedule, plain or interleaved
/// (Korthikanti et al. 2022, 4.2.3).
inline double microbatches_in_flight(double stages, double index, double microbatches, double interleave) {
  if (interleave == 1) return min(microbatches, stages - index);
  return min(microbatches, (2 * (stages - index - 1) + (interleave - 1) * stages + 1) / interleave);
}

/// What one microbatch leaves on a chip until its backward pass.
template <Number N>
N saved_bytes(const Stage& stage, const Degrees<N>& degrees, const N& tokens, Remat remat) {
  const N saved = stated<N>("n_saved", "Elements that the stage saves for each token",
                            stage.saved[static_cast<std::size_t>(remat)]);
  return element_bytes<N>(Dtype::kBf16) * tokens * saved / degrees.tp;
}

/// The layer being worked on and, on the last stage, the logits and their gradient.
template <Number N>
N working_bytes(const TrainingJob& job, const Pipeline& pipeline, const Stage& stage, const Degrees<N>& degrees,
                const N& tokens) {
  const N live = stated<N>("n_live", "Elements for each token in the layer at work, and in the logits",
                           pipeline.layer_touched + (stage.stack.unembedding ? 2 * job.shape().vocab : 0));
  return element_bytes<N>(Dtype::kBf16) * tokens * live / degrees.tp;
}

template <Number N>
struct TrainingMemory {
  TrainingState<N> state;
  N activations = 0;
  N buffers = 0;
  N total = 0;
};

/// `fixed` is the state and the gathered layer. The search calls this alone, with each argument worked out once.
template <Number N>
N peak_bytes(const N& fixed, const N& activations, const N& working) {
  return fixed + activations + working;
}

template <Number N>
TrainingMemory<N> stage_memory(const TrainingJob& job, const Pipeline& pipeline, const Stage& stage,
                               const Degrees<N>& degrees, const Microbatches<N>& microbatches,
                               const TrainingLayout& layout) {
  const TrainingState<N> state = sharded_state(local_params(stage, degrees), degrees, layout.zero);
  const N in_flight =
      stated<N>("m_live", "Microbatches in flight on the stage",
                microbatches_in_flight(layout.mesh.pp, stage.index, value_of(microbatches.count), layout.interleave));
  const N gathered = named("M_gathered", "The layer that is gathered", gathered_bytes(pipeline, degrees, layout.zero));
  const N working =
      named("M_working", "Working activations", working_bytes(job, pipeline, stage, degrees, microbatches.tokens));
  TrainingMemory<N> memory;
  memory.state = {.weights = named("M_weights", "Weights", state.weights),
                  .gradients = named("M_grads", "Gradients", state.gradients),
                  .optimizer = named("M_adam", "Adam's moments and the fp32 weights", state.optimizer)};
  memory.activations =
      named("M_act", "Saved activations", in_flight * saved_bytes(stage, degrees, microbatches.tokens, layout.remat));
  memory.buffers = gathered + working;
  memory.total = named("M", "Peak memory on the fullest chip",
                       peak_bytes(memory.state.total() + gathered, memory.activations, working));
  return memory;
}

}  // namespace scaling
