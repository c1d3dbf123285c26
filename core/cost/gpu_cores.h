#pragma once

#include "core/cost/mistakes.h"
#include "core/hardware/chip.h"

// Vector arithmetic: the book's chapter 12, "What Is a GPU?".
namespace scaling {

/// The fp32 ALUs outside the matrix units: a GPU's CUDA cores, or those of a TPU's VPUs.
template <Number N>
N vector_alus(const Chip& chip) {
  if (chip.is_tpu) {
    return chip.get<N>(Figure::kCores) * chip.get<N>(Figure::kVpuSublanes) * chip.get<N>(Figure::kVpuLanes) *
           chip.get<N>(Figure::kVpuAlus);
  }
  const N alus = chip.get<N>(Figure::kSms) * chip.get<N>(Figure::kFp32LanesPerSm);
  // Each subpartition of an SM has one Tensor Core.
  return mistaken<N>(Mistake::kOneSubpartition) ? alus / chip.get<N>(Figure::kTensorCoresPerSm) : alus;
}

/// At one operation a cycle. Spec sheets print twice this, by counting every operation as a fused multiply-add.
template <Number N>
N vector_rate(const Chip& chip, const N& clock) {
  return vector_alus<N>(chip) * quantity<N>(mistaken<N>(Mistake::kFmaCredit) ? 2 : 1, kFlops) * clock;
}

}  // namespace scaling
