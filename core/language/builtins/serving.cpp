#include "core/cost/serving.h"

#include <array>

#include "core/base/text.h"
#include "core/cost/serving_sharding.h"
#include "core/language/builtins/functions.h"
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

constexpr auto kServingFunctions = std::to_array<Function>({
    /// The KV caches of a batch.
    {"batch_kv_bytes", "per_sequence: B, batch: count", [](A a) -> Value { return batch_kv_bytes(a[0], a[1]); }},
    /// The memory to serve a model.
    {"serving_bytes", "weights: B, caches: B", [](A a) -> Value { return serving_bytes(a[0], a[1]); }},
    /// The peak activations of a forward pass.
    {"live_activation_bytes", "model, tokens: count, dtype?",
     [](A a) -> Value { return live_activation_bytes(a.as<BasicModel<Term>>(0), a[1], a.dtype(2)); }},
    /// Chips' worth of HBM, not rounded.
    {"chips_filled", "chip, size: B", [](A a) -> Value { return chips_filled(a.chip(0), a[1]); }},
    /// That, rounded up to a power of two.
    {"smallest_slice", "chip, size: B", [](A a) -> Value { return smallest_slice(a.chip(0), a[1]); }},
    /// The time to read what is spread over the chips.
    {"hbm_read_time", "chip, chips: count, size: B", [](A a) -> Value { return hbm_read_time(a.chip(0), a[1], a[2]); }},
    /// A FLOPs-bound forward pass, such as prefill.
    {"forward_time", "chip, chips: count, params: count, tokens: count, dtype?, mfu: count?",
     [](A a) -> Value { return forward_time(a.chip(0), a[1], a[2], a[3], a.dtype(4), a.number_or(5, 1)); }},
    /// A fully sharded model, with .chips, .free_hbm, .largest_batch and .weights_time.
    {"decode_server", "chip, chips: count, params: count, kv_per_sequence: B, weights?, matmuls?, active: count?",
     decode_server},
    /// One step, with .time, .kv_time, .weights_time, .math_time and .bound.
    {"decode_step", "server, batch: count", [](A a) -> Value { return step_of(a); }},
    /// The largest batch whose step meets the limit, memory aside.
    {"batch_within", "server, limit: s",
     [](A a) -> Value {
       const auto& [chip, chips, work] = a.as<DecodeServer>(0);
       return batch_within(chip, chips, work, a[1]);
     }},
    /// The largest batch that also fits.
    {"best_batch", "server, limit: s",
     [](A a) -> Value {
       const auto& [chip, chips, work] = a.as<DecodeServer>(0);
       return best_batch(chip, chips, work, a[1]);
     }},
    /// Tokens a second from each chip at that batch.
    {"best_rate", "server, limit: s", best_rate},
    /// A dense critical batch, for a mixture of experts.
    {"expert_critical_batch", "dense: count, E: count, k: count",
     [](A a) -> Value { return expert_critical_batch(a[0], a[1], a[2]); }},
    /// Tokens a second.
    {"token_rate", "batch: count, step: s", [](A a) -> Value { return token_rate(a[0], a[1]); }},
    /// Requests finished a second.
    {"query_rate", "batch: count, step: s, output_tokens: count",
     [](A a) -> Value { return query_rate(a[0], a[1], a[2]); }},
    /// Prefill servers for each decode server.
    {"server_ratio", "query_rate: 1/s, prefill_time: s", [](A a) -> Value { return server_ratio(a[0], a[1]); }},
    /// Tokens evicted in a step.
    {"tokens_freed", "batch: count, prompt_tokens: count, output_tokens: count",
     [](A a) -> Value { return tokens_freed_per_step(a[0], a[1], a[2]); }},
    /// The time for each token with speculative sampling.
    {"speculative_time", "server, batch: count, draft_step: s, acceptance, drafted: whole",
     [](A a) -> Value { return speculative_token_time(step_of(a), a[2], a[3], a[4]); }},
    /// A tensor-parallel matmul's .ici_time, .hbm_time and .math_time.
    {"split_matmul", "chip, B: count, D: count, F: count, ways: count, ici: B/s, dtype?", split_times},
    /// The tensor parallelism at which ICI outlasts FLOPs.
    {"compute_bound_ways", "chip, F: count, ici: B/s, dtype?",
     [](A a) -> Value { return compute_bound_ways(a.chip(0), a[1], a[2], a.dtype(3)); }},
    /// The same for reading the weights.
    {"memory_bound_ways", "chip, F: count, batch: count, ici: B/s, weights?, activations?",
     [](A a) -> Value { return memory_bound_ways(a.chip(0), a[1], a[2], a[3], a.dtype(4), a.dtype(5, a.dtype(4))); }},
    /// The ways that a KV cache splits over heads.
    {"kv_head_shards", "K: count, chips: count", [](A a) -> Value { return kv_head_shards(a[0], a[1]); }},
    /// A two-matrix MLP on three axes, with .flops, .one_d_time, .best_x and .crossover.
    {"torus_mlp", "B: count, D: count, F: count, chips: count, axis_bandwidth: B/s",
     [](A a) -> Value { return Mlp{a[0], a[1], a[2], a[3], a[4]}; }},
    /// Its traffic under 2D weight-stationary sharding.
    {"two_d_time", "mlp, X: count", [](A a) -> Value { return a.as<Mlp>(0).comms_time(a[1]); }},
});

}  // namespace

std::span<const Function> serving_functions() { return kServingFunctions; }

}  // namespace scaling
