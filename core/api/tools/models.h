#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_field.h"
#include "core/model/model_json.h"

// The package's methods on models. Each result is a valid `model`.
namespace scaling {

/// The model's object with `params`, `active_params` and `kv_bytes_per_token` (in bf16) added.
Json summarise(const NamedModel& model);

/// For a catalog id or a model's object.
Json describe_model(const JsonField& spec);

/// Every model of the catalog. The argument is not read.
Json list_models(const JsonField& unused);

/// For the text of a config.json; adds `family` and `assumptions`.
Json import_model(std::string_view config_text);

/// What must be said before an estimate for the model of `request`.
std::vector<std::string> estimate_warnings(const JsonField& request);
Json with_warnings(const std::vector<std::string>& warnings, Json result);

}  // namespace scaling
