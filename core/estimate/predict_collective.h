#pragma once

#include <variant>

#include "core/base/json_field.h"
#include "core/estimate/network.h"

// One collective on real hardware, from the package's `CollectiveRun`.
namespace scaling {

struct CollectiveRun {
  Collective collective = Collective::kAllGather;
  double bytes = 0;
  std::variant<Slice<double>, GpuGroup<double>> network;
  Sharp sharp = Sharp::kUsual;
};

/// Refuses an unknown field, one that does not suit the chip, and counts that contradict each other.
CollectiveRun read_collective_run(const JsonField& run);

CollectivePrediction<double> predict(const CollectiveRun& run);

/// `{ bound_s, estimate_s, latency_s, network }`.
Json predict_collective(const JsonField& run);

}  // namespace scaling
