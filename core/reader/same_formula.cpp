#include "core/reader/same_formula.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/random.h"
#include "core/reader/reading.h"
#include "core/working/number.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

constexpr int kPoints = 240;
constexpr double kTolerance = 1e-9;

/// Seeded values for the symbols. Small whole numbers tell N - 1 from N. The wider spreads, up to thirty powers of ten,
/// reach the far side of a max or min even where a constant such as 3.94e14 decides it.
double next_value(Random& random, int point) {
  const double share = random.next();
  switch (point % 4) {
    case 0:
      return 2 + std::floor(share * 11);
    case 1:
      return std::round(std::pow(10.0, 5 * share));
    case 2:
      return std::round(std::pow(10.0, 16 * share));
    default:
      return std::pow(10.0, 30 * share - 10);
  }
}

/// A value, and how large the terms were that went into it, which bounds its rounding error.
struct Estimate {
  double value = 0;
  double size = 0;
};

Estimate estimate(const Expression& formula, Scope& scope) {
  using Kind = Expression::Kind;
  const bool is_sum = formula.kind == Kind::kAdd || formula.kind == Kind::kSubtract;
  if (!is_sum && formula.kind != Kind::kMultiply && formula.kind != Kind::kDivide) {
    const double value = evaluate(formula, scope).number().value;
    return {value, std::abs(value)};
  }
  const auto [a, a_size] = estimate(formula.operands[0], scope);
  const auto [b, b_size] = estimate(formula.operands[1], scope);
  if (formula.kind == Kind::kMultiply) return {a * b, a_size * b_size};
  if (formula.kind == Kind::kDivide) return {(Term(a) / b).value, a_size / std::abs(b) * (b_size / std::abs(b))};
  return {formula.kind == Kind::kAdd ? a + b : a - b, a_size + b_size};
}

}  // namespace

bool same_formula(std::string_view text, std::string_view other, std::span<const std::string> symbols) {
  const Expression first = read_formula(text, symbols);
  const Expression second = read_formula(other, symbols);
  const Unrecorded quiet;
  const WorkBudget one_for_all_points;
  Random random(1);
  Variables values;
  std::optional<InputError> undefined;
  bool compared = false;
  for (int point = 0; point < kPoints; ++point) {
    for (const std::string& symbol : symbols) values.set(symbol, Term(next_value(random, point)));
    try {
      const Estimate a = estimate(first, values);
      const Estimate b = estimate(second, values);
      if (!std::isfinite(a.size + b.size)) continue;
      if (std::abs(a.value - b.value) > kTolerance * std::abs(a.value) + kRoundingError * (a.size + b.size)) {
        return false;
      }
      compared = true;
    } catch (const InputError& error) {
      // Such as a division by N - M where the two happen to be equal.
      if (error.code != ErrorCode::kImpossible) throw;
      undefined = error;
    }
  }
  if (!compared && undefined) throw *std::move(undefined);
  return compared;
}

}  // namespace scaling
