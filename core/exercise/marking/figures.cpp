#include "core/exercise/marking/figures.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/exercise/margin.h"

namespace scaling::marking {
namespace {

/// Two sides may be worked from figures that were rounded differently, such as 70e9 and 70.55e9 parameters.
constexpr double kSidesShare = 0.05;
constexpr double kRoughShare = 0.15;

constexpr std::array kLongTimes = {60.0, 3'600.0, 86'400.0, 604'800.0, 2'592'000.0, 31'557'600.0};
constexpr std::array kShortTimes = {1e-3, 1e-6, 1e-9};
constexpr std::array kPrefixes = {1e3, 1e6, 1e9, 1e12, 1e15, 1e18, 1e21, 0x1p10, 0x1p20, 0x1p30, 0x1p40};
constexpr double kPercent = 0.01;

template <class Test>
bool any_unit_size(Dimension dimension, const Test& test) {
  const bool timed = dimension == kSeconds || dimension == kCount;
  if (timed && (std::ranges::any_of(kLongTimes, test) || std::ranges::any_of(kShortTimes, test))) return true;
  return dimension != kSeconds && (std::ranges::any_of(kPrefixes, test) || (dimension == kCount && test(kPercent)));
}

/// "64 MB" is often written for 64 MiB.
bool mixes_prefixes(double value, const Side& figure, double share) {
  const double thousands = std::rint(std::log10(std::abs(figure.value.value / figure.numeral)) / 3);
  const double drift = std::pow(1.024, thousands);
  return within(value, figure.value.value * drift, share) || within(value * drift, figure.value.value, share);
}

bool is_same_figure(const Side& left, const Side& right, double share) {
  const double value = left.value.value;
  if (within(value, right.value.value, share)) return true;
  if (right.numeral == 0) return false;
  const bool made_whole = std::floor(value) == right.value.value || std::ceil(value) == right.value.value;
  return (made_whole && right.value.dimension == kCount) || mixes_prefixes(value, right, share);
}

}  // namespace

double rounding_share(double figure) {
  constexpr int kMostDigits = 8;
  const double size = std::abs(figure);
  if (size == 0) return 0;
  double unit = std::pow(10.0, std::floor(std::log10(size)));
  for (int digits = 1; digits < kMostDigits && !within(std::rint(size / unit) * unit, size, 0); ++digits) unit /= 10;
  return unit / 2 / size;
}

bool retypes(double figure, double value) {
  // A unit such as days hides how many digits were typed, and one digit alone could be almost anything.
  return within(value, figure, std::clamp(rounding_share(figure), 0.015, 0.12));
}

bool is_unit_size(double size, Dimension dimension) {
  constexpr double kShare = 0.1;
  return any_unit_size(dimension, [&](double unit) { return within(size, unit, kShare); });
}

bool changes_unit(double number) {
  constexpr double kShare = 0.005;
  constexpr double kHoursInDay = 24;
  return number == kHoursInDay || number * kPercent == 1 ||
         any_unit_size(kCount, [&](double unit) { return within(number, unit, kShare); });
}

Agreement agreement_of(const Side& left, const Side& right, bool roughly) {
  const double rounding = std::max(rounding_share(left.numeral), rounding_share(right.numeral));
  const double share = std::max(roughly ? kRoughShare : kSidesShare, rounding + 0.01);
  if (is_same_figure(left, right, share)) return Agreement::kSame;

  // Sides of different kinds are more likely misread than miscalculated.
  if (!left.loose && !right.loose && left.value.dimension != right.value.dimension) return Agreement::kCarries;
  const double value = left.value.value;
  if (right.numeral == 0 && retypes(right.starts_from, value)) return Agreement::kCarries;
  const bool in_its_unit = right.numeral != 0 && within(value, right.numeral, share);
  if (in_its_unit && (left.loose || left.converts)) return Agreement::kCarries;
  const auto rescales = [&](double unit) {
    return within(value, right.value.value * unit, share) || within(value * unit, right.value.value, share);
  };
  // With no unit on the right it may be in any, and a figure on the left may be as well.
  const bool any_unit = right.loose || right.converts || (left.loose && left.numeral != 0);
  const Dimension dimension = left.loose ? right.value.dimension : left.value.dimension;
  return any_unit && any_unit_size(dimension, rescales) ? Agreement::kCarries : Agreement::kDiffers;
}

}  // namespace scaling::marking
