#pragma once

#include <string_view>

#include "core/cost/training_parallelism.h"
#include "core/estimate/training/microbatch_time.h"

// The estimate of a training step: the slowest stage's microbatches, data parallelism's traffic and the bubble. A
// search works out each class here once for a mesh, and calls the rest in its inner loops.
namespace scaling {

/// Data parallelism's traffic that is left exposed, and the update.
template <Number N>
struct DataTime {
  N each;  // in every microbatch
  N once;  // after the last
  N slices;
  N optimizer;
  N straggling;  // as a share of the step
};

/// Gathers of a stage's weights and scatters of its gradients.
struct WeightTransfers {
  double each = 0;  // in every microbatch
  double once = 0;  // after the last
};

/// Sharded gradients are scattered after every microbatch, and sharded weights gathered going forward and going back,
/// which is why FSDP goes badly with a pipeline (Part 12, "Pipeline Parallelism").
constexpr WeightTransfers weight_transfers(Zero zero) {
  if (zero == Zero::kWeights) return {.each = 3};
  return zero == Zero::kGradients ? WeightTransfers{.each = 1, .once = 1} : WeightTransfers{.once = 2};
}

template <Number N>
class DataCost {
 public:
  DataCost(const Stage& stage, const Placement<N>& on, const Rates<N>& rates)
      : exposed_async_(rates.exposed_async), exposed_dcn_(rates.exposed_dcn), straggling_(rates.straggling) {
    const LocalParams<N> local = local_params(stage, on);
    const N half = element_bytes<N>(Dtype::kBf16);
    N transfer = transfer_time(on.links.data, "W_data", half * local.dense, symbol("L_stage", N(stage.stack.layers)));
    if (stage.expert_params > 0) {
      transfer =
          transfer + transfer_time(on.links.expert_data, "W_copies", half * local.experts, N(stage.expert_layers));
    }
    transfer_ = named("T_pass", "One gather or scatter of the stage's weights", transfer);
    const TrainingState<N> shard = sharded_state(local, on, Zero::kWeights);
    slices_ = transfer_time(on.links.slices, "W_dcn", 2 * shard.gradients, N(2));
    // The update reads and writes all the state of the parameters that this chip looks after.
    update_ = 2 * sharded_state(local, on, Zero::kNone).total() / rates.hbm;
    sharded_update_ = 2 * shard.total() / rates.hbm;
    if (on.mesh.slices > 1) {
      straggling_ = straggling_ + symbol("x_slices", N(on.job->efficiency.slice_straggling)) *
                                      log2(symbol("slices", N(on.mesh.slices)));
    }
  }

  /// `busy` is a microbatch's time, which the traffic runs beside.
  [[nodiscard]] DataTime<N> time(const N& busy, Zero zero) const {
    const WeightTransfers transfers = weight_transfers(zero);
    const auto left = [](std::string_view name, std::string_view means, const N& traffic, const N& cover,
                         const N& share) {
      return value_of(traffic) == 0 ? quantity<N>(0, kSeconds) : named(name, means, exposed(traffic, cover, share));
    };
    const N in_each = N(transfers.each) * transfer_;
    const N each = left("T_each", "Data-parallel traffic exposed in each microbatch", in_each, busy, exposed_async_);
    // The last microbatch's own transfers are on the same links, and have used up that much of its time.
    const N spare = transfers.each > 0 ? busy - min(in_each, busy) : busy;
    const N once = left("T_once", "Data-parallel traffic exposed once a step", N(transfers.once) * transfer_, spare,
                        exposed_async_);
    return {
        .each = each,
        .once = once,
        .slices = left("T_dcn", "Traffic between slices that is exposed", slices_, busy + each + once, exposed_dcn_),
        .optimizer = named("T_update", "The optimizer's update", zero == Zero::kNone ? update_ : sharded_update_),
        .straggling = straggling_};
  }

 private:
  N exposed_async_, exposed_dcn_;
  N straggling_;
  N transfer_;  // one gather of the stage's weights, or one scatter of its gradients
  N slices_;    // the AllReduce of a chip's share of the gradients
  N update_, sharded_update_;
};

template <Number N>
struct Schedule {
  N transfers;  // exposed, in each microbatch
  N bubble;
  N stragglers;
  N total;
};

/// A stage's time, in microbatches.
template <Number N>
struct Slots {
  N count;
  N interleave;
  N idle;  // the bubble
};

template <Number N>
Slots<N> slots_of(const N& stages, const N& count, const N& interleave) {
  const N idle = count * pipeline_bubble(stages, count, interleave);
  // Too few microbatches to fill the pipeline leave a gap on each lap of an interleaved one.
  const bool unfilled = value_of(count) < value_of(stages);
  return {count, interleave, unfilled ? idle + (stages - count) * (interleave - 1) / interleave : idle};
}

template <Number N>
Schedule<N> schedule(const MicrobatchTime<N>& microbatch, const DataTime<N>& data, const Rates<N>& rates,
                     const Slots<N>& slots) {
  const auto& [count, interleave, idle] = slots;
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
