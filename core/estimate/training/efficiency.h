#pragma once

#include "core/hardware/chip.h"

// What separates the estimate of a training step from its bound. The constants belong to a kind of hardware and the
// software that usually runs on it, never to a model or a run; docs/predictions.md says what they were fitted on.
// Links' efficiencies and latencies are in network_estimate.h.
namespace scaling {

struct TrainingEfficiency {
  double matmul = 1;              // the share of the peak rate that a large 16-bit matmul sustains
  double attention = 1;           // the same for a fused attention kernel
  double experts = 1;             // routed experts' matmuls against dense ones: ragged shapes and uneven routing
  double narrow = 1;              // matmuls in 8 bits or fewer against 16-bit ones: they also scale and cast
  double attention_block = 0;     // attention works on whole blocks of this many keys, masked or not
  double activation_passes = 0;   // how often each activation crosses HBM in kernels that are not matmuls
  double routing_passes = 0;      // further crossings for a token's copies, to sort them by expert and sum them
  double layer_latency_s = 0;     // kernel launches, for one layer and one microbatch
  double routing_host_s = 0;      // the host's time to issue the many small kernels of a layer with experts
  double exposed_blocking = 0;    // the share that math cannot hide, of traffic that the next matmul waits for
  double exposed_async = 0;       // the same for weights and gradients, which can travel early or late
  double exposed_dcn = 0;         // the same for gradients that cross between slices
  double straggling = 0;          // a step waits for the slowest chip: its growth each time the chips double
  double slice_straggling = 0;    // further growth each time the slices double, for they share the DCN
  bool prunes_recompute = false;  // the compiler drops a recomputed down projection, which no gradient needs
};

inline constexpr TrainingEfficiency kTpuTraining = {.matmul = 0.9,
                                                    .attention = 0.5,
                                                    .experts = 0.6,
                                                    .narrow = 0.75,
                                                    .attention_block = 512,
                                                    .activation_passes = 4,
                                                    .routing_passes = 20,
                                                    .layer_latency_s = 30e-6,
                                                    .exposed_blocking = 0.8,
                                                    .exposed_async = 0.2,
                                                    .exposed_dcn = 0.65,
                                                    .straggling = 0.002,
                                                    .slice_straggling = 0.018,
                                                    .prunes_recompute = true};
/// From v6e on, the MXU is twice as wide and harder to fill.
inline constexpr TrainingEfficiency kWideTpuTraining = {.matmul = 0.8,
                                                        .attention = 0.45,
                                                        .experts = 0.7,
                                                        .narrow = 0.75,
                                                        .attention_block = 1024,
                                                        .activation_passes = 7,
                                                        .routing_passes = 40,
                                                        .layer_latency_s = 30e-6,
                                                        .exposed_blocking = 0.8,
                                                        .exposed_async = 0.12,
                                                        .exposed_dcn = 0.65,
                                                        .straggling = 0.002,
                                                        .slice_straggling = 0.018,
                                                        .prunes_recompute = true};
inline constexpr TrainingEfficiency kAmpereTraining = {.matmul = 0.78,
                                                       .attention = 0.42,
                                                       .experts = 0.9,
                                                       .narrow = 0.95,
                                                       .attention_block = 128,
                                                       .activation_passes = 12,
                                                       .routing_passes = 15,
                                                       .layer_latency_s = 150e-6,
                                                       .routing_host_s = 8e-3,
                                                       .exposed_blocking = 1,
                                                       .exposed_async = 0.15,
                                                       .straggling = 0.004};
inline constexpr TrainingEfficiency kHopperTraining = {.matmul = 0.68,
                                                       .attention = 0.3,
                                                       .experts = 0.9,
                                                       .narrow = 0.95,
                                                       .attention_block = 128,
                                                       .activation_passes = 12,
                                                       .routing_passes = 15,
                                                       .layer_latency_s = 150e-6,
                                                       .routing_host_s = 8e-3,
                                                       .exposed_blocking = 0.4,
                                                       .exposed_async = 0.15,
                                                       .straggling = 0.006};
inline constexpr TrainingEfficiency kBlackwellTraining = {.matmul = 0.7,
                                                          .attention = 0.42,
                                                          .experts = 0.5,
                                                          .narrow = 0.95,
                                                          .attention_block = 128,
                                                          .activation_passes = 14,
                                                          .routing_passes = 30,
                                                          .layer_latency_s = 150e-6,
                                                          .routing_host_s = 8e-3,
                                                          .exposed_blocking = 0.4,
                                                          .exposed_async = 0.15,
                                                          .straggling = 0.006};

inline constexpr double kTrainingHbmEfficiency = 0.8;

/// Volta is taken to be like Ampere.
inline const TrainingEfficiency& training_efficiency(const Chip& chip) {
  if (chip.is_tpu) return chip.id == "tpu-v6e" || chip.id == "tpu-7x" ? kWideTpuTraining : kTpuTraining;
  if (chip.id == "v100" || chip.id == "a100-80gb") return kAmpereTraining;
  return chip.id == "b200" || chip.id == "gb200" ? kBlackwellTraining : kHopperTraining;
}

}  // namespace scaling
