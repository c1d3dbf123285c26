#include "core/cost/training.h"

#include "core/cost/training_parallelism.h"
#include "core/language/builtins/builtin.h"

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

const BuiltinTable kTrainingFunctions = {
    {"adam_bytes",
     {counted("params"), anything("dtype").optional()},
     "Adam's two moments, by default in fp32.",
     [](A a) -> Value { return adam_bytes(a[0], a.dtype(1, Dtype::kFp32)); }},
    {"state_bytes",
     {counted("params"), anything("zero_stage").optional(), counted("ways").optional()},
     "bf16 weights and fp32 Adam moments, on each of `ways` data-parallel chips.",
     [](A a) { return state_bytes(a, book_state(a[0])); }},
    {"full_state_bytes",
     {counted("params"), anything("zero_stage").optional(), counted("ways").optional()},
     "The same with bf16 gradients and an fp32 copy of the weights.",
     [](A a) { return state_bytes(a, mixed_precision_state(a[0])); }},
    {"training_time",
     {measured("flops", kFlops), counted("chips"), measured("rate", kFlopRate), counted("mfu").optional()},
     "The time for FLOPs at a utilisation.",
     [](A a) -> Value { return training_time(a[0], a[1], a[2], a.number_or(3, 1)); }},
    {"flops_utilisation",
     {measured("flops", kFlops), measured("time", kSeconds), counted("chips"), measured("rate", kFlopRate)},
     "The MFU of a run.",
     [](A a) -> Value { return model_flops_utilisation(a[0], a[1], a[2], a[3]); }},
    {"rental_cost",
     {measured("time", kSeconds), counted("chips"), measured("price", kDollarRate)},
     "The cost of a run, at a price for each chip.",
     [](A a) -> Value { return rental_cost(a[0], a[1], a[2]); }},
    {"axes_bandwidth",
     {anything("chip"), integral("axes")},
     "The two-way ICI bandwidth of axes that wrap around.",
     [](A a) -> Value { return axes_bandwidth(a.chip(0), a[1]); }},
    {"layer_tensor_time",
     {counted("B"), counted("D"), counted("X"), measured("bandwidth", kBandwidth)},
     "Its tensor-parallel traffic, with the batch split X ways.",
     [](A a) -> Value { return layer_tensor_time(a[0], a[1], a[2], a[3]); }},
    {"layer_expert_time",
     {counted("B"), counted("D"), counted("k"), counted("Z"), counted("node_size"), measured("bandwidth", kBandwidth)},
     "Its traffic between nodes under Z-way expert parallelism.",
     [](A a) -> Value {
       return ExpertsOnNodes<Term>{.experts_per_token = a[2], .ways = a[3], .node_size = a[4]}.layer_time(a[0], a[1],
                                                                                                          a[5]);
     }},
    {"pipeline_bubble",
     {integral("stages"), integral("microbatches"), integral("interleave").optional()},
     "Idle time over busy time.",
     [](A a) -> Value { return pipeline_bubble(a[0], a[1], a.number_or(2, 1)); }},
    {"data_critical_batch",
     {measured("rate", kFlopRate), measured("bandwidth", kBandwidth), counted("sparsity").optional()},
     "The tokens a chip (over DCN, a pod) that hide data parallelism or FSDP. Sparsity is E / k.",
     [](A a) -> Value { return data_critical_batch(a[0], a[1], a.number_or(2, 1)); }},
    {"tensor_parallel_limit",
     {counted("F"), measured("rate", kFlopRate), measured("bandwidth", kBandwidth)},
     "The most compute-bound tensor parallelism.",
     [](A a) -> Value { return tensor_parallel_limit(a[0], a[1], a[2]); }},
    {"mixed_parallelism",
     {counted("F"), measured("rate", kFlopRate), measured("fsdp_bandwidth", kBandwidth),
      measured("tensor_bandwidth", kBandwidth)},
     "FSDP and tensor parallelism together: the `mix` of the next five.",
     [](A a) -> Value { return Mixed{a[0], a[1], a[2], a[3]}; },
     ValueTraits<Mixed>::kDescription},
    {"mixed_critical_batch",
     {anything("mix")},
     "The fewest tokens a chip at which some split is compute-bound.",
     [](A a) -> Value { return a.as<Mixed>(0).critical_batch(); }},
    {"best_fsdp_ways",
     {anything("mix"), counted("B"), counted("chips")},
     "The FSDP degree with the least traffic, not rounded.",
     [](A a) -> Value { return a.as<Mixed>(0).best_fsdp_ways(a[1], a[2]); }},
    {"fsdp_load",
     {anything("mix"), counted("B"), counted("X")},
     "FSDP's time over the math's.",
     [](A a) -> Value { return a.as<Mixed>(0).fsdp_load(a[1], a[2]); }},
    {"tensor_load",
     {anything("mix"), counted("Y")},
     "Tensor parallelism's time over the math's.",
     [](A a) -> Value { return a.as<Mixed>(0).tensor_load(a[1]); }},
    {"mixed_load",
     {anything("mix"), counted("B"), counted("X"), counted("Y")},
     "The larger of the two.",
     [](A a) -> Value { return a.as<Mixed>(0).load(a[1], a[2], a[3]); }},
};

}  // namespace

std::span<const Builtin> training_functions() { return kTrainingFunctions; }

}  // namespace scaling
