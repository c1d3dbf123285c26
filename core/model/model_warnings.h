#pragma once

#include <optional>
#include <string>

#include "core/model/model_json.h"

// What must stand at the top of a result about a model.
namespace scaling {

/// For any figure, if its config.json had keys that were not read, or is of a family that we do not know.
std::optional<std::string> guess_warning(const NamedModel& model);

/// For an estimate, if the model has parts that no run in tests/data has.
std::optional<std::string> unmeasured_warning(const Model& model);

}  // namespace scaling
