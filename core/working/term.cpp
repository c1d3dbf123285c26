#include "core/working/term.h"

#include <cmath>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/working/number.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

Term result(Operation operation, double value, Dimension dimension, const Term& a, const Term& b = {}) {
  if (!std::isfinite(value)) refuse(ErrorCode::kImpossible, "The result is too large to be a number.");
  Recording* recording = Recording::active();
  return {value, dimension, recording != nullptr ? recording->add(operation, {value, dimension}, a, b) : 0};
}

// A bare zero fits any dimension, so that max(0, spare_bytes) and sums that start from 0 work.
Dimension shared_dimension(const Term& a, const Term& b, std::string_view verb) {
  if (a.dimension == b.dimension || (b.value == 0 && b.dimension == kCount)) return a.dimension;
  if (a.value == 0 && a.dimension == kCount) return b.dimension;
  refuse(ErrorCode::kDimension, concat({"The units do not fit: you cannot ", verb, " ", describe(a.dimension), " and ",
                                        describe(b.dimension), "."}));
}

// An unrecorded 1 or 0 is where a product or a sum started, and would only clutter the working.
bool is_bare(const Term& term, double value) {
  return term.node == 0 && term.value == value && term.dimension == kCount;
}

Term chosen(Operation operation, const Term& a, const Term& b, bool first) {
  branches_taken() = branches_taken() * 31 + (first ? 1 : 2);
  return result(operation, first ? a.value : b.value, shared_dimension(a, b, "compare"), a, b);
}

}  // namespace

Term operator+(const Term& a, const Term& b) {
  if (is_bare(a, 0)) return b;
  if (is_bare(b, 0)) return a;
  return result(Operation::kAdd, a.value + b.value, shared_dimension(a, b, "add"), a, b);
}

Term operator-(const Term& a, const Term& b) {
  if (is_bare(b, 0)) return a;
  return result(Operation::kSubtract, a.value - b.value, shared_dimension(a, b, "take the difference of"), a, b);
}

Term operator*(const Term& a, const Term& b) {
  if (is_bare(a, 1)) return b;
  if (is_bare(b, 1)) return a;
  return result(Operation::kMultiply, a.value * b.value, a.dimension * b.dimension, a, b);
}

Term operator/(const Term& a, const Term& b) {
  if (is_bare(b, 1)) return a;
  require(b.value != 0, "This divides by zero.");
  return result(Operation::kDivide, a.value / b.value, a.dimension / b.dimension, a, b);
}

Term operator-(const Term& a) { return result(Operation::kNegate, -a.value, a.dimension, a); }

Term max(const Term& a, const Term& b) { return chosen(Operation::kMax, a, b, a.value >= b.value); }

Term min(const Term& a, const Term& b) { return chosen(Operation::kMin, a, b, a.value <= b.value); }

Term pow(const Term& base, const Term& exponent) {
  if (exponent.dimension != kCount) refuse(ErrorCode::kDimension, "An exponent cannot have a unit.");
  require(base.value >= 0 || exponent.value == std::round(exponent.value),
          "A negative number has no fractional power.");
  require(base.value != 0 || exponent.value >= 0, "This divides by zero.");
  return result(Operation::kPower, std::pow(base.value, exponent.value), raised(base.dimension, exponent.value), base,
                exponent);
}

Term sqrt(const Term& a) {
  require(a.value >= 0, "A negative number has no square root.");
  return result(Operation::kSqrt, std::sqrt(a.value), raised(a.dimension, 0.5), a);
}

Term log2(const Term& a) {
  if (a.dimension != kCount) refuse(ErrorCode::kDimension, "A logarithm takes a plain number.");
  require(a.value > 0, "A logarithm takes a number above zero.");
  return result(Operation::kLog2, std::log2(a.value), kCount, a);
}

Term ceil(const Term& a) { return result(Operation::kCeil, ceil(a.value), a.dimension, a); }

Term floor(const Term& a) { return result(Operation::kFloor, floor(a.value), a.dimension, a); }

int compare(const Term& a, const Term& b) {
  shared_dimension(a, b, "compare");
  if (std::abs(a.value - b.value) <= kRoundingError * std::abs(a.value)) return 0;
  return a.value < b.value ? -1 : 1;
}

Term named(std::string_view symbol, std::string_view means, const Term& definition) {
  Recording* recording = Recording::active();
  return recording != nullptr ? recording->name(Operation::kStep, {symbol, means, {}, {}}, definition) : definition;
}

Term symbol(std::string_view name, const Term& value) {
  Recording* recording = Recording::active();
  return recording != nullptr ? recording->name(Operation::kSymbol, {name, {}, {}, {}}, value) : value;
}

std::uint32_t& branches_taken() {
  static thread_local std::uint32_t digest = 0;
  return digest;
}

}  // namespace scaling
