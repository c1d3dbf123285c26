#pragma once

#include "core/base/json_field.h"
#include "core/estimate/training/prediction.h"

// A training run in JSON. Replies repeat the `model` and the `chip` of `request` as its caller wrote them.
namespace scaling {

/// From a run or a planner's request, with the maker's figures. Refuses an unknown field, an impossible value, and
/// whatever `complete_job` does. `limit` is left for the planner to read.
TrainingJob read_training_job(const JsonField& request);

/// The `run` that states this layout in full.
Json run_json(const JsonField& request, const TrainingJob& job, const TrainingLayout& layout);

/// A prediction, with the `run` that it is for.
Json prediction_json(const JsonField& request, const TrainingJob& job, const TrainingLayout& layout,
                     const TrainingPrediction<double>& prediction);

/// `predictTraining`.
Json predict_training(const JsonField& run);

}  // namespace scaling
