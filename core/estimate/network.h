#pragma once

#include <cstdint>

#include "core/cost/gpu_collectives.h"
#include "core/hardware/calibration.h"

// What a real collective takes, beside the roofline that it cannot beat. See docs/cost-model/collective-predictions.md.
namespace scaling {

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
