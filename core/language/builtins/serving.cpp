#include "core/cost/serving.h"

#include "core/cost/parallelism.h"
#include "core/language/builtins/builtin.h"
#include "core/language/builtins/model_value.h"

namespace scaling {
namespace {

struct DecodeServer {
  Chip chip;
  Term chips;
  DecodeWork<Term> work;
};

using Step = DecodeStep<Term>;

}  // namespace

template <>
struct ValueTraits<DecodeServer> {
  static constexpr std::string_view kDescription = "a decode server";

  static Value member(const DecodeServer& server, std::string_view name) {
    const auto& [chip, chips, work] = server;
    if (name == "chips") return chips;
    if (name == "free_hbm") return free_hbm(chip, chips, work.weight_bytes);
    if (name == "largest_batch") return largest_batch(chip, chips, work.weight_bytes, work.kv_per_sequence);
    if (name == "weights_time") return hbm_read_time(chip, chips, work.weight_bytes);
    if (name == "sequence_kv_time") return sequence_kv_time(chip, chips, work);
    if (name == "sequence_math_time") return forward_time<Term>(chip, chips, work.params, 1, work.matmul);
    refuse_member(name, "chips, free_hbm, largest_batch, weights_time, sequence_kv_time and sequence_math_time");
  }
};

template <>
struct ValueTraits<Step> {
  static constexpr std::string_view kDescription = "a decode step";

  static Value member(const Step& step, std::string_view name) {
    if (name == "time") return step.time;
    if (name == "kv_time") return step.kv_time;
    if (name == "weights_time") return step.weights_time;
    if (name == "math_time") return step.math_time;
    if (name == "bound") return longer_of("hbm", step.weights_time, "flops", step.math_time);
    refuse_member(name, "time, kv_time, weights_time, math_time and bound");
  }
};

namespace {

using A = const Arguments&;

Value decode_server(A a) {
  const DecodeWork<Term> work = {.params = a.number_or(6, a[2]),
                                 .weight_bytes = element_bytes<Term>(a.dtype(4)) * a[2],
                                 .kv_per_sequence = a[3],
                                 .matmul = a.dtype(5)};
  return DecodeServer{a.chip(0), a[1], work};
}

Step step_of(A a) {
  const auto& [chip, chips, work] = a.as<DecodeServer>(0);
  return decode_step(chip, chips, a[1], work);
}

const BuiltinTable kServingFunctions = {
    {"batch_kv_bytes",
     {measured("per_sequence", kBytes), counted("batch")},
     "The KV caches of a batch.",
     [](A a) -> Value { return batch_kv_bytes(a[0], a[1]); }},
    {"serving_bytes",
     {measured("weights", kBytes), measured("caches", kBytes)},
     "The memory to serve a model.",
     [](A a) -> Value { return serving_bytes(a[0], a[1]); }},
    {"live_activation_bytes",
     {anything("model"), counted("tokens"), anything("dtype").optional()},
     "The peak activations of a forward pass.",
     [](A a) -> Value { return live_activation_bytes(layered(a.as<BasicFlatModel<Term>>(0)), a[1], a.dtype(2)); }},
    {"chips_filled",
     {anything("chip"), measured("size", kBytes)},
     "Chips' worth of HBM, not rounded.",
     [](A a) -> Value { return chips_filled(a.chip(0), a[1]); }},
    {"smallest_slice",
     {anything("chip"), measured("size", kBytes)},
     "That, rounded up to a power of two.",
     [](A a) -> Value { return smallest_slice(a.chip(0), a[1]); }},
    {"hbm_read_time",
     {anything("chip"), counted("chips"), measured("size", kBytes)},
     "The time to read what is spread over the chips.",
     [](A a) -> Value { return hbm_read_time(a.chip(0), a[1], a[2]); }},
    {"forward_time",
     {anything("chip"), counted("chips"), counted("params"), counted("tokens"), anything("dtype").optional(),
      counted("mfu").optional()},
     "A FLOPs-bound forward pass, such as prefill.",
     [](A a) -> Value { return forward_time(a.chip(0), a[1], a[2], a[3], a.dtype(4), a.number_or(5, 1)); }},
    {"decode_server",
     {anything("chip"), counted("chips"), counted("params"), measured("kv_per_sequence", kBytes),
      anything("weights").optional(), anything("matmuls").optional(), counted("active").optional()},
     "A fully sharded model, with .chips, .free_hbm, .largest_batch and .weights_time.",
     decode_server,
     ValueTraits<DecodeServer>::kDescription},
    {"decode_step",
     {anything("server"), counted("batch")},
     "One step, with .time, .kv_time, .weights_time, .math_time and .bound.",
     [](A a) -> Value { return step_of(a); }},
    {"token_rate",
     {counted("batch"), measured("step", kSeconds)},
     "Tokens a second.",
     [](A a) -> Value { return token_rate(a[0], a[1]); }},
    {"query_rate",
     {counted("batch"), measured("step", kSeconds), counted("output_tokens")},
     "Requests finished a second.",
     [](A a) -> Value { return query_rate(a[0], a[1], a[2]); }},
    {"server_ratio",
     {measured("query_rate", kPerSecond), measured("prefill_time", kSeconds)},
     "Prefill servers for each decode server.",
     [](A a) -> Value { return server_ratio(a[0], a[1]); }},
    {"kv_head_shards",
     {counted("K"), counted("chips")},
     "The ways that a KV cache splits over heads.",
     [](A a) -> Value { return HeadSharding<Term>{.kv_heads = a[0], .chips = a[1]}.shards(); }},
    {"batch_counted",
     {counted("batch")},
     "The batch; 1 under the slip of counting one sequence.",
     [](A a) -> Value { return batch_counted(a[0]); }},
};

}  // namespace

std::span<const Builtin> serving_functions() { return kServingFunctions; }

}  // namespace scaling
