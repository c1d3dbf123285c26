#include "core/estimate/training/stages.h"

#include <algorithm>
#include <cmath>

namespace scaling {
namespace {

double saved_for_token(const Model& model, const Stack<double>& stack, Remat remat) {
  const double saved = saved_elements(model, stack, remat).total();
  // A fused kernel rebuilds the product of a gated MLP's two halves, and does not keep it.
  return remat == Remat::kNone && model.gated_mlp ? saved - active_mlp_width(model, stack) : saved;
}

/// A token is copied for each of its experts.
double routed_by_token(const Model& model, const Stack<double>& stack) {
  return model.moe ? stack.expert_layers * model.moe->experts_per_token * model.d_model : 0;
}

double touched_by_token(const Model& model, const Stack<double>& stack) {
  return saved_for_token(model, stack, Remat::kNone) + routed_by_token(model, stack) +
         (stack.unembedding ? model.vocab : 0);
}

/// For each token. Half a block is wasted at each edge of the mask: the diagonal, and the far side of a sliding window.
double blocked_attention_flops(const TrainingJob& job, const Stack<double>& stack, Pass pass) {
  const Model& model = job.shape();
  const double block = min(job.efficiency.attention_block, job.seq_len);
  const auto& window = model.sliding_window;
  const bool slides = window && !window->chunked && window->tokens + block < job.seq_len;
  const double edges = stack.layers + (slides ? stack.windowed_layers : 0);
  return attention_flops(model, stack, job.seq_len, pass, Mask::kCausal) / job.seq_len +
         attention_flops_per_layer(model, edges * block / 2, pass);
}

TokenFlops repeated_flops(const TrainingJob& job, const Stack<double>& stack, Remat remat) {
  if (remat == Remat::kNone) return {};
  const Model& model = job.shape();
  const double forward = flops_per_param<double>(Pass::kForward);
  TokenFlops flops;
  flops.attention = blocked_attention_flops(job, stack, Pass::kForward);
  const double masked = attention_flops(model, stack, job.seq_len, Pass::kForward, Mask::kCausal) / job.seq_len;
  flops.dense = max(remat_flops_per_token(model, stack, job.seq_len, remat, Mask::kCausal) - masked, 0);
  if (remat != Remat::kBlock) return flops;
  flops.experts = forward * active_param_counts(model, stack).experts;
  flops.dense -= flops.experts;
  if (job.efficiency.prunes_recompute) {
    const double down = forward * model.d_model * active_mlp_width(model, stack);
    const double routed_down = flops.experts / mlp_matrices(model);
    flops.experts -= routed_down;
    flops.dense -= down - routed_down;
  }
  return flops;
}

Stage make_stage(const TrainingJob& job, const Stack<double>& stack, double index) {
  const Model& model = job.shape();
  const ParamCounts<double> held = param_counts(model, stack);
  const double training = flops_per_param<double>(Pass::kTraining);
  const double routed = active_param_counts(model, stack).experts;
  Stage stage{.index = index,
              .stack = stack,
              .dense_params = held.total() - held.experts,
              .expert_params = held.experts,
              .flops = {.dense = training * (matmul_params(model, stack) - routed),
                        .experts = training * routed,
                        .attention = blocked_attention_flops(job, stack, Pass::kTraining)},
              .touched = touched_by_token(model, stack),
              .routed = routed_by_token(model, stack)};
  for (std::size_t i = 0; i < kRematNames.size(); ++i) {
    stage.repeated[i] = repeated_flops(job, stack, static_cast<Remat>(i));
    stage.saved[i] = saved_for_token(model, stack, static_cast<Remat>(i));
  }
  return stage;
}

double total_flops(const Stage& stage) { return stage.flops.dense + stage.flops.experts + stage.flops.attention; }

/// An earlier stage has more microbatches in flight, so with as many layers of each kind it needs more memory.
bool outweighs(const Stack<double>& earlier, const Stack<double>& later) {
  return !later.unembedding && earlier.expert_layers >= later.expert_layers &&
         earlier.layers - earlier.expert_layers >= later.layers - later.expert_layers;
}

}  // namespace

double stage_layers(double layers, double stages, double index) {
  const double even = std::floor(layers / stages);
  const double spare = layers - even * stages;
  const bool takes_one = index == 0 ? spare > 0 && spare == stages - 1 : index <= spare && index < stages - 1;
  return even + (takes_one ? 1 : 0);
}

Pipeline make_pipeline(const TrainingJob& job, double stages) {
  const Model& model = job.shape();
  Pipeline pipeline;
  double first = 0;
  for (int index = 0; index < stages; ++index) {
    const Stage stage = make_stage(job, stage_stack(model, first, stage_layers(model.layers, stages, index)), index);
    first += stage.stack.layers;
    pipeline.most_layers = max(pipeline.most_layers, stage.stack.layers);
    if (total_flops(stage) > total_flops(pipeline.slowest)) pipeline.slowest = stage;
    const auto covers = [&](const Stage& earlier) { return outweighs(earlier.stack, stage.stack); };
    if (std::ranges::none_of(pipeline.fullest, covers)) pipeline.fullest.push_back(stage);
  }
  const Stack<double> layer{.layers = 1, .expert_layers = min(whole_stack(model).expert_layers, 1)};
  const Stage largest = make_stage(job, layer, 0);
  pipeline.layer_dense_params = largest.dense_params;
  pipeline.layer_expert_params = largest.expert_params;
  pipeline.layer_touched = largest.touched;
  return pipeline;
}

}  // namespace scaling
