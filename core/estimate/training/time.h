#pragma once

#include <array>
#include <cstdint>

#include "core/cost/training_parallelism.h"
#include "core/estimate/training/memory.h"

// The estimate of a training step, on the slowest stage of the fullest replica. It is built in layers (the job, the
// mesh, the microbatch and policy, the ZeRO stage, the interleave) so that a search works out each only once.
namespace scaling {

/// What a step's time is spent on. Traffic counts only as far as the math does not hide it.
enum class StepPart : std::uint8_t {
  kMath,
  kRecompute,
  kMemory,
  kTensor,
  kContext,
  kExpert,
  kPipeline,
  kBubble,
  kData,
  kSlices,
  kStragglers,
};

struct StepPartInfo {
  const char* id;
  const char* means;
};

inline constexpr auto kStepParts = std::to_array<StepPartInfo>({
    {"math", "matmuls and attention on the fullest chip"},
    {"recompute", "recomputation"},
    {"memory", "HBM traffic and kernel launches"},
    {"tensor", "tensor-parallel traffic"},
    {"context", "context-parallel traffic"},
    {"expert", "expert-parallel traffic"},
    {"pipeline", "traffic between stages"},
    {"bubble", "the pipeline bubble"},
    {"data", "data-parallel traffic"},
    {"slices", "traffic between slices"},
    {"stragglers", "waiting for the slowest chip"},
});

/// The rates that a job's kernels sustain.
template <Number N>
struct Rates {
  N dense, experts, attention, hbm;
  N exposed_blocking, exposed_async, exposed_dcn, straggling;

