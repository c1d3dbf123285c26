#pragma once

#include "core/exercise/problem.h"

// How near a number must be to pass for another.
namespace scaling {

inline constexpr double kRightShare = 0.10;
inline constexpr double kPreciseShare = 0.02;
inline constexpr double kCloseShare = 0.25;
inline constexpr double kMatchShare = 0.05;  // of a slip's value, or of a formula's at each point

/// Whether `value` is within `share` of `target`.
bool within(double value, double target, double share);

bool is_whole_number(double value);

/// The share by which an answer to the part may be off.
double margin_of(const Part& part);

/// Whether `value` is past a most-that-fit, or short of a fewest-needed.
bool cannot_work(const Part& part, double value, double target);

/// Whether `value` passes for `target` as the part's answer.
bool is_right(const Part& part, double value, double target);

/// Whether `value` is the figure that the book prints for the part, which has no margin of its own.
bool is_printed_figure(const Part& part, double value);

}  // namespace scaling
