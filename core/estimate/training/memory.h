#pragma once

#include <string_view>

#include "core/cost/training.h"
#include "core/estimate/training/placement.h"
#include "core/estimate/training/stages.h"

// What one chip of a pipeline stage holds at its peak. Tensor parallelism is taken to split every activation, as it
// does with sequence parallelism.
namespace scaling {

/// Parameters on one chip before ZeRO splits them.
template <Number N>
struct LocalParams {
  N dense = 0;
  N experts = 0;
};

/// What the working calls a stage's parameters. The stage that sets the time need not be the one that holds the most.
struct StageParamNames {
  std::string_view dense;
  std::string_view dense_means;
  std::string_view experts;
  std::string_view experts_means;
};

inline constexpr StageParamNames kTimedStage{.dense = "P_stage",
                                             .dense_means = "Parameters on the stage, routed experts aside",
                                             .experts = "P_experts",
                                             .experts_means = "Routed experts' parameters on the stage"};
inline constexpr StageParamNames kFullestStage{.dense = "P_held",
                                               .dense_means = "Parameters on the fullest stage, routed experts aside",
                                               .experts = "P_routed",
                                               .experts_means = "Routed experts' parameters on the fullest stage"};

template <Number N>
LocalParams<N> local_params(const Stage& stage, const Placement<N>& on, const StageParamNames& names = kTimedStage) {
  LocalParams<N> local;
  local.dense = stated<N>(names.dense, names.dense_means, stage.dense_params) / on.tp;
  if (stage.expert_params > 0) {
    local.experts = stated<N>(names.experts, names.experts_means, stage.expert_params) / on.expert_shards;
  }
  return local;
}

template <Number N>
TrainingState<N> sharded_state(const LocalParams<N>& local, const Placement<N>& on, Zero zero) {
  const TrainingState<N> dense = state_per_chip(mixed_precision_state(local.dense), zero, on.data_ways);
  if (value_of(local.experts) == 0) return dense;
  const TrainingState<N> experts = state_per_chip(mixed_precision_state(local.experts), zero, on.expert_data_ways);
  return {.weights = dense.weights + experts.weights,
          .gradients = dense.gradients + experts.gradients,
          .optimizer = dense.optimizer + experts.optimizer};
}

/// The layer that is whole for a moment, while it is gathered or its gradient is scattered.
template <Number N>
N gathered_bytes(const Pipeline& pipeline, const Placement<N>& on, Zero zero) {
  double params = 0;
  if (zero >= Zero::kGradients && on.links.data_ways > 1) {
    params = pipeline.largest_layer.dense_params / on.mesh.tp;
    if (on.links.expert_data_ways > 1) params += pipeline.largest_layer.expert_params / on.links.expert_shards;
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
N saved_bytes(const Stage& stage, const Placement<N>& on, const N& tokens, Remat remat) {
  const N saved = stated<N>("n_saved", "Elements that the stage saves for each token", stage.saved[remat]);
  return element_bytes<N>(Dtype::kBf16) * tokens * saved / on.tp;
}

/// The layer being worked on and, on the last stage, the logits and their gradient.
template <Number N>
N working_bytes(const Pipeline& pipeline, const Stage& stage, const Placement<N>& on, const N& tokens) {
  const N live = stated<N>("n_live", "Elements for each token in the layer at work, and in the logits",
                           pipeline.layer_made + (stage.stack.unembedding ? 2 * on.job->model.vocab : 0));
  return element_bytes<N>(Dtype::kBf16) * tokens * live / on.tp;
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
TrainingMemory<N> stage_memory(const Pipeline& pipeline, const Stage& stage, const Placement<N>& on,
                               const Microbatches<N>& microbatches, const TrainingLayout& layout) {
  const TrainingState<N> state = sharded_state(local_params(stage, on, kFullestStage), on, layout.zero);
  const N in_flight =
      stated<N>("m_live", "Microbatches in flight on the stage",
                microbatches_in_flight(on.mesh.pp, stage.index, value_of(microbatches.count), layout.interleave));
  const N gathered = named("M_gathered", "The layer that is gathered", gathered_bytes(pipeline, on, layout.zero));
  const N working = named("M_working", "Working activations", working_bytes(pipeline, stage, on, microbatches.tokens));
  TrainingMemory<N> memory;
  memory.state = {.weights = named("M_weights", "Weights", state.weights),
                  .gradients = named("M_grads", "Gradients", state.gradients),
                  .optimizer = named("M_adam", "Adam's moments and the fp32 weights", state.optimizer)};
  memory.activations =
      named("M_act", "Saved activations", in_flight * saved_bytes(stage, on, microbatches.tokens, layout.remat));
  memory.buffers = gathered + working;
  memory.total = named("M", "Peak memory on the fullest chip",
                       peak_bytes(memory.state.total() + gathered, memory.activations, working));
  return memory;
}

}  // namespace scaling
