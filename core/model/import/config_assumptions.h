#pragma once

#include <string>
#include <vector>

#include "core/model/import/config_reader.h"
#include "core/model/model_json.h"

namespace scaling {

/// Sentences for the reader: whatever the file itself did not settle about `model`, which was read from it.
std::vector<std::string> config_assumptions(ConfigReader& config, const NamedModel& model);

}  // namespace scaling
