#pragma once

#include "core/base/json_field.h"
#include "core/estimate/predict_collective.h"

namespace scaling {

/// Refuses an unknown field, and whatever `complete_run` does.
CollectiveRun read_collective_run(const JsonField& spec);

/// `predictCollective`.
Json predict_collective(const JsonField& spec);

}  // namespace scaling
