#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/model/model_json.h"

// The models of models.json. The tutor module must not use these: they would take it past its size limit.
namespace scaling {

std::span<const NamedModel> models();

/// By id, or by the id of a later release with the same shape; null when there is none.
const NamedModel* find_model(std::string_view id);

/// As find_model, but refuses an unknown id.
const NamedModel& model_named(std::string_view id);

std::string unknown_model_message(std::string_view id);

}  // namespace scaling
