#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/estimate/network.h"

// One collective on real hardware.
namespace scaling {

/// A run as its caller gives it. Counts are whole numbers, from 1.
struct StatedCollectiveRun {
  Collective collective = Collective::kAllGather;
  Chip chip;
  double chips = 1;  // that take part
  double bytes = 0;
  std::optional<double> nodes;
  std::optional<double> inner_chips;         // in a node, the GPUs between one member and the next
  std::optional<std::vector<double>> slice;  // on a torus, the shape that the members are axes of
  std::optional<bool> sharp;
};

struct CollectiveRun {
  Collective collective = Collective::kAllGather;
  double bytes = 0;
  std::variant<Slice<double>, GpuGroup<double>> network;
  Sharp sharp = Sharp::kUsual;
};

/// Refuses, by name, a field that does not suit the chip and counts that contradict each other.
CollectiveRun complete_run(const StatedCollectiveRun& stated);

CollectivePrediction<double> predict(const CollectiveRun& run);

}  // namespace scaling
