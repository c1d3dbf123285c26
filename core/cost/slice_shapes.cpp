#include "core/cost/slice_shapes.h"

#include <algorithm>
#include <cmath>

#include "core/base/input_error.h"
#include "core/base/limits.h"

namespace scaling {
namespace {

double cube_chips(const Chip& chip) {
  return chip.has(Figure::kWrapCube) ? std::pow(chip.get(Figure::kWrapCube), 3) : 0;
}

/// The factors of `count` with the least sum, and so the shortest paths.
Shape most_compact(int count, bool three_axes) {
  std::array best = {1, 1, count};
  for (int x = 1; x == 1 || (three_axes && x * x * x <= count); ++x) {
    if (count % x != 0) continue;
    const int rest = count / x;
    for (int y = x; y * y <= rest; ++y) {
      if (rest % y == 0 && x + y + rest / y < best[0] + best[1] + best[2]) best = {x, y, rest / y};
    }
  }
  Shape shape{};
  std::ranges::copy(best, shape.begin());
  return shape;
}

}  // namespace

double pod_chips(const Chip& chip) {
  return chip.get(Figure::kPodX) * chip.get(Figure::kPodY) * chip.get(Figure::kPodZ);
}

Shape usual_shape(const Chip& chip, double chips) {
  require(chips >= 1 && chips <= limits::kChips && chips == std::floor(chips),
          "A slice is a whole number of chips, from 1 to 16,777,216.");
  const double cube = cube_chips(chip);
  if (cube > 0 && std::fmod(chips, cube) == 0) {
    Shape shape = most_compact(static_cast<int>(chips / cube), true);
    for (double& length : shape) length *= chip.get(Figure::kWrapCube);
    return shape;
  }
  Shape shape = most_compact(static_cast<int>(chips), chip.ici_axes() == 3);
  std::ranges::rotate(shape, std::ranges::find_if(shape, [](double length) { return length > 1; }));
  return shape;
}

Slice<double> usual_slice(const Chip& chip, double chips) {
  // Refuses a GPU as a GPU, and not for lacking a pod.
  if (!chip.on_torus()) return make_slice<double>(chip, {chips});
  return make_slice<double>(chip, usual_shape(chip, chips));
}

std::vector<double> slice_sizes(const Chip& chip) {
  const double cube = cube_chips(chip);
  const double largest = min(pod_chips(chip), limits::kChips);
  std::vector<double> sizes = {1};
  while (true) {
    const double last = sizes.back();
    const double next = cube > 0 && 2 * last > cube ? cube * (std::floor(last / cube) + 1) : 2 * last;
    if (next > largest) return sizes;
    sizes.push_back(next);
  }
}

}  // namespace scaling
