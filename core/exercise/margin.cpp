#include "core/exercise/margin.h"

#include <cmath>

namespace scaling {

bool within(double value, double target, double share) {
  constexpr double kSlack = 1e-9;
  return std::abs(value - target) <= (share + kSlack) * std::abs(target);
}

bool is_whole_number(double value) { return within(value, std::round(value), 0); }

double margin_of(const Part& part) {
  if (part.exact) return 0;
  return part.precise ? kPreciseShare : kRightShare;
}

bool cannot_work(const Part& part, double value, double target) {
  if (part.limit == Limit::kNone || within(value, target, 0)) return false;
  return (value > target) == (part.limit == Limit::kMost);
}

bool is_right(const Part& part, double value, double target) {
  if (part.limit != Limit::kNone && (!is_whole_number(value) || cannot_work(part, value, target))) return false;
  return within(value, target, margin_of(part));
}

bool is_printed_figure(const Part& part, double value) {
  constexpr double kPrintedShare = 0.015;
  return part.book && within(value, part.book->number, part.exact || part.limit != Limit::kNone ? 0 : kPrintedShare);
}

}  // namespace scaling
