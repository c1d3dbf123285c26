#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

// Arithmetic on counts, which the core holds as doubles. Every argument is a whole number, from 1.
namespace scaling {

/// Rising. The work grows with the square root of `number`.
inline std::vector<double> divisors(double number) {
  const auto whole = static_cast<std::uint64_t>(number);
  std::vector<double> found;
  for (std::uint64_t divisor = 1; divisor * divisor <= whole; ++divisor) {
    if (whole % divisor == 0) found.push_back(static_cast<double>(divisor));
  }
  for (std::size_t i = found.size(); i-- > 0;) {
    if (found[i] * found[i] != number) found.push_back(number / found[i]);
  }
  return found;
}

constexpr bool divides(double part, double whole) {
  return static_cast<std::uint64_t>(whole) % static_cast<std::uint64_t>(part) == 0;
}

constexpr double common_factor(double a, double b) {
  return static_cast<double>(std::gcd(static_cast<std::uint64_t>(a), static_cast<std::uint64_t>(b)));
}

}  // namespace scaling
