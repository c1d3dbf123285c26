#pragma once

#include <string_view>

#include "core/hardware/chip.h"

namespace scaling {

inline const Chip& chip(std::string_view id) { return chip_named(id, Edition::kBook); }
inline const Chip& v5e() { return chip("tpu-v5e"); }

}  // namespace scaling
