#pragma once

#include "core/base/divisors.h"
#include "core/cost/gpu_collectives.h"
#include "core/cost/work.h"

// What splitting one block among chips makes it send, and how a cache splits. The book's rules, the bounds and the
// estimates all count from these.
namespace scaling {

/// In a forward pass, tensor parallelism gathers a block's input and scatters its output. An AllReduce is the two in
/// one.
template <Number N>
Collectives<N> tensor_collectives(const N& d_model) {
  return {.count = 2, .elements = 2 * d_model};
}

/// In a forward pass, expert parallelism sends a token's `copies` to their experts, and brings them back.
template <Number N>
Collectives<N> expert_collectives(const N& d_model, const N& copies) {
  return {.count = 2, .elements = 2 * copies * d_model};
}

/// The share of a token's k copies that have to travel, since it goes only once to each of the `places` (chips or
/// nodes) that hold any of its experts.
inline double share_of_copies_sent(double experts_per_token, double places) {
  return places * expected_ragged_share(experts_per_token, places) / experts_per_token;
}

/// A cache's heads, split over tensor-parallel chips ("Sharding the KV cache").
template <Number N>
struct HeadSharding {
  N kv_heads;
  N chips;

  /// The ways that the heads can go.
  [[nodiscard]] N shards() const { return min(kv_heads, chips); }

  /// The share of the cache that is on the fullest chip.
  [[nodiscard]] N fullest_share() const {
    // Where neither count divides the other, some chip's query heads reach into one more KV head's group.
    const N reach = common() == value_of(shards()) ? kv_heads : kv_heads + chips - common();
    return ceil(reach / chips) / kv_heads;
  }

  /// The chips that hold the same heads, and so may split the batch instead.
  [[nodiscard]] double copies() const { return value_of(chips) / common(); }

 private:
  [[nodiscard]] double common() const { return common_factor(value_of(kv_heads), value_of(chips)); }
};

}  // namespace scaling