  explicit Rates(const TrainingJob& job) {
    const TrainingEfficiency& has = job.efficiency;
    const N half = job.chip.get<N>(Figure::kBf16Flops);
    N peak = flop_rate<N>(job.chip, job.dtype);
    if (bytes_of(job.dtype) < 2) peak = max(half, symbol("e_narrow", N(has.narrow)) * peak);
    dense = named("C_matmul", "The rate that matmuls sustain", symbol("e_matmul", N(has.matmul)) * peak);
    experts = symbol("e_experts", N(has.experts)) * dense;
    // A TPU pads a head to a whole number of lanes.
    const double side = job.chip.has(Figure::kVpuLanes) ? job.chip.get(Figure::kVpuLanes) : 1;
    const double filled = job.shape().head_dim / (side * std::ceil(job.shape().head_dim / side));
    attention = named("C_attn", "The rate that attention sustains", symbol("e_attn", N(has.attention * filled)) * half);
    hbm = symbol("e_hbm", N(has.hbm)) * job.chip.get<N>(Figure::kHbmBandwidth);
    exposed_blocking = symbol("x_blocking", N(has.exposed_blocking));
    exposed_async = symbol("x_async", N(has.exposed_async));
    exposed_dcn = symbol("x_dcn", N(has.exposed_dcn));
    straggling = symbol("x_straggle", N(has.straggling)) * log2(symbol("chips", N(job.chips)));
  }
};

/// What is left of `traffic` when `cover` runs beside it, and hides all but `share` of what it overlaps.
template <Number N>
N exposed(const N& traffic, const N& cover, const N& share) {
  return traffic - (1 - share) * min(traffic, cover);
}

/// `count` collectives that move `bytes` in all.
template <Number N>
N transfer_time(const Link& link, std::string_view name, const N& bytes, const N& count) {
  if (!link.used()) return quantity<N>(0, kSeconds);
  return bytes / symbol(name, quantity<N>(link.bandwidth, kBandwidth)) + count * quantity<N>(link.latency_s, kSeconds);
}

template <Number N>
N flops_time(const TokenFlops& flops, const Rates<N>& rates, bool repeated) {
  // A fused kernel's backward pass also rebuilds the scores: seven matmuls for the model's six.
  const double attention = repeated ? flops.attention : flops.attention * 7 / 6;
  N time = 0;
  if (flops.dense > 0) {
    time = stated<N>(repeated ? "R_matmul" : "F_matmul",
                     repeated ? "Matmul FLOPs repeated for each token" : "The stage's matmul FLOPs for each token",
                     flops.dense, kFlops) /
           rates.dense;
  }
  if (flops.experts > 0) {
    time = time + stated<N>(repeated ? "R_experts" : "F_experts", "The same in routed experts", flops.experts, kFlops) /
                      rates.experts;
  }
  if (attention > 0) {
    time = time + stated<N>(repeated ? "R_attn" : "F_attn",
                            repeated ? "Attention FLOPs repeated for each token" : "Attention FLOPs for each token",
                            attention, kFlops) /
                      rates.attention;
  }
  return time;
}

/// What a mesh costs whatever the microbatch.
template <Number N>
struct MeshTime {
  // For each token of a microbatch.
  N token_math, token_memory;
  std::array<N, kRematNames.size()> token_repeated{};
  /// The share of a microbatch's HBM traffic that each policy repeats.
  std::array<N, kRematNames.size()> remade{};
  N overhead;   // for each microbatch, however small
  N host;       // to issue a microbatch's kernels, which goes on while the chip works
  N data_pass;  // one gather of the stage's weights, or one scatter of its gradients
  N slices;     // the AllReduce of a chip's share of the gradients
  N update, sharded_update;
  N straggling;  // as a share of the step
};

template <Number N>
void add_kernels(MeshTime<N>& time, const TrainingJob& job, const Stage& stage, const LocalParams<N>& local,
                 const N& tp, const Rates<N>& rates) {
  const N half = element_bytes<N>(Dtype::kBf16);
  time.token_math =
      named("T_token", "Matmuls and attention for each token", flops_time(stage.flops, rates, false) / tp);
  for (std::size_t policy = 1; policy < kRematNames.size(); ++policy) {
    time.token_repeated[policy] = flops_time(stage.repeated[policy], rates, true) / tp;
    // The forward pass is a third of the traffic, and what was not saved goes through it again.
    time.remade[policy] = (1 - stage.saved[policy] / stage.saved[0]) / 3;
  }
  const TrainingEfficiency& has = job.efficiency;
  N moved = symbol("n_passes", N(has.activation_passes)) *
            stated<N>("n_made", "Elements that the stage makes for each token", stage.touched);
  time.host = quantity<N>(0, kSeconds);
  if (stage.routed > 0) {
    moved = moved + symbol("n_sorts", N(has.routing_passes)) *
                        stated<N>("n_routed", "Elements in a token's copies for its experts", stage.routed);
    time.host = symbol("L_experts", N(stage.stack.expert_layers)) *
                symbol("T_route", quantity<N>(has.routing_host_s, kSeconds));
  }
  time.token_memory = named("T_acts", "Activations' HBM traffic for each token", half * moved / (tp * rates.hbm));
  // Each weight is read going forward and going back, and its gradient is read and written.
  const N launch = symbol("T_layer", quantity<N>(has.layer_latency_s, kSeconds));
  time.overhead =
      named("T_fixed", "Weights' HBM traffic and kernel launches for each microbatch",
            4 * half * (local.dense + local.experts) / rates.hbm + symbol("L_stage", N(stage.stack.layers)) * launch);
}

template <Number N>
MeshTime<N> mesh_time(const TrainingJob& job, const Stage& stage, const MeshLinks& links, const Degrees<N>& degrees,
                      const Rates<N>& rates) {
  MeshTime<N> time;
  const LocalParams<N> local = local_params(stage, degrees);
  add_kernels(time, job, stage, local, degrees.tp, rates);

  const N half = element_bytes<N>(Dtype::kBf16);
  N pass = transfer_time(links.data, "W_data", half * local.dense, symbol("L_stage", N(stage.stack.layers)));
  if (stage.expert_params > 0) {
    pass = pass + transfer_time(links.expert_data, "W_copies", half * local.experts, N(stage.stack.expert_layers));
  }
  time.data_pass = named("T_pass", "One gather or scatter of the stage's weights", pass);
  const TrainingState<N> shard = sharded_state(local, degrees, Zero::kWeights);
  time.slices = transfer_time(links.slices, "W_dcn", 2 * shard.gradients, N(2));
  // The update reads and writes all the state of the parameters that this chip looks after.
  time.update = 2 * sharded_state(local, degrees, Zero::kNone).total() / rates.hbm;
  time.sharded_update = 2 * shard.total() / rates.hbm;
  time.straggling = rates.straggling;
  if (links.slice_count > 1) {
    time.straggling = time.straggling + symbol("x_slices", N(job.efficiency.slice_straggling)) *
                                            log2(symbol("slices", N(links.slice_count)));
  }
  return time;
}

/// One microbatch, forward and backward, through the stage.
template <Number N>
struct MicrobatchTime {
  N math, recompute, memory;
  N compute;  // those three together
  N tensor, context, expert;
  N busy;  // all of the above
  N send;  // of activations to the next stage
};

/// The blocks of a layer that each gather their input and scatter their output.
inline double blocks_per_layer(const Model& model) { return model.parallel_block ? 1 : 2; }

/// Keys and values for one token and layer, on one tensor shard.
inline double local_kv_elements(const Model& model, double tp) {
  return kv_elements_per_layer(model) / min(tp, model.kv_heads);
}

template <Number N>
void add_compute(MicrobatchTime<N>& time, const MeshTime<N>& mesh, const N& tokens, Remat remat) {
  const auto policy = static_cast<std::size_t>(remat);
  time.math = named("T_math", "A microbatch's matmuls and attention", tokens * mesh.token_math);
  time.memory = named("T_memory", "Its HBM traffic and kernel launches", mesh.overhead + tokens * mesh.token_memory);
  time.recompute = quantity<N>(0, kSeconds);
  if (remat != Remat::kNone) {
    time.recompute =
        named("T_remat", "Its recomputation", tokens * mesh.token_repeated[policy] + mesh.remade[policy] * time.memory);
  }
  if (value_of(mesh.host) > 0) {
    time.memory = named("T_issued", "The same, with any wait for the host",
                        max(time.memory, mesh.host - time.math - time.recompute));
  }
  time.compute = named("T_compute", "Its time with no traffic between chips", time.math + time.recompute + time.memory);
}

template <Number N>
MicrobatchTime<N> microbatch_time(const TrainingJob& job, const Stage& stage, const MeshLinks& links,
                                  const Degrees<N>& degrees, const Rates<N>& rates, const MeshTime<N>& mesh,
                                  const Microbatches<N>& microbatches, Remat remat) {
  const Model& model = job.shape();
  MicrobatchTime<N> time;
  add_compute(time, mesh, microbatches.tokens, remat);

  const N half = element_bytes<N>(Dtype::kBf16);
  const N activations = half * microbatches.tokens * symbol("D", N(model.d_model));
  // A gather and a scatter, or a dispatch and a combine, in each pass through a block.
  const double collectives = remat == Remat::kBlock ? 6 : 4;
  time.tensor = time.context = time.expert = quantity<N>(0, kSeconds);
  // These wait for one another, so the math that hides one cannot hide the next as well.
  N cover = time.compute;
  const auto left = [&](const N& traffic) {
    const N waiting = exposed(traffic, cover, rates.exposed_blocking);
    cover = cover - min(traffic, cover);
    return waiting;
  };
  if (links.tensor.used()) {
    const N count = collectives * blocks_per_layer(model) * stage.stack.layers;
    const N traffic =
        named("T_tp", "Its tensor-parallel traffic", transfer_time(links.tensor, "W_tp", count * activations, count));
    time.tensor = left(traffic);
  }
  if (links.context.used()) {
    // Keys and values are gathered for each pass through attention, and their gradients scattered.
    const N count = (remat == Remat::kNone ? 3 : 4) * stage.stack.layers;
    const N keys = half * microbatches.sequences * N(job.seq_len) * N(local_kv_elements(model, value_of(degrees.tp)));
    const N traffic =
        named("T_cp", "Its context-parallel traffic", transfer_time(links.context, "W_cp", count * keys, count));
    time.context = left(traffic);
  }
  if (links.expert.used() && model.moe) {
    const N count = collectives * stage.stack.expert_layers;
    const N routed = symbol("k", N(model.moe->experts_per_token)) * activations / degrees.tp;
    const N traffic =
        named("T_ep", "Its expert-parallel traffic", transfer_time(links.expert, "W_ep", count * routed, count));
    time.expert = left(traffic);
  }
  time.busy = named("T_busy", "A microbatch, with the traffic that the math does not hide",
                    time.compute + time.tensor + time.context + time.expert);
  time.send = transfer_time(links.pipeline, "W_pp", activations / degrees.tp, N(1));
  return time;
}

/// Data parallelism's traffic that is left exposed, and the update.
template <Number N>
struct DataTime {
  N each;  // in every microbatch
  N once;  // after the last
  N slices;
  N optimizer;
  N straggling;  // as a share of the step
};

/// Sharded gradients are scattered after every microbatch, and sharded weights gathered for both of its passes, which
/// is why FSDP goes badly with a pipeline (Part 12, "Pipeline Parallelism").
template <Number N>
DataTime<N> data_time(const MeshTime<N>& mesh, const N& busy, const Rates<N>& rates, Zero zero) {
  constexpr std::array kEach = {0.0, 0.0, 1.0, 3.0};
  constexpr std::array kOnce = {2.0, 2.0, 1.0, 0.0};
  const auto stage = static_cast<std::size_t>(zero);
  const auto left = [&](std::string_view name, std::string_view means, double passes, const N& pass, const N& cover,
                        const N& share) {
    if (passes == 0 || value_of(pass) == 0) return quantity<N>(0, kSeconds);
    return named(name, means, exposed(N(passes) * pass, cover, share));
  };
  const N each = left("T_each", "Data-parallel traffic exposed in each microbatch", kEach[stage], mesh.data_pass, busy,
                      rates.exposed_async);
  // The last microbatch's own pass is on the same links, and has used up that much of its time.
  const N spare = kEach[stage] > 0 ? busy - min(N(kEach[stage]) * mesh.data_pass, busy) : busy;
  const N once = left("T_once", "Data-parallel traffic exposed once a step", kOnce[stage], mesh.data_pass, spare,
                      rates.exposed_async);
  return {
      .each = each,
      .once = once,
      .slices = left("T_dcn", "Traffic between slices that is exposed", 1, mesh.slices, busy + each + once,
                     rates.exposed_dcn),
      .optimizer = named("T_update", "The optimizer's update", zero == Zero::kNone ? mesh.update : mesh.sharded_update),
      .straggling = mesh.straggling};
}

template <Number N>
struct Schedule {
  N transfers;  // exposed, in each microbatch
  N bubble;
  N stragglers;
  N total;
};

/// The bubble, in microbatches.
template <Number N>
N idle_slots(const N& stages, const N& count, const N& interleave) {
  const N idle = count * pipeline_bubble(stages, count, interleave);
  // Too few microbatches to fill the pipeline leave a gap on each lap of an interleaved one.
  return value_of(count) < value_of(stages) ? idle + (stages - count) * (interleave - 1) / interleave : idle;
}

template <Number N>
Schedule<N> schedule(const MicrobatchTime<N>& microbatch, const DataTime<N>& data, const Rates<N>& rates,
                     const N& count, const N& interleave, const N& idle) {
  Schedule<N> step;
  step.transfers = step.bubble = quantity<N>(0, kSeconds);
  N slot = microbatch.busy + data.each;
  if (value_of(idle) > 0) {
    step.transfers = named("T_pp", "Traffic between stages that is exposed",
                           exposed(2 * interleave * microbatch.send, slot, rates.exposed_blocking));
    slot = slot + step.transfers;
    step.bubble = named("T_bubble", "The pipeline bubble", idle * slot);
  }
  const N alone = named("T_chip", "A step, were every chip equally fast",
                        count * slot + step.bubble + data.once + data.slices + data.optimizer);
  step.stragglers = data.straggling * alone;
  step.total = named("T_step", "The estimate for a step", alone + step.stragglers);
  return step;
}

}  // namespace scaling
