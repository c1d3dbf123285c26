#include "core/units/shortest_decimal.h"

#include <array>
#include <charconv>

namespace scaling {

std::string shortest_decimal(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific).ptr};
}

}  // namespace scaling
