#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace scaling {

/// The functions of the first release, in the order in which they are listed. Nothing is ever added here. Any other
/// function gives way to a sheet's own function or value of its name, so that a new one cannot break an old file.
// clang-format off
inline constexpr auto kReservedNames = std::to_array<std::string_view>({
    "max", "min", "sqrt", "log2", "abs", "ceil", "floor", "round", "next_power_of_two", "divides", "if", "slowest",
    "fastest", "list", "range", "powers_of_two", "divisors", "first", "last", "argmin", "argmax", "array_bytes",
    "matmul_flops", "matmul", "flop_rate", "bandwidth", "per_chip", "over_chips", "overlapped", "attainable_rate",
    "critical_batch", "exact_critical_batch", "local_bytes", "copies", "split_over", "ways", "einsum_flops",
    "sharded_matmul", "slice", "ring", "line", "wrapped", "unwrapped", "with_ring_factor", "without_ring_factor",
    "all_gather", "reduce_scatter", "all_reduce", "all_to_all", "collective", "ici_bandwidth", "ici_links", "hops",
    "hops_to", "vector_alus", "vector_rate", "gpu_group", "gpu_node", "sharp", "gpu_egress", "node_egress",
    "replica_egress", "ragged_all_to_all", "expected_ragged_share", "nvlink_capacity", "nvswitch_capacity",
    "infiniband_capacity", "bisection_bandwidth", "fat_tree", "gather_traffic", "sharp_traffic", "transformer", "tied",
    "ungated", "with_norms", "with_experts", "params", "active_params", "mlp_params", "attention_params",
    "vocab_params", "forward_flops", "training_flops", "attention_flops", "attention_bytes", "kv_bytes", "kv_cache",
    "checkpoint_bytes", "mlp_checkpoint_bytes", "padded", "hlo_shape", "adam_bytes", "state_bytes", "full_state_bytes",
    "training_time", "flops_utilisation", "rental_cost", "axes_bandwidth", "layer_math_time", "layer_fsdp_time",
    "layer_tensor_time", "layer_expert_time", "pipeline_transfer_time", "pipeline_bubble", "data_critical_batch",
    "tensor_parallel_limit", "mixed_parallelism", "mixed_critical_batch", "best_fsdp_ways", "fsdp_load", "tensor_load",
    "mixed_load", "batch_kv_bytes", "serving_bytes", "live_activation_bytes", "chips_filled", "smallest_slice",
    "hbm_read_time", "forward_time", "decode_server", "decode_step", "batch_within", "best_batch", "best_rate",
    "expert_critical_batch", "token_rate", "query_rate", "server_ratio", "tokens_freed", "speculative_time",
    "split_matmul", "compute_bound_ways", "memory_bound_ways", "kv_head_shards", "torus_mlp", "two_d_time",
});
// clang-format on

inline bool is_reserved(std::string_view name) {
  return std::ranges::find(kReservedNames, name) != kReservedNames.end();
}

}  // namespace scaling
