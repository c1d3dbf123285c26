#include "core/cost/training.h"

#include <array>

#include "core/cost/training_parallelism.h"
#include "core/language/builtins/functions.h"

namespace scaling {

using Mixed = MixedParallelism<Term>;

template <>
struct ValueTraits<Mixed> {
  static constexpr std::string_view kDescription = "a mix of FSDP and tensor parallelism";
};

namespace {

using A = const Arguments&;

Value state_bytes(A a, const TrainingState<Term>& state) {
  const Term stage = a.number_or(1, 0);
  require(stage.dimension == kCount && stage.value >= 0 && stage.value <= 3 && stage.value == floor(stage.value),
          "A ZeRO stage is 0, 1, 2 or 3.");
  return state_per_chip(state, static_cast<Zero>(stage.value), a.number_or(2, 1)).total();
}

constexpr auto kTrainingFunctions = std::to_array<Function>({
    /// Adam's two moments, by default in fp32.
    {"adam_bytes", "params: count, dtype?", [](A a) -> Value { return adam_bytes(a[0], a.dtype(1, Dtype::kFp32)); }},
    /// bf16 weights and fp32 Adam moments, on each of `ways` data-parallel chips.
    {"state_bytes", "params: count, zero_stage?, ways: count?", [](A a) { return state_bytes(a, book_state(a[0])); }},
    /// The same with bf16 gradients and an fp32 copy of the weights.
    {"full_state_bytes", "params: count, zero_stage?, ways: count?",
     [](A a) { return state_bytes(a, mixed_precision_state(a[0])); }},
    /// The time for FLOPs at a utilisation.
    {"training_time", "flops: FLOP, chips: count, rate: FLOP/s, mfu: count?",
     [](A a) -> Value { return training_time(a[0], a[1], a[2], a.number_or(3, 1)); }},
    /// The MFU of a run.
    {"flops_utilisation", "flops: FLOP, time: s, chips: count, rate: FLOP/s",
     [](A a) -> Value { return model_flops_utilisation(a[0], a[1], a[2], a[3]); }},
    /// The cost of a run, at a price for each chip.
    {"rental_cost", "time: s, chips: count, price: USD/s", [](A a) -> Value { return rental_cost(a[0], a[1], a[2]); }},
    /// The two-way ICI bandwidth of axes that wrap around.
    {"axes_bandwidth", "chip, axes: whole", [](A a) -> Value { return axes_bandwidth(a.chip(0), a[1]); }},
    /// The forward pass of a two-matrix MLP.
    {"layer_math_time", "B: count, D: count, F: count, chips: count, rate: FLOP/s",
     [](A a) -> Value { return layer_math_time(a[0], a[1], a[2], a[3], a[4]); }},
    /// Its FSDP traffic, with Y-way tensor parallelism.
    {"layer_fsdp_time", "D: count, F: count, Y: count, bandwidth: B/s",
     [](A a) -> Value { return layer_fsdp_time(a[0], a[1], a[2], a[3]); }},
    /// Its tensor-parallel traffic, with the batch split X ways.
    {"layer_tensor_time", "B: count, D: count, X: count, bandwidth: B/s",
     [](A a) -> Value { return layer_tensor_time(a[0], a[1], a[2], a[3]); }},
    /// Its traffic between nodes under Z-way expert parallelism.
    {"layer_expert_time", "B: count, D: count, k: count, Z: count, node_size: count, bandwidth: B/s",
     [](A a) -> Value { return layer_expert_time(a[0], a[1], a[2], a[3], a[4], a[5]); }},
    /// A pipeline's traffic in a forward pass.
    {"pipeline_transfer_time", "B: count, D: count, stages: whole, microbatches: whole, bandwidth: B/s",
     [](A a) -> Value { return pipeline_transfer_time(a[0], a[1], a[2], a[3], a[4]); }},
    /// Idle time over busy time.
    {"pipeline_bubble", "stages: whole, microbatches: whole, interleave: whole?",
     [](A a) -> Value { return pipeline_bubble(a[0], a[1], a.number_or(2, 1)); }},
    /// The tokens a chip (over DCN, a pod) that hide data parallelism or FSDP. Sparsity is E / k.
    {"data_critical_batch", "rate: FLOP/s, bandwidth: B/s, sparsity: count?",
     [](A a) -> Value { return data_critical_batch(a[0], a[1], a.number_or(2, 1)); }},
    /// The most compute-bound tensor parallelism.
    {"tensor_parallel_limit", "F: count, rate: FLOP/s, bandwidth: B/s",
     [](A a) -> Value { return tensor_parallel_limit(a[0], a[1], a[2]); }},
    /// FSDP and tensor parallelism together: the `mix` of the next five.
    {"mixed_parallelism", "F: count, rate: FLOP/s, fsdp_bandwidth: B/s, tensor_bandwidth: B/s",
     [](A a) -> Value { return Mixed{a[0], a[1], a[2], a[3]}; }},
    /// The fewest tokens a chip at which some split is compute-bound.
    {"mixed_critical_batch", "mix", [](A a) -> Value { return a.as<Mixed>(0).critical_batch(); }},
    /// The FSDP degree with the least traffic, not rounded.
    {"best_fsdp_ways", "mix, B: count, chips: count",
     [](A a) -> Value { return a.as<Mixed>(0).best_fsdp_ways(a[1], a[2]); }},
    /// FSDP's time over the math's.
    {"fsdp_load", "mix, B: count, X: count", [](A a) -> Value { return a.as<Mixed>(0).fsdp_load(a[1], a[2]); }},
    /// Tensor parallelism's time over the math's.
    {"tensor_load", "mix, Y: count", [](A a) -> Value { return a.as<Mixed>(0).tensor_load(a[1]); }},
    /// The larger of the two.
    {"mixed_load", "mix, B: count, X: count, Y: count",
     [](A a) -> Value { return a.as<Mixed>(0).load(a[1], a[2], a[3]); }},
});

}  // namespace

std::span<const Function> training_functions() { return kTrainingFunctions; }

}  // namespace scaling
