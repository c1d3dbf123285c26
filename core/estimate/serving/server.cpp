#include "core/estimate/serving/server.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "core/base/divisors.h"
#include "core/base/text.h"
#include "core/cost/roofline.h"
#include "core/cost/transformer.h"

namespace scaling {
namespace {

// Two norms that each read and write [tokens, D], and two residual sums that each read it twice and write it once.
constexpr double kResidualPasses = 10;
// Each of a token's k copies is written and read on the way to its expert, and again on the way back.
constexpr double kRoutingPasses = 4;

template <Number N>
BasicModel<N> as_number(const Model& model) {
  if constexpr (std::same_as<N, Term>) {
    return with_symbols(model);
  } else {
    return model;
  }
}

template <Number N>
N constant(std::string_view name, std::string_view means, double value, Dimension dimension = kCount) {
  return named(name, means, quantity<N>(value, dimension));
}

/// Reading and arithmetic overlap, but not perfectly: a real roofline is rounded where the two are about equal.
template <Number N>
N mostly_overlapped(const N& a, const N& b) {
  if constexpr (std::same_as<N, Term>) {
    return sqrt(pow(a, 2) + pow(b, 2));
  } else {
    return sqrt(a * a + b * b);
  }
}

template <Number N>
N exchange_time(const Exchange& exchange, const N& tokens) {
  if constexpr (std::same_as<N, Term>) {
    const auto figure = [&](std::string_view letter, double value, Dimension dimension) {
      return symbol(concat({letter, "_", exchange.label}), Term(value, dimension));
    };
    const Term transfer = tokens * figure("V", exchange.bytes, kBytes) / figure("W", exchange.bandwidth, kBandwidth);
    return named(concat({"T_", exchange.label}), exchange.means,
                 figure("n", exchange.count, kCount) * (figure("t", exchange.latency, kSeconds) + transfer));
  } else {
    return exchange.count * (exchange.latency + tokens * exchange.bytes / exchange.bandwidth);
  }
}

}  // namespace

template <Number N>
std::string_view ServingTime<N>::limited_by() const {
  const std::array<std::pair<double, std::string_view>, 5> parts = {{
      {value_of(matmuls), value_of(weights) >= value_of(math) ? "weights" : "flops"},
      {value_of(attention), "attention"},
      {value_of(elementwise), "elementwise"},
      {value_of(communication), "communication"},
      {value_of(overhead), "overhead"},
  }};
  return std::ranges::max(parts).second;
}

/// What the busiest tensor-parallel group, and the busiest replica, have to do in one pass.
template <Number N>
struct Server<N>::Load {
  N sequences;
  N tokens;
  N replica_tokens;
  bool decoding = false;
};

template <Number N>
Server<N>::Server(const Model& model, const Chip& chip, const ServingLayout& layout)
    : chip_(&chip),
      layout_(layout),
      constants_(serving_constants(chip)),
      traffic_(serving_traffic(model, chip, layout)),
      model_(as_number<N>(model)),
      stack_(whole_stack(model_)),
      params_(param_counts(model_, stack_)),
      tp_(symbol("Y", N(layout.tp))),
      layer_params_(params_.attention + params_.mlp),
      unembedding_params_(model_.d_model * model_.vocab),
      routed_params_(model_.moe ? named("P_routed", "parameters in the experts that a token uses",
                                        params_.experts * model_.moe->experts_per_token / model_.moe->experts)
                                : N(0)) {}

template <Number N>
typename Server<N>::Load Server<N>::load_of(const N& batch, const N& new_tokens) const {
  const auto dealt = [&](const char* name, const char* means, double groups) {
    return groups > 1 ? named(name, means, ceil(batch / groups)) : batch;
  };
  const N sequences = dealt("B_group", "sequences on one tensor-parallel group", layout_.attention_groups());
  return {.sequences = sequences,
          .tokens = sequences * new_tokens,
          .replica_tokens =
              dealt("B_replica", "sequences on one replica", layout_.chips / layout_.replica_chips()) * new_tokens};
}

// The input embedding is looked up, not read. Every token might choose the same experts, so no more need be read.
template <Number N>
N Server<N>::least_weight_bytes() const {
  N params = (layer_params_ + unembedding_params_) / tp_;
  if (model_.moe) params = params + routed_params_ / layout_.replica_chips();
  return named("M_least", "the least weights that a chip must read", element_bytes<N>(layout_.dtypes.weights) * params);
}

// Outside the routed experts. Only a sequence's last token needs logits.
template <Number N>
N Server<N>::group_flops(const N& sequences, const N& tokens) const {
  return flops_per_param<N>(Pass::kForward) * (layer_params_ * tokens + unembedding_params_ * sequences);
}

template <Number N>
DecodeStep<N> Server<N>::decode_roofline(const N& batch, const N& context) const {
  const N chips = symbol("n_chips", N(layout_.chips));
  const DecodeWork<N> work = {.params = layer_params_ + unembedding_params_ + routed_params_,
                              .weight_bytes = chips * least_weight_bytes(),
                              .kv_per_sequence = kv_bytes(model_, context, layout_.dtypes.kv),
                              .matmul = layout_.dtypes.matmul};
  return decode_step(*chip_, chips, batch, work);
}

template <Number N>
N Server<N>::decode_bound(const N& batch, const N& context) const {
  return named("T_bound", "the bound on a decode step", decode_roofline(batch, context).time);
}

template <Number N>
N Server<N>::prefill_bound(const N& batch, const N& prompt) const {
  const N flops = named("FLOPs", "FLOPs for one prompt",
                        group_flops(N(1), prompt) + param_flops(routed_params_, prompt, Pass::kForward) +
                            attention_flops(model_, stack_, prompt, Pass::kForward, Mask::kCausal));
  const N rate = symbol("n_chips", N(layout_.chips)) * flop_rate<N>(*chip_, layout_.dtypes.matmul);
  return named("T_bound", "the bound on prefill",
               max(batch * flops / rate, least_weight_bytes() / chip_->get<N>(Figure::kHbmBandwidth)));
}

/// The share of a group's caches that is on its fullest chip.
template <Number N>
N Server<N>::kv_share() const {
  if (layout_.tp == 1) return 1;
  if (layout_.kv_sharding == KvSharding::kBatch) return named("s_kv", "one chip's share of a cache", 1 / tp_);
  // Where neither of tp and K divides the other, some chip's query heads reach into one more KV head's group.
  const double common = common_factor(value_of(model_.kv_heads), layout_.tp);
  const bool aligned = common == min(value_of(model_.kv_heads), layout_.tp);
  const N reach = aligned ? model_.kv_heads : model_.kv_heads + tp_ - common;
  return named("s_kv", "one chip's share of a cache", ceil(reach / tp_) / model_.kv_heads);
}

template <Number N>
N Server<N>::params_on_chip(const N& params) const {
  if (!model_.mla || layout_.tp == 1) return params / tp_;
  // Latents are normalised whole, so each chip keeps the matrices that make them and saves a collective.
  const LatentAttention<N>& mla = *model_.mla;
  const N copied = model_.layers * model_.d_model * (mla.q_lora_rank + mla.kv_lora_rank + mla.qk_rope_head_dim);
  return (params - copied) / tp_ + copied;
}

// Attention stays in 16 bits when the matmuls are narrower. In decode only the few query heads that share a KV head
// make a matmul's rows; latent attention has so many that it is an ordinary one.
template <Number N>
N Server<N>::attention_rate(bool few_rows) const {
  const bool slower = flop_rate<double>(*chip_, layout_.dtypes.matmul) < flop_rate<double>(*chip_, Dtype::kBf16);
  const double efficiency = few_rows ? constants_.decode_attention_efficiency : constants_.attention_efficiency;
  return constant<N>("e_attn", "share of the peak rate that attention sustains", efficiency) *
         flop_rate<N>(*chip_, slower ? layout_.dtypes.matmul : Dtype::kBf16);
}

// Between the matmuls, activations go to HBM and back. Megatron's GPUs each keep all of [tokens, D]; TPUs split it.
template <Number N>
N Server<N>::elementwise_time(const Load& load) const {
  const N residual = kResidualPasses * model_.layers * model_.d_model;
  N inner = mlp_matrices(model_) * active_mlp_width(model_, stack_);
  if (model_.moe)
    inner = inner + kRoutingPasses * stack_.expert_layers * model_.moe->experts_per_token * model_.d_model;
  const N elements = named("n_moved", "activations that a chip moves for each token",
                           constants_.splits_residual ? (residual + inner) / tp_ : residual + inner / tp_);
  const N rate = symbol("e_hbm", N(constants_.hbm_efficiency)) * chip_->get<N>(Figure::kHbmBandwidth);
  return named("T_elementwise", "norms, sums and activation functions",
               element_bytes<N>(Dtype::kBf16) * load.tokens * elements / rate);
}

// The step waits for the busiest chip. The largest of Z draws lies about sqrt(ln Z) deviations above their mean.
template <Number N>
N Server<N>::experts_read(const Load& load) const {
  const Experts<N>& moe = *model_.moe;
  const N held = ceil(moe.experts / symbol("Z", N(layout_.ep)));
  const N share = experts_reached(moe.experts, moe.experts_per_token, load.replica_tokens);
  N reached = held * share;
  if (layout_.ep > 1) {
    const N deviations = symbol("z_max", N(std::sqrt(std::log(layout_.ep))));
    reached = min(held, reached + deviations * sqrt(reached * (1 - share)));
  }
  return named("n_read", "experts that the busiest chip reads in each layer", max(N(1), reached));
}

template <Number N>
N Server<N>::add_matmuls(const Load& load, ServingTime<N>& time) const {
  const ServingDtypes& dtypes = layout_.dtypes;
  const N read = named("W_read", "the rate at which weights are read",
                       constant<N>("e_hbm", "share of HBM bandwidth that is sustained", constants_.hbm_efficiency) *
                           chip_->get<N>(Figure::kHbmBandwidth));
  const double efficiency = bytes_of(dtypes.matmul) < 2 ? constants_.narrow_efficiency : constants_.matmul_efficiency;
  const N rate = named("C_matmul", "the rate of large matmuls",
                       constant<N>("e_matmul", "share of the peak rate that matmuls sustain", efficiency) *
                           flop_rate<N>(*chip_, dtypes.matmul));
  const N bytes = element_bytes<N>(dtypes.weights);
  const N idle =
      constant<N>("B_idle", "tokens' worth of work that a matmul does however few it has", constants_.idle_rows);

  const N shared = layer_params_ + unembedding_params_;
  const bool gathered = time.sharding == WeightSharding::kGathered;
  time.weights = named("T_read", "reading the weights that every token uses",
                       bytes * (gathered ? shared : params_on_chip(shared)) / read);
  time.math =
      named("T_flops", "multiplying by them", group_flops(load.sequences + idle, load.tokens + idle) / (tp_ * rate));
  N total = mostly_overlapped(time.weights, time.math);
  const N spare = total - time.math;

  if (model_.moe) {
    const N chips = symbol("n_replica", N(layout_.replica_chips()));
    const N reached = experts_read(load);
    const N params = named("P_read", "parameters of those experts on the chip",
                           params_.experts * reached * symbol("Z", N(layout_.ep)) / (model_.moe->experts * chips));
    const N weights = named("T_read,experts", "reading the experts", bytes * params / read);
    const N flops = param_flops(routed_params_, load.replica_tokens, Pass::kForward) / chips +
                    param_flops(params, idle, Pass::kForward);
    const N grouped = constant<N>("e_experts", "share of that rate in grouped matmuls", constants_.expert_efficiency);
    const N math = named("T_flops,experts", "multiplying by the experts", flops / (grouped * rate));
    total =
        total + mostly_overlapped(weights, math) +
        stack_.expert_layers * reached * constant<N>("t_expert", "starting an expert", constants_.expert_s, kSeconds);
    time.weights = time.weights + weights;
    time.math = time.math + math;
  }
  time.matmuls = named("T_matmuls", "the matmuls, with reading and multiplying mostly overlapped", total);
  return spare;
}

template <Number N>
void Server<N>::add_communication(const Load& load, const N& spare, ServingTime<N>& time) const {
  N waiting = 0;
  if (time.sharding == WeightSharding::kGathered && traffic_.gathered_weights) {
    // The next layer's weights travel while this one's are used.
    waiting = mostly_overlapped(exchange_time(*traffic_.gathered_weights, N(1)), time.math) - time.math;
  } else {
    for (const Exchange& exchange : time.sharding == WeightSharding::kTwoD ? traffic_.two_d : traffic_.one_d) {
      waiting = waiting + exchange_time(exchange, load.tokens);
    }
  }
  if (load.decoding) {
    for (const Exchange& exchange : traffic_.kv_batch) waiting = waiting + exchange_time(exchange, load.tokens);
  }
  if (traffic_.experts) {
    waiting =
        waiting + constant<N>("s_ep", "share of the experts' traffic that is not hidden", constants_.expert_exposure) *
                      exchange_time(*traffic_.experts, load.replica_tokens);
  }
  if (value_of(waiting) == 0) {
    time.communication = quantity<N>(0, kSeconds);
  } else if (constants_.prefetches) {
    time.communication =
        named("T_comms", "communication, less the weights that are read meanwhile", max(N(0), waiting - spare));
  } else {
    time.communication = named("T_comms", "communication that is not hidden", waiting);
  }
}

template <Number N>
ServingTime<N> Server<N>::pass(const Load& load, const N& attention, WeightSharding sharding) const {
  ServingTime<N> time{.attention = attention, .elementwise = elementwise_time(load), .sharding = sharding};
  const N spare = add_matmuls(load, time);
  add_communication(load, spare, time);
  const double layer_s = load.decoding ? constants_.layer_s : constants_.prefill_layer_s;
  N overhead = constant<N>("t_step", "the host's part in a pass", constants_.step_s, kSeconds) +
               load.sequences * constant<N>("t_sample", "sampling for one sequence", constants_.sequence_s, kSeconds) +
               model_.layers * constant<N>("t_layer", "launching a layer", layer_s, kSeconds);
  if (model_.moe) {
    overhead =
        overhead + stack_.expert_layers * constant<N>("t_route", "routing a layer", constants_.routing_s, kSeconds);
  }
  time.overhead = named("T_overhead", "fixed costs", overhead);
  time.total = named("T_estimate", load.decoding ? "the estimate for a decode step" : "the estimate for prefill",
                     time.matmuls + time.attention + time.elementwise + time.communication + time.overhead);
  return time;
}

// Gathered weights are a choice only for prefill on TPUs: GPU servers do not offer it.
template <Number N>
ServingTime<N> Server<N>::fastest(const Load& load, const N& attention, bool as_sharded) const {
  if (as_sharded && layout_.sharding) return pass(load, attention, *layout_.sharding);
  ServingTime<N> best = pass(load, attention, WeightSharding::kOneD);
  const auto consider = [&](WeightSharding sharding) {
    const ServingTime<N> other = pass(load, attention, sharding);
    if (value_of(other.total) < value_of(best.total)) best = other;
  };
  if (!traffic_.two_d.empty()) consider(WeightSharding::kTwoD);
  if (traffic_.gathered_weights && constants_.gathers_weights && !load.decoding) consider(WeightSharding::kGathered);
  return best;
}

template <Number N>
ServingTime<N> Server<N>::decode(const N& batch, const N& context) const {
  Load load = load_of(batch, N(1));
  load.decoding = true;
  const N rate = constant<N>("e_kv", "share of HBM bandwidth that reading caches sustains", constants_.kv_efficiency) *
                 chip_->get<N>(Figure::kHbmBandwidth);
  const N reading = named("T_caches", "reading the KV caches",
                          load.sequences * kv_bytes(model_, context, layout_.dtypes.kv) * kv_share() / rate);
  const N math = named("T_scores", "attention's FLOPs",
                       load.sequences * decode_attention_flops(model_, context) / (tp_ * attention_rate(!model_.mla)));
  return fastest(load, named("T_attention", "attention", mostly_overlapped(reading, math)), true);
}

template <Number N>
ServingTime<N> Server<N>::prefill(const N& batch, const N& prompt, bool as_sharded) const {
  const Load load = load_of(batch, prompt);
  const N flops = load.sequences * attention_flops(model_, stack_, prompt, Pass::kForward, Mask::kCausal);
  return fastest(load, named("T_attention", "attention", flops / (tp_ * attention_rate(false))), as_sharded);
}

template <Number N>
ServingMemory<N> Server<N>::memory(const N& batch, const N& context, const N& new_tokens) const {
  const Load load = load_of(batch, new_tokens);
  N params = params_on_chip(layer_params_ + params_.vocab + params_.small);
  if (model_.moe) {
    const N ep = symbol("Z", N(layout_.ep));
    const N held = named("n_held", "experts that a chip holds in each layer", ceil(model_.moe->experts / ep));
    params = params + params_.experts * held * ep / (model_.moe->experts * layout_.replica_chips());
  }
  ServingMemory<N> memory;
  memory.weights = named("M_weights", "weights on a chip", element_bytes<N>(layout_.dtypes.weights) * params);
  memory.kv_caches =
      named("M_kv", "KV caches on a chip", load.sequences * kv_bytes(model_, context, layout_.dtypes.kv) * kv_share());
  memory.activations =
      named("M_act", "live activations on a chip", live_activation_bytes(model_, load.tokens, Dtype::kBf16) / tp_);
  memory.total = named("M_chip", "memory on a chip", memory.weights + memory.kv_caches + memory.activations);
  return memory;
}

template struct ServingTime<double>;
template struct ServingTime<Term>;
template class Server<double>;
template class Server<Term>;

}  // namespace scaling
