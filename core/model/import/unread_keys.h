#pragma once

#include <string>
#include <vector>

#include "core/model/import/config_reader.h"

namespace scaling {

/// The keys that may change the shape and were not used, in the file's order. Call it once the model has been read.
std::vector<std::string> unread_keys(ConfigReader& config);

}  // namespace scaling
