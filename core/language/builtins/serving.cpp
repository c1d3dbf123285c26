#include "core/cost/serving.h"

#include "core/base/text.h"
#include "core/cost/serving_sharding.h"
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
using Mlp = StationaryMlp<Term>;

[[noreturn]] void refuse_member(std::string_view name, std::string_view known) {
  refuse(ErrorCode::kUnknownName, concat({"There is no ", in_quotes(name), " here; there are ", known, "."}));
}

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
    refuse_member(name, "chips, free_hbm, largest_batch and weights_time");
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

template <>
struct ValueTraits<Mlp> {
  static constexpr std::string_view kDescription = "an MLP on a torus";

  static Value member(const Mlp& mlp, std::string_view name) {
    if (name == "flops") return mlp.flops();
    if (name == "one_d_time") return mlp.one_d_comms_time();
    if (name == "best_x") return mlp.best_x();
    if (name == "crossover") return mlp.crossover_chips();
    refuse_member(name, "flops, one_d_time, best_x and crossover");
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

Value best_rate(A a) {
  const auto& [chip, chips, work] = a.as<DecodeServer>(0);
  const Term batch = best_batch(chip, chips, work, a[1]);
  return batch / (chips * decode_step(chip, chips, batch, work).time);
}

Value split_times(A a) {
  const SplitMatmul<Term> split =
      split_matmul(a.chip(0), Matmul<Term>{a[1], a[2], a[3], a.dtype(6), a.dtype(6)}, a[4], a[5]);
  return Record{{{"ici_time", split.ici_time}, {"hbm_time", split.hbm_time}, {"math_time", split.math_time}}};
}

constexpr BuiltinTable kServingFunctions = {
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
     decode_server},
    {"decode_step",
     {anything("server"), counted("batch")},
     "One step, with .time, .kv_time, .weights_time, .math_time and .bound.",
     [](A a) -> Value { return step_of(a); }},
    {"batch_within",
     {anything("server"), measured("limit", kSeconds)},
     "The largest batch whose step meets the limit, memory aside.",
     [](A a) -> Value {
       const auto& [chip, chips, work] = a.as<DecodeServer>(0);
       return batch_within(chip, chips, work, a[1]);
     }},
    {"best_batch",
     {anything("server"), measured("limit", kSeconds)},
     "The largest batch that also fits.",
     [](A a) -> Value {
       const auto& [chip, chips, work] = a.as<DecodeServer>(0);
       return best_batch(chip, chips, work, a[1]);
     }},
    {"best_rate",
     {anything("server"), measured("limit", kSeconds)},
     "Tokens a second from each chip at that batch.",
     best_rate},
    {"expert_critical_batch",
     {counted("dense"), counted("E"), counted("k")},
     "A dense critical batch, for a mixture of experts.",
     [](A a) -> Value { return expert_critical_batch(a[0], a[1], a[2]); }},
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
    {"tokens_freed",
     {counted("batch"), counted("prompt_tokens"), counted("output_tokens")},
     "Tokens evicted in a step.",
     [](A a) -> Value { return tokens_freed_per_step(a[0], a[1], a[2]); }},
    {"speculative_time",
     {anything("server"), counted("batch"), measured("draft_step", kSeconds), anything("acceptance"),
      integral("drafted")},
     "The time for each token with speculative sampling.",
     [](A a) -> Value { return speculative_token_time(step_of(a), a[2], a[3], a[4]); }},
    {"split_matmul",
     {anything("chip"), counted("B"), counted("D"), counted("F"), counted("ways"), measured("ici", kBandwidth),
      anything("dtype").optional()},
     "A tensor-parallel matmul's .ici_time, .hbm_time and .math_time.",
     split_times},
    {"compute_bound_ways",
     {anything("chip"), counted("F"), measured("ici", kBandwidth), anything("dtype").optional()},
     "The tensor parallelism at which ICI outlasts FLOPs.",
     [](A a) -> Value { return compute_bound_ways(a.chip(0), a[1], a[2], a.dtype(3)); }},
    {"memory_bound_ways",
     {anything("chip"), counted("F"), counted("batch"), measured("ici", kBandwidth), anything("weights").optional(),
      anything("activations").optional()},
     "The same for reading the weights.",
     [](A a) -> Value { return memory_bound_ways(a.chip(0), a[1], a[2], a[3], a.dtype(4), a.dtype(5, a.dtype(4))); }},
    {"kv_head_shards",
     {counted("K"), counted("chips")},
     "The ways that a KV cache splits over heads.",
     [](A a) -> Value { return kv_head_shards(a[0], a[1]); }},
    {"torus_mlp",
     {counted("B"), counted("D"), counted("F"), counted("chips"), measured("axis_bandwidth", kBandwidth)},
     "A two-matrix MLP on three axes, with .flops, .one_d_time, .best_x and .crossover.",
     [](A a) -> Value { return Mlp{a[0], a[1], a[2], a[3], a[4]}; }},
    {"two_d_time",
     {anything("mlp"), counted("X")},
     "Its traffic under 2D weight-stationary sharding.",
     [](A a) -> Value { return a.as<Mlp>(0).comms_time(a[1]); }},
};

}  // namespace

std::span<const Builtin> serving_functions() { return kServingFunctions; }

}  // namespace scaling
