#pragma once

#include <cstdint>
#include <string_view>

namespace scaling {

/// What may stand between the digits of a numeral, besides a decimal point.
enum class Separators : std::uint8_t {
  kNoCommas,  // directly inside a call, where a comma parts the arguments
  kAll,
};

struct Numeral {
  double value = 0;
  std::uint32_t length = 0;
  bool whole = false;      // nothing but digits
  bool malformed = false;  // more digits follow a point or a comma, as in 1,23,4
};

/// Reads the numeral that `text` starts with: 4096, .5, 8.2e11, 1,024, 21 474 836, 8_388_608, 62{,}500, 2,5, 1.234,5.
Numeral scan_numeral(std::string_view text, Separators separators);

/// `significand` × 10^`exponent`, correctly rounded for the numbers that people type.
double times_power_of_ten(double significand, double exponent);

}  // namespace scaling
