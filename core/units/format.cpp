#include "core/units/format.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "core/base/text.h"
#include "core/units/unit_names.h"

namespace scaling {
namespace {

struct Scale {
  double factor;
  std::string_view symbol;
};

constexpr auto kTimeScales = std::to_array<Scale>({{1e-12, "ps"}, {1e-9, "ns"}, {1e-6, "µs"}, {1e-3, "ms"}, {1, "s"}});
// A longer unit takes over only from two or three of it: 90 s reads better than 1.5 min.
constexpr auto kLongTimeScales =
    std::to_array<Scale>({{60, "min"}, {3'600, "hours"}, {kSecondsInDay, "days"}, {kSecondsInYear, "years"}});
constexpr auto kPrefixes =
    std::to_array<Scale>({{1, ""}, {1e3, "k"}, {1e6, "M"}, {1e9, "G"}, {1e12, "T"}, {1e15, "P"}, {1e18, "E"}});

/// `significand` × 10^(`exponent` - digits + 1), with no trailing zeros dropped yet.
struct Rounded {
  std::string significand;
  int exponent = 0;
};

// Integer arithmetic, because printf's float path is slow and a page of working prints hundreds of numbers.
Rounded rounded(double size, int digits) {
  int exponent = static_cast<int>(std::floor(std::log10(size)));
  const int shift = digits - 1 - exponent;
  const int half = shift / 2;  // two steps, since 10^shift alone overflows for the smallest doubles
  const double scaled = size * std::pow(10.0, half) * std::pow(10.0, shift - half);
  std::string significand = std::to_string(std::llround(scaled));
  exponent += static_cast<int>(significand.size()) - digits;
  return {significand, exponent};
}

std::string positional(std::string significand, int exponent) {
  if (exponent < 0) significand.insert(0, static_cast<std::size_t>(-exponent), '0');
  const auto whole = static_cast<std::size_t>(std::max(exponent, 0)) + 1;
  while (significand.size() > whole && significand.back() == '0') significand.pop_back();
  if (significand.size() <= whole) return grouped(significand.append(whole - significand.size(), '0'));
  return concat({grouped(significand.substr(0, whole)), ".", significand.substr(whole)});
}

Printed print_number(double value, int digits) {
  if (value == 0) return {"0", 0, {}};
  if (!std::isfinite(value)) return {"∞", 0, {}};
  const double size = std::abs(value);
  const bool in_full = size >= 1e-3 && size < 1e7;
  if (in_full) digits = std::max(digits, static_cast<int>(std::log10(size)) + 1);
  const auto [significand, exponent] = rounded(size, digits);
  return {concat({value < 0 ? "-" : "", positional(significand, in_full ? exponent : 0)}), in_full ? 0 : exponent, {}};
}

Printed in_unit(double value, int digits, std::string unit) {
  Printed printed = print_number(value, digits);
  printed.unit = std::move(unit);
  return printed;
}

Printed in_scales(double value, int digits, std::span<const Scale> scales, std::string_view suffix,
                  std::string_view base) {
  // What would round up to 1000 of one unit is 1 of the next.
  const double size = std::abs(value) * (1 + 0.5 * std::pow(10.0, -digits));
  if (size < scales.front().factor || size >= 1000 * scales.back().factor)
    return in_unit(value, digits, std::string(base));
  while (size < scales.back().factor) scales = scales.first(scales.size() - 1);
  return in_unit(value / scales.back().factor, digits, concat({scales.back().symbol, suffix}));
}

Printed print_time(double value, int digits) {
  for (auto scale = kLongTimeScales.rbegin(); scale != kLongTimeScales.rend(); ++scale) {
    if (std::abs(value) >= 3 * scale->factor) return in_unit(value / scale->factor, digits, std::string(scale->symbol));
  }
  return in_scales(value, digits, kTimeScales, "", "s");
}

/// The fewest digits that read back as a finite `value`, with an exponent that has a sign: "8.2e+11", "5e-01".
/// `std::to_chars` would add 12 kB of tables to the download, where printf and strtod are in it already.
std::string shortest_decimal(double value) {
  constexpr int kMostDecimals = 16;
  std::array<char, 32> text{};
  for (int decimals = 0; decimals <= kMostDecimals; ++decimals) {
    std::snprintf(text.data(), text.size(), "%.*e", decimals, value);
    if (std::strtod(text.data(), nullptr) == value) break;
  }
  return text.data();
}

}  // namespace

std::string grouped(std::string whole) {
  for (auto at = static_cast<std::ptrdiff_t>(whole.size()) - 3; at > 0; at -= 3) {
    whole.insert(static_cast<std::size_t>(at), ",");
  }
  return whole;
}

std::string joined(const Printed& printed) {
  const std::string power = printed.exponent == 0 ? "" : concat({"e", std::to_string(printed.exponent)});
  return concat({printed.digits, power, printed.unit.empty() || printed.unit == "%" ? "" : " ", printed.unit});
}

Printed print(double value, Dimension dimension, int digits, std::string_view unit) {
  if (unit == "%") return in_unit(100 * value, digits, "%");
  if (unit == "Hz") return in_scales(value, digits, std::span(kPrefixes).first(4), unit, unit);
  if (dimension == kSeconds) return print_time(value, digits);
  if (dimension == kDollarRate) return in_unit(3'600 * value, digits, "USD/hour");
  std::string base = base_unit(dimension);
  if (dimension == kBytes || dimension == kBandwidth || dimension == kFlopRate || dimension == kFlops) {
    // "B" straight after a number could be read as billions.
    const std::string_view plain =
        dimension == kBytes ? "bytes" : (dimension == kBandwidth ? "bytes/s" : std::string_view(base));
    Printed printed = in_scales(value, digits, kPrefixes, base, plain);
    if (printed.unit == base) printed.unit = plain;
    if (printed.unit == "bytes" && printed.digits == "1" && printed.exponent == 0) printed.unit = "byte";
    return printed;
  }
  // In a rarer unit, "B" could be taken for the batch size.
  if (dimension.bytes != 0 && dimension != kIntensity)
    base.replace(base.find('B'), 1, dimension.bytes > 0 ? "bytes" : "byte");
  return in_unit(value, digits, base.starts_with("1/") ? base.substr(1) : base);
}

std::string format(double value, Dimension dimension, int digits) { return joined(print(value, dimension, digits)); }

std::string format(double value, std::string_view unit, int digits) {
  return joined(print(value, dimension_of(unit), digits, unit));
}

std::string format_count(double value) {
  constexpr auto kWords = std::to_array<Scale>({{1e12, "trillion"}, {1e9, "billion"}, {1e6, "million"}});
  if (value < 1e6 || value >= 1e15 || value != std::round(value)) return format(value, kCount, kFullDigits);
  for (const auto& [factor, word] : kWords) {
    if (value < factor) continue;
    if (std::fmod(value, factor / 100) == 0) return joined(in_unit(value / factor, kFullDigits, std::string(word)));
    break;
  }
  return grouped(std::to_string(std::llround(value)));
}

std::string format_plain(double value) {
  if (value == std::round(value) && std::abs(value) < 1e9) return std::to_string(static_cast<int>(value));
  if (!std::isfinite(value)) return "∞";
  std::string digits = shortest_decimal(std::abs(value));
  const std::size_t mark = digits.find('e');
  int exponent = 0;
  for (std::size_t i = mark + 2; i < digits.size(); ++i) exponent = 10 * exponent + (digits[i] - '0');
  if (digits[mark + 1] == '-') exponent = -exponent;
  digits.resize(mark);
  const std::string_view sign = value < 0 ? "-" : "";
  // As printf's %g: written out, unless that would take zeros at the end or many at the start.
  const int decimals = std::max(static_cast<int>(mark) - 2, 0);
  if (exponent < -4 || exponent > decimals) return concat({sign, digits, "e", std::to_string(exponent)});
  std::erase(digits, '.');
  digits = positional(digits, exponent);
  std::erase(digits, ',');
  return concat({sign, digits});
}

}  // namespace scaling
