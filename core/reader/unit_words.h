#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/units/dimension.h"

namespace scaling {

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

/// Whether it is a unit of time that could not be a symbol: "sec" and "days", but not "s" or "d".
bool is_time_word(std::string_view word);

/// The factor of a prefix that stands alone after a number: "k", "M", "Gi".
std::optional<double> find_suffix(std::string_view word);

/// The unit or number word that `word` is most likely a misspelling of, or "".
std::string nearest_unit(std::string_view word);

}  // namespace scaling
