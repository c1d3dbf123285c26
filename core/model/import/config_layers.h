#pragma once

#include <optional>

#include "core/model/import/config_reader.h"
#include "core/model/stated_stack.h"

namespace scaling {

/// Fills in the attention, MLPs, experts and windows of `flat`, which already has its layers and d_model. Gives a stack
/// for whatever a flat model cannot say.
std::optional<StatedStack> read_config_layers(ConfigReader& config, FlatModel& flat);

}  // namespace scaling
