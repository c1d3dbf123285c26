#include "core/units/dimension.h"

#include <cmath>
#include <cstdlib>
#include <utility>

#include "core/base/input_error.h"
#include "core/base/text.h"

namespace scaling {
namespace {

struct NamedDimension {
  std::string_view unit;
  Dimension dimension;
  std::string_view description;
};

constexpr auto kNamed = std::to_array<NamedDimension>({
    {"", kCount, "a plain number"},
    {"%", kCount, "a share"},
    {"s", kSeconds, "a time"},
    {"B", kBytes, "a size"},
    {"FLOP", kFlops, "a count of FLOPs"},
    {"FLOP/s", kFlopRate, "a FLOP rate"},
    {"B/s", kBandwidth, "a bandwidth"},
    {"FLOP/B", kIntensity, "an intensity in FLOPs per byte"},
    {"B/FLOP", {.flops = -1, .bytes = 1}, "bytes per FLOP"},
    {"1/s", kPerSecond, "a rate per second"},
    {"Hz", kPerSecond, "a frequency"},
    {"USD", kDollars, "a cost in dollars"},
    {"USD/s", kDollarRate, "a price per unit of time"},
});

std::int8_t checked_power(int power) {
  constexpr int kLargestPower = 24;
  if (std::abs(power) > kLargestPower) refuse(ErrorCode::kLimit, "A unit is raised past the limit, a power of 24.");
  return static_cast<std::int8_t>(power);
}

std::int8_t scaled_power(std::int8_t power, double exponent) {
  if (power == 0) return 0;
  const double scaled = power * exponent;
  if (scaled != std::round(scaled)) refuse(ErrorCode::kDimension, "This power leaves a fraction of a unit.");
  return checked_power(static_cast<int>(std::fmax(-100, std::fmin(100, scaled))));
}

}  // namespace

Dimension operator*(Dimension a, Dimension b) {
  if (b == kCount) return a;
  return {checked_power(a.flops + b.flops), checked_power(a.bytes + b.bytes), checked_power(a.dollars + b.dollars),
          checked_power(a.seconds + b.seconds)};
}

Dimension operator/(Dimension a, Dimension b) {
  if (b == kCount) return a;
  return {checked_power(a.flops - b.flops), checked_power(a.bytes - b.bytes), checked_power(a.dollars - b.dollars),
          checked_power(a.seconds - b.seconds)};
}

Dimension raised(Dimension base, double exponent) {
  return {scaled_power(base.flops, exponent), scaled_power(base.bytes, exponent), scaled_power(base.dollars, exponent),
          scaled_power(base.seconds, exponent)};
}

std::string base_unit(Dimension dimension) {
  const auto powers = std::to_array<std::pair<std::string_view, int>>(
      {{"FLOP", dimension.flops}, {"B", dimension.bytes}, {"USD", dimension.dollars}, {"s", dimension.seconds}});
  std::string above;
  std::string below;
  for (const auto& [symbol, power] : powers) {
    if (power == 0) continue;
    std::string& side = power > 0 ? above : below;
    if (power < 0) side += '/';
    if (power > 0 && !side.empty()) side += '*';
    side += symbol;
    if (std::abs(power) > 1) side += concat({"^", std::to_string(std::abs(power))});
  }
  return concat({above.empty() && !below.empty() ? "1" : "", above, below});
}

Dimension dimension_of(std::string_view unit) {
  for (const NamedDimension& named : kNamed) {
    if (named.unit == unit) return named.dimension;
  }
  refuse(ErrorCode::kUnknownName,
         concat({in_quotes(unit),
                 " is not a base unit. Use s, B, FLOP, FLOP/s, B/s, FLOP/B, Hz, 1/s, USD, or \"\" for a count."}));
}

std::string describe(Dimension dimension) {
  for (const NamedDimension& named : kNamed) {
    if (named.dimension == dimension) return std::string(named.description);
  }
  return concat({"a quantity in ", base_unit(dimension)});
}

}  // namespace scaling
