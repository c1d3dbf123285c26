#include "core/cost/training_work.h"

namespace scaling {
namespace {

Work<double> forward_work(const Model& model, const Stack<double>& stack, const TrainingSetup& setup) {
  const double length = setup.seq_len;
  const double block = min(setup.attention_block, length);
  const double attention =
      mixing_flops(model, stack, length, Pass::kForward, Mask::kCausal) / length +
      sum_mixers(model, stack, [&](const auto& kind) { return masked_flops(kind, length, block); });
  const ParamCounts<double> params = matmul_param_counts(model, stack);
  const double each = flops_per_param<double>(Pass::kForward);
  const double element = bytes_of(Dtype::kBf16);
  return {.kernels = {.matmuls = {.flops = each * (params.total() - params.experts)},
                      .experts = {.flops = each * params.experts},
                      .attention = {.flops = attention},
                      .index = {.flops = sequence_index_flops(model, stack, length, Mask::kCausal) / length},
                      .elementwise = {.bytes = element * made_elements(model, stack)},
                      .routing = {.bytes = element * routed_elements(model, stack)}},
          .traffic = forward_traffic(model, stack, setup.tp)};
}

Work<double> input_gradient_work(const Work<double>& forward) {
  Work<double> work = forward;
  // Four matmuls for attention's two, and a fifth with which a fused kernel rebuilds the scores.
  work.kernels.attention = 2.5 * forward.kernels.attention;
  work.kernels.index = {};
  // Each activation is read back, and its gradient is written.
  work.kernels.elementwise = 2 * forward.kernels.elementwise;
  work.kernels.routing = 2 * forward.kernels.routing;
  // Keys and values are gathered again, and their gradients scattered.
  work.traffic.context = 2 * forward.traffic.context;
  return work;
}

void prune_down_projections(Kernels<double>& kernels, const Model& model, const Stack<double>& stack) {
  const double each = flops_per_param<double>(Pass::kForward);
  const double shared =
      sum_mlps(model, stack, [&](const auto& kind) { return shared_experts(kind).d_ff; }) * model.d_model;
  const double routed = sum_mlps(model, stack, [&](const auto& kind) {
    return routed_params(kind, model, Experts::kUsedByAToken) / mlp_matrices(as_a_token_sees(kind));
  });
  kernels.experts.flops -= each * routed;
  kernels.matmuls.flops -= each * shared;
}

}  // namespace

double made_elements(const Model& model, const Stack<double>& stack) {
  return saved_elements(model, stack, Remat::kNone).total() + routed_elements(model, stack) +
         scratch_elements(model, stack) + (stack.unembedding ? model.vocab : 0);
}

Passes<Work<double>> training_work(const Model& model, const Stack<double>& stack, const TrainingSetup& setup) {
  const Work<double> forward = forward_work(model, stack, setup);
  return {.forward = forward,
          .input_gradient = input_gradient_work(forward),
          .weight_gradient = {.kernels = {.matmuls = forward.kernels.matmuls, .experts = forward.kernels.experts}}};
}

Work<double> repeated_work(const Model& model, const Stack<double>& stack, const TrainingSetup& setup, Remat remat) {
  if (remat == Remat::kNone) return {};
  const Work<double> forward = forward_work(model, stack, setup);
  const double unsaved =
      1 - saved_elements(model, stack, remat).total() / saved_elements(model, stack, Remat::kNone).total();
  Work<double> work{.kernels = {.attention = forward.kernels.attention,
                                .index = forward.kernels.index,
                                .elementwise = unsaved * forward.kernels.elementwise,
                                .routing = unsaved * forward.kernels.routing},
                    .traffic = {.context = forward.traffic.context}};
  if (remat == Remat::kMatmuls) return work;

  const ParamCounts<double> params = matmul_param_counts(model, stack);
  const double each = flops_per_param<double>(Pass::kForward);
  work.kernels.matmuls.flops = each * params.attention;
  if (remat == Remat::kMlp) return work;

  work.kernels.matmuls.flops += each * params.mlp;
  work.kernels.experts = forward.kernels.experts;
  work.traffic = forward.traffic;
  if (setup.prunes_recompute) prune_down_projections(work.kernels, model, stack);
  return work;
}

}  // namespace scaling
