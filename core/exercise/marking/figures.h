#pragma once

#include "core/working/term.h"

// How far apart two figures may be and still say the same thing, as people write them.
namespace scaling::marking {

/// Nearer than this, two values were worked from the same figures.
inline constexpr double kExactShare = 0.002;

/// Nearer than this, they may have been worked from two quotations of a figure, such as 1.2e12 and 1.23e12 B/s.
inline constexpr double kSameFiguresShare = 0.028;

/// Half a unit in the last digit that is not zero, as a share of the figure: 25% for 2e6, and 0.4% for 12.5.
double rounding_share(double figure);

/// Whether `figure` could be `value`, rounded and typed again.
bool retypes(double figure, double value);

/// Whether `size` base units make an everyday unit of this dimension, such as ms or GB.
bool is_unit_size(double size, Dimension dimension);

/// Whether dividing or multiplying by this number looks like a change of unit, as 3600 and 1e9 do.
bool changes_unit(double number);

/// What stands on one side of an equals sign.
struct Side {
  Term value;
  bool loose = false;      // some of its units were left out
  double numeral = 0;      // the digits that were typed, where it is one figure; otherwise 0
  double starts_from = 0;  // the first number in it
  bool converts = false;   // it has a number that changes a unit
};

enum class Agreement : std::uint8_t {
  kSame,     // but for rounding
  kCarries,  // the same in another unit, or the start of the next operation, as in "2 * 3 = 6 / 2"
  kDiffers,
};

Agreement agreement_of(const Side& left, const Side& right, bool roughly);

}  // namespace scaling::marking
