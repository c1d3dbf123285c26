#include <array>
#include <cmath>

#include "core/base/divisors.h"
#include "core/base/limits.h"
#include "core/language/builtins/functions.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

using A = const Arguments&;

Value fold(A a, Term (*combine)(const Term&, const Term&)) {
  Term result = a[0];
  for (std::size_t i = 1; i < a.size(); ++i) result = combine(result, a[i]);
  return result;
}

/// The label whose value lies furthest in the direction of `sign`; the earliest on a tie.
Value extreme_label(A a, int sign) {
  require(a.size() % 2 == 0, "Each label needs a value after it.");
  std::size_t best = 0;
  for (std::size_t i = 2; i < a.size(); i += 2) {
    if (compare(a[i + 1], a[best + 1]) == sign) best = i;
  }
  Value label = a.text(best);
  for (std::size_t i = 0; i < a.size(); i += 2) {
    if (i != best) label = label.because(recorded_comparison(a[best + 1], a[i + 1]).node);
  }
  return label;
}

void append(List& list, const Value& item) {
  if (list.items.size() >= limits::kListLength) refuse(ErrorCode::kLimit, "A list is past the limit of 4,096 items.");
  WorkBudget::spend(1);
  list.items.push_back(item);
}

Value list_of(A a) {
  List list;
  for (std::size_t i = 0; i < a.size(); ++i) {
    require(!a.value(i).is<List>(), "A list cannot hold another list.");
    append(list, a.value(i));
  }
  return list;
}

Value range(A a) {
  const Unrecorded quiet;
  const Term step = a.number_or(2, 1);
  require(step.value > 0, "A range's step must be above zero.");
  List list;
  for (int i = 0; a[0] + step * i <= a[1]; ++i) {
    const Term item = a[0] + step * i;
    append(list, Term(item.value, item.dimension));
  }
  return list;
}

Value powers_of_two(A a) {
  List list;
  const auto last = static_cast<int>(floor(log2(a[1].value)));
  for (auto power = static_cast<int>(ceil(log2(a[0].value))); power <= last; ++power) {
    append(list, Term(std::ldexp(1.0, power)));
  }
  return list;
}

Value divisors_of(A a) {
  const double number = std::rint(a[0].value);
  WorkBudget::spend(static_cast<std::size_t>(std::fmin(std::sqrt(number), 1e9)));
  List list;
  for (const double divisor : divisors(number)) append(list, Term(divisor));
  return list;
}

constexpr auto kBasicFunctions = std::to_array<Function>({
    /// The largest.
    {"max", "x, others...", [](A a) { return fold(a, max); }},
    /// The smallest.
    {"min", "x, others...", [](A a) { return fold(a, min); }},
    /// The square root.
    {"sqrt", "x", [](A a) -> Value { return sqrt(a[0]); }},
    /// The logarithm to base 2.
    {"log2", "x", [](A a) -> Value { return log2(a[0]); }},
    /// The magnitude.
    {"abs", "x", [](A a) -> Value { return max(a[0], -a[0]); }},
    /// Rounds up.
    {"ceil", "x", [](A a) -> Value { return ceil(a[0]); }},
    /// Rounds down.
    {"floor", "x", [](A a) -> Value { return floor(a[0]); }},
    /// Rounds to the nearest whole number.
    {"round", "x", [](A a) -> Value { return floor(a[0] + Term(0.5, a[0].dimension)); }},
    /// The smallest power of two that is at least n.
    {"next_power_of_two", "n: count", [](A a) -> Value { return next_power_of_two(a[0]); }},
    /// Whether part goes into whole exactly.
    {"divides", "part: count, whole: count",
     [](A a) -> Value { return floor(a[1].value / a[0].value) == ceil(a[1].value / a[0].value); }},
    /// Evaluates one of two values.
    {"if", "condition, then, otherwise", nullptr},
    /// Of pairs of a label and a value, the label of the largest.
    {"slowest", "label, time, others...", [](A a) { return extreme_label(a, 1); }},
    /// Likewise, the label of the smallest.
    {"fastest", "label, time, others...", [](A a) { return extreme_label(a, -1); }},
    /// A list of values.
    {"list", "items...", list_of},
    /// The list from first to last, both included.
    {"range", "first, last, step?", range},
    /// The list of powers of two from low to high.
    {"powers_of_two", "low: count, high: count", powers_of_two},
    /// The list of the divisors of n, rising.
    {"divisors", "n: whole", divisors_of},
    /// The first item for which the condition holds, with name standing for it.
    {"first", "name, list, condition", nullptr},
    /// Likewise, the last.
    {"last", "name, list, condition", nullptr},
    /// The item that makes the value smallest.
    {"argmin", "name, list, value", nullptr},
    /// The item that makes the value largest.
    {"argmax", "name, list, value", nullptr},
});

}  // namespace

std::span<const Function> basic_functions() { return kBasicFunctions; }

}  // namespace scaling
