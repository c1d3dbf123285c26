#include "core/notation/sizes.h"

namespace scaling {

Term Sizes::ways(std::string_view axes) {
  Term chips = 1;
  for (const char name : axes) chips = chips * axis(name);
  return chips;
}

Term local_length(const ShardedDimension& dimension, Sizes& sizes) {
  return sizes.dimension(dimension.name) / sizes.ways(dimension.axes);
}

Term copies(const ShardedArray& array, std::string_view mesh_axes, Sizes& sizes) {
  check_axes(array, mesh_axes);
  std::string idle(mesh_axes);
  for (const char axis : array.split_axes()) std::erase(idle, axis);
  return sizes.ways(idle);
}

}  // namespace scaling
