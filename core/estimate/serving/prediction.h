#pragma once

#include "core/base/json_field.h"
#include "core/estimate/serving/run.h"
#include "core/estimate/serving/server.h"

namespace scaling {

template <Number N>
struct ServingPrediction {
  N bound;
  ServingTime<N> estimate;
  ServingMemory<N> memory;
};

/// For `double`, and for `Term`, which records the working.
template <Number N>
ServingPrediction<N> predict_serving(const ServingRun& run);

/// `predictServing`.
Json predict_serving(const JsonField& spec);

Json to_json(const ServingTime<double>& time);
Json to_json(const ServingMemory<double>& memory, const Chip& chip);

}  // namespace scaling
