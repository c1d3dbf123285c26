#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/units/dimension.h"

namespace scaling {

inline constexpr double kSecondsInDay = 86'400;
inline constexpr double kSecondsInYear = 365.25 * kSecondsInDay;

struct Unit {
  /// What a spelling leaves open.
  enum class Doubt : std::uint8_t {
    kNone,
    kCountOrRate,  // TFLOPs: the s may be a plural, or "per second"
    kRateOrCount,  // TFLOPS: the same, but more often a rate
    kBytesOrBits,  // gb: bytes as a size, but either as a rate
  };

  double factor = 1;
  Dimension dimension;
  Doubt doubt = Doubt::kNone;
};

/// The unit that one word names, prefix and plural included: "ms", "GiB", "Gbps", "teraFLOPs", "days".
std::optional<Unit> find_unit(std::string_view word);

/// The factor of a prefix that sizes and rates take, given in lower case: "k", "gi", "tera".
std::optional<double> find_large_prefix(std::string_view prefix);

/// `unit` × `other`^`power`. Refuses a power past the limit.
Unit times_power(const Unit& unit, const Unit& other, double power);

/// A word whose doubt is kBytesOrBits, in the letter case that means bytes: "GiB" for "gib".
std::string spelt_as_bytes(std::string_view word);

}  // namespace scaling
