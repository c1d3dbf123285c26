#pragma once

#include <cstdint>

#include "core/cost/gpu_collectives.h"

// What a real collective takes, beside the roofline that it cannot beat. The constants belong to a kind of hardware,
// and apply to the maker's link rates; docs/cost-model/collective-predictions.md says what each was fitted on.
namespace scaling {

/// A chip's own fabric: ICI on a TPU, NVLink on a GPU.
struct NetworkConstants {
  double link_efficiency = 1;   // the share of the link rate that a large collective sustains
  double sharp_efficiency = 0;  // the same when the switches do the sums; 0 where they cannot
  double launch_s = 0;          // to start and finish one collective
  double step_s = 0;            // for each hop or ring step
  double ramp_s = 0;            // the most that is lost before a transfer reaches its full rate
};

inline constexpr NetworkConstants kIci = {.link_efficiency = 0.82, .launch_s = 2e-6, .step_s = 1.3e-6};
inline constexpr NetworkConstants kAmpereNvlink = {
    .link_efficiency = 0.715, .launch_s = 10e-6, .step_s = 0.83e-6, .ramp_s = 22e-6};
inline constexpr NetworkConstants kHopperNvlink = {
    .link_efficiency = 0.79, .sharp_efficiency = 0.58, .launch_s = 5e-6, .step_s = 0.87e-6, .ramp_s = 13e-6};
inline constexpr NetworkConstants kBlackwellNvlink = {
    .link_efficiency = 0.715, .sharp_efficiency = 0.47, .launch_s = 8.3e-6, .step_s = 1.3e-6, .ramp_s = 15e-6};

inline constexpr double kInfinibandEfficiency = 0.92;
inline constexpr double kInfinibandStepSeconds = 5e-6;
/// A GPU also copies its own shard into place; each byte of that costs this much of a byte sent.
inline constexpr double kOwnShardCost = 0.42;
/// Until the ramp is paid, NCCL's low-latency protocols add this much of a transfer's time to it.
inline constexpr double kSmallMessagePenalty = 1.3;

const NetworkConstants& network_constants(const Chip& chip);

/// Which switches do an AllReduce's sums. By default NCCL uses the NVSwitches that can; InfiniBand's need setting up.
enum class Sharp : std::uint8_t { kUsual, kOff, kEverywhere };

template <Number N = double>
struct CollectivePrediction {
  N bound_s;
  N estimate_s;
  N latency_s;  // the part of the estimate that does not depend on the size
};

/// The bound keeps the (n - 1) / n factor on rings too: without it, measured runs beat it.
template <Number N>
CollectivePrediction<N> predict_on_slice(Collective collective, const N& bytes, const Slice<N>& slice);

/// `sharp` takes the place of the group's own flag. Unless it is kOff, the bound allows SHARP wherever it could be.
template <Number N>
CollectivePrediction<N> predict_on_gpus(Collective collective, const N& bytes, const GpuGroup<N>& group,
                                        Sharp sharp = Sharp::kUsual);

}  // namespace scaling
