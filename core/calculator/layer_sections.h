#pragma once

#include <vector>

#include "core/calculator/report.h"
#include "core/model/model_json.h"
#include "core/units/dtype.h"

// The parts of the `transformer` calculator's report that show how a model's layers differ.
namespace scaling::calculator {

/// A cell for each block, coloured by its kind.
void add_layer_pattern(Report& report, const NamedModel& named);

/// What each kind holds and caches, in all its layers together.
void add_layer_kinds(Report& report, const Model& model, double context, Dtype kv_dtype);

void add_cache_plot(Report& report, const Model& model, double context, Dtype kv_dtype);

/// Powers of two from a short context to a long one, and as far as `context` if that is outside them.
std::vector<double> plotted_contexts(double context);

}  // namespace scaling::calculator
