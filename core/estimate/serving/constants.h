#pragma once

#include "core/hardware/chip.h"

// What lies between the book's roofline and a real server, for each kind of hardware. docs/predictions.md says which
// runs these were fitted on, and which were held out. Links have constants of their own, in network_estimate.h.
namespace scaling {

struct ServingConstants {
  double hbm_efficiency;               // the share of HBM bandwidth that reading weights sustains
  double kv_efficiency;                // the same for caches
  double matmul_efficiency;            // the share of the peak rate in 16 bits
  double narrow_efficiency;            // the same in 8 bits or fewer, where scaling and power limits weigh more
  double attention_efficiency;         // the same in prefill's attention, and in latent attention
  double decode_attention_efficiency;  // the same with one query for each head
  double expert_efficiency;            // a further share, for the experts' grouped matmuls
  /// However few its tokens, a matmul takes each weight through a whole tile. That costs as much as this many more.
  double idle_rows;
  double step_s;               // the host, once in each pass
  double sequence_s;           // sampling and bookkeeping, for each sequence
  double layer_s;              // launching one layer's kernels in decode
  double prefill_layer_s;      // the same in prefill, whose shapes vary too much to replay a recorded graph
  double routing_s;            // choosing experts and sorting tokens, in each layer that has them
  double expert_s;             // starting each expert that a chip reads
  double link_share = 1;       // the share of a lone collective's bandwidth that one between matmuls gets
  double latency_share = 1;    // the same for its latency: GPU servers have quicker kernels than NCCL's rings
  double expert_exposure = 1;  // the share of the experts' AllToAlls that nothing overlaps
  /// The next weights stream into a large VMEM while a collective runs (Part 7, Appendix A).
  bool prefetches = false;
};

/// And the V100.
inline constexpr ServingConstants kAmpereServing = {
    .hbm_efficiency = 0.88,
    .kv_efficiency = 0.84,
    .matmul_efficiency = 0.74,
    .narrow_efficiency = 0.6,
    .attention_efficiency = 0.5,
    .decode_attention_efficiency = 0.04,
    .expert_efficiency = 0.95,
    .idle_rows = 46,
    .step_s = 200e-6,
    .sequence_s = 3e-6,
    .layer_s = 44e-6,
    .prefill_layer_s = 50e-6,
    .routing_s = 5e-6,
    .expert_s = 0.5e-6,
    .link_share = 0.8,
    .latency_share = 0.6,
    .expert_exposure = 0.3,
};

inline constexpr ServingConstants kHopperServing = {
    .hbm_efficiency = 0.82,
    .kv_efficiency = 0.92,
    .matmul_efficiency = 0.7,
    .narrow_efficiency = 0.52,
    .attention_efficiency = 0.55,
    .decode_attention_efficiency = 0.07,
    .expert_efficiency = 0.75,
    .idle_rows = 64,
    .step_s = 300e-6,
    .sequence_s = 10e-6,
    .layer_s = 40e-6,
    .prefill_layer_s = 85e-6,
    .routing_s = 20e-6,
    .expert_s = 1e-6,
    .latency_share = 0.85,
    .expert_exposure = 0.3,
};

/// Hopper's, but with twice the tile, and peaks that are harder to reach.
inline constexpr ServingConstants kBlackwellServing = {
    .hbm_efficiency = 0.8,
    .kv_efficiency = 0.8,
    .matmul_efficiency = 0.7,
    .narrow_efficiency = 0.45,
    .attention_efficiency = 0.4,
    .decode_attention_efficiency = 0.07,
    .expert_efficiency = 0.75,
    .idle_rows = 128,
    .step_s = 300e-6,
    .sequence_s = 10e-6,
    .layer_s = 40e-6,
    .prefill_layer_s = 85e-6,
    .routing_s = 20e-6,
    .expert_s = 1e-6,
    .latency_share = 0.85,
    .expert_exposure = 0.3,
};

/// TPU v2 to v4, with 16 MiB of VMEM a core.
inline constexpr ServingConstants kEarlyTpuServing = {
    .hbm_efficiency = 0.85,
    .kv_efficiency = 0.85,
    .matmul_efficiency = 0.77,
    .narrow_efficiency = 0.7,
    .attention_efficiency = 0.45,
    .decode_attention_efficiency = 0.2,
    .expert_efficiency = 0.7,
    .idle_rows = 76,
    .step_s = 100e-6,
    .sequence_s = 3e-6,
    .layer_s = 38e-6,
    .prefill_layer_s = 35e-6,
    .routing_s = 110e-6,
    .expert_s = 5.5e-6,
    .link_share = 0.67,
};

inline constexpr ServingConstants kTpuV5Serving = {
    .hbm_efficiency = 0.91,
    .kv_efficiency = 0.87,
    .matmul_efficiency = 0.78,
    .narrow_efficiency = 0.7,
    .attention_efficiency = 0.45,
    .decode_attention_efficiency = 0.2,
    .expert_efficiency = 0.7,
    .idle_rows = 10,
    .step_s = 100e-6,
    .sequence_s = 2e-6,
    .layer_s = 2e-6,
    .prefill_layer_s = 35e-6,
    .routing_s = 110e-6,
    .expert_s = 5.5e-6,
    .prefetches = true,
};

/// TPU v6e and 7x, whose MXUs are twice as wide.
inline constexpr ServingConstants kLaterTpuServing = {
    .hbm_efficiency = 0.82,
    .kv_efficiency = 0.72,
    .matmul_efficiency = 0.76,
    .narrow_efficiency = 0.7,
    .attention_efficiency = 0.45,
    .decode_attention_efficiency = 0.2,
    .expert_efficiency = 0.7,
    .idle_rows = 20,
    .step_s = 100e-6,
    .sequence_s = 5e-6,
    .layer_s = 60e-6,
    .prefill_layer_s = 35e-6,
    .routing_s = 110e-6,
    .expert_s = 5.5e-6,
    .link_share = 0.55,
};

inline const ServingConstants& serving_constants(const Chip& chip) {
  if (chip.id == "v100" || chip.id == "a100-80gb") return kAmpereServing;
  if (chip.id == "b200" || chip.id == "gb200") return kBlackwellServing;
  if (!chip.is_tpu) return kHopperServing;
  if (chip.id == "tpu-v2" || chip.id == "tpu-v3" || chip.id == "tpu-v4") return kEarlyTpuServing;
  return chip.id == "tpu-v5e" || chip.id == "tpu-v5p" ? kTpuV5Serving : kLaterTpuServing;
}

}  // namespace scaling
