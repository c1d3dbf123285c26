#pragma once

#include <string>
#include <string_view>

#include "core/notation/sharded_array.h"
#include "core/working/term.h"

namespace scaling {

/// The lengths of dimensions and mesh axes, by name.
class Sizes {
 public:
  Sizes() = default;
  Sizes(const Sizes&) = delete;
  Sizes& operator=(const Sizes&) = delete;
  virtual ~Sizes() = default;

  /// Each refuses a name that it does not know.
  virtual Term dimension(const std::string& name) = 0;
  virtual Term axis(char name) = 0;

  /// The chips along these mesh axes.
  Term ways(std::string_view axes);
};

/// Shards may be fractional: the book does not pad.
Term local_length(const ShardedDimension& dimension, Sizes& sizes);

/// How many times a mesh holds each element: once for every position on the axes that split nothing.
Term copies(const ShardedArray& array, std::string_view mesh_axes, Sizes& sizes);

}  // namespace scaling
