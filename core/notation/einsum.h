#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/notation/lost_subscripts.h"
#include "core/notation/sharded_array.h"

// A product of two arrays: the book's chapter 4, "Counting Dots".
//
//   product = inputs "->" array | array "=" inputs | letters "," letters "->" letters
//   inputs  = array "*" [the contracted dimension, as a subscript] array
namespace scaling {

/// A dimension of both inputs is a batch dimension if the output has it, and is contracted if not.
struct Einsum {
  ShardedArray left;
  ShardedArray right;
  ShardedArray out;
};

/// Refuses an output dimension that neither input has, and an input dimension that appears nowhere else.
Einsum make_einsum(ShardedArray left, ShardedArray right, ShardedArray out);

/// "A[I_X, J] * B[J, K] -> C[I_X, K]", or NumPy's "ij,jk->ik", whose letters become capitals. A refusal has the span.
Einsum parse_einsum(std::string_view text);

struct PastedEinsum {
  Einsum einsum;
  RestoredName restored;
};

/// The same for text that may have lost its subscripts. `known` is as for restore_subscripts.
PastedEinsum parse_pasted_einsum(std::string_view text, std::span<const std::string> known);

/// What parse_einsum reads.
std::string to_text(const Einsum& einsum);

/// Each dimension once, as the inputs split it.
std::vector<ShardedDimension> all_dimensions(const Einsum& einsum);

}  // namespace scaling
