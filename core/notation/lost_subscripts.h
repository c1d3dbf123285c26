#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/notation/sharded_array.h"

// Copied from the book's page, J_X arrives as JX, which could also be a dimension's whole name.
namespace scaling {

/// How safe it is to take a name such as JX for J_X, safest first.
enum class Certainty : std::uint8_t {
  kCertain,   // J is a dimension, and JX cannot be one
  kLikely,    // it looks as the book's notation does when pasted, and no subscript has survived
  kDoubtful,  // people also name dimensions so: Nx, or JX beside I_Y
};

struct RestoredName {
  std::string name;  // as it was written; empty when nothing was restored
  Certainty certainty = Certainty::kCertain;
};

/// Splits each name that seems to end in mesh axes, in the arrays of one product or in one array. `known` are names
/// that have a length, which stay whole. Returns the least safe of its changes, for the caller to tell or ask about.
/// Refuses, with no span, if an array then uses an axis or a dimension twice.
RestoredName restore_subscripts(std::span<ShardedArray* const> arrays, std::span<const std::string> known);

}  // namespace scaling
