#pragma once

#include <array>
#include <cstdint>

#include "core/cost/roofline.h"

// How a model is run, which every layer kind's counts depend on (Part 4).
namespace scaling {

enum class Pass : std::uint8_t { kForward, kTraining };

/// kFull counts every query against every key, as the book does. kCausal counts only the pairs under the mask.
enum class Mask : std::uint8_t { kFull, kCausal };

/// What a layer keeps for the backward pass ("Gradient checkpointing").
enum class Remat : std::uint8_t {
  kNone,     // every input that a gradient needs, but for what a fused kernel rebuilds as it goes
  kMatmuls,  // the outputs of the Q, K, V, O and MLP matmuls
  kMlp,      // the outputs of the MLP matmuls
  kBlock,    // only the layer's input
};

inline constexpr std::array kRemats = {Remat::kNone, Remat::kMatmuls, Remat::kMlp, Remat::kBlock};

/// Which routed experts are counted.
enum class Experts : std::uint8_t { kAll, kUsedByAToken };

/// 2 forward, 6 in training ("Forward and reverse FLOPs").
template <Number N>
N flops_per_param(Pass pass) {
  const bool backward =
      pass == Pass::kTraining ? !mistaken<N>(Mistake::kForwardOnly) : mistaken<N>(Mistake::kWithBackward);
  return quantity<N>((backward ? 3 : 1) * value_of(multiply_add_flops<N>()), kFlops);
}

/// The book's rule of thumb: 2 or 6 FLOPs for each parameter and token.
template <Number N>
N param_flops(const N& params, const N& tokens, Pass pass) {
  return flops_per_param<N>(pass) * params * tokens;
}

}  // namespace scaling
