#pragma once

#include <string>
#include <string_view>

#include "core/hardware/chip.h"
#include "core/language/eval/value.h"

namespace scaling {

template <>
struct ValueTraits<Chip> {
  static constexpr std::string_view kDescription = "a chip";
  static Value member(const Chip& chip, std::string_view name);
  static std::string text(const Chip& chip) { return std::string(chip.name); }
};

}  // namespace scaling
