#pragma once

#include "core/cost/mistakes.h"
#include "core/hardware/chip.h"

// What one port of a GPU cluster can send, one way: the book's chapter 12, "Networking". The rules for its switches
// and trees are in worked_problems/functions/gpu_functions.json.
namespace scaling {

inline Term nvlink_port_bandwidth(const Chip& chip) {
  const Term one_way = chip.get<Term>(Figure::kNvlinkPortBandwidth);
  return mistaken(Mistake::kTwoWayLinks) ? 2 * one_way : one_way;
}

/// Spec sheets give this one in bits a second.
inline Term infiniband_port_bandwidth(const Chip& chip) {
  const Term in_bytes = chip.get<Term>(Figure::kIbPortBandwidth);
  return mistaken(Mistake::kBitsAsBytes) ? 8 * in_bytes : in_bytes;
}

}  // namespace scaling
