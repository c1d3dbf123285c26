#pragma once

#include "core/working/number.h"

// How far a served model can be split (Part 7, "Distributing Inference Over Multiple Accelerators").
namespace scaling {

/// A cache splits over its heads first, and then over the batch or the sequence ("Sharding the KV cache").
template <Number N>
N kv_head_shards(const N& kv_heads, const N& chips) {
  return min(kv_heads, chips);
}

}  // namespace scaling
