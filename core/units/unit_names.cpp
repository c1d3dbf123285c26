#include "core/units/unit_names.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/base/text.h"

namespace scaling {
namespace {

using Doubt = Unit::Doubt;

enum class Prefixes : std::uint8_t { kNone, kLarge, kSmall };

struct BaseUnit {
  std::string_view word;
  double factor;
  Dimension dimension;
  Prefixes prefixes = Prefixes::kNone;
};

constexpr auto kBaseUnits = std::to_array<BaseUnit>({
    {"b", 1, kBytes, Prefixes::kLarge},
    {"s", 1, kSeconds, Prefixes::kSmall},
    {"byte", 1, kBytes, Prefixes::kLarge},
    {"flop", 1, kFlops, Prefixes::kLarge},
    {"op", 1, kFlops, Prefixes::kLarge},
    {"f", 1, kFlops, Prefixes::kLarge},
    {"operation", 1, kFlops, Prefixes::kLarge},
    {"bit", 0.125, kBytes, Prefixes::kLarge},
    {"bps", 1, kBandwidth, Prefixes::kLarge},
    {"hz", 1, kPerSecond, Prefixes::kLarge},
    {"hertz", 1, kPerSecond, Prefixes::kLarge},
    {"qps", 1, kPerSecond, Prefixes::kLarge},
    {"rps", 1, kPerSecond},
    {"tps", 1, kPerSecond},
    {"sec", 1, kSeconds, Prefixes::kSmall},
    {"second", 1, kSeconds, Prefixes::kSmall},
    {"min", 60, kSeconds},
    {"minute", 60, kSeconds},
    {"h", 3'600, kSeconds},
    {"hr", 3'600, kSeconds},
    {"hour", 3'600, kSeconds},
    {"d", kSecondsInDay, kSeconds},
    {"day", kSecondsInDay, kSeconds},
    {"wk", 7 * kSecondsInDay, kSeconds},
    {"week", 7 * kSecondsInDay, kSeconds},
    {"month", kSecondsInYear / 12, kSeconds},
    {"y", kSecondsInYear, kSeconds},
    {"yr", kSecondsInYear, kSeconds},
    {"year", kSecondsInYear, kSeconds},
    {"usd", 1, kDollars},
    {"dollar", 1, kDollars},
    {"meg", 1e6, kBytes},
    {"gig", 1e9, kBytes},
});

struct Prefix {
  std::string_view word;
  double factor;
};

// In lower case. Nobody means a millibyte, so the case of a prefix would add nothing.
constexpr auto kLargePrefixes = std::to_array<Prefix>({
    {"k", 1e3},     {"kilo", 1e3},    {"m", 1e6},     {"mega", 1e6},    {"g", 1e9},     {"giga", 1e9},
    {"t", 1e12},    {"tera", 1e12},   {"p", 1e15},    {"peta", 1e15},   {"e", 1e18},    {"exa", 1e18},
    {"z", 1e21},    {"zetta", 1e21},  {"y", 1e24},    {"yotta", 1e24},  {"ki", 0x1p10}, {"kibi", 0x1p10},
    {"mi", 0x1p20}, {"mebi", 0x1p20}, {"gi", 0x1p30}, {"gibi", 0x1p30}, {"ti", 0x1p40}, {"tebi", 0x1p40},
    {"pi", 0x1p50}, {"pebi", 0x1p50},
});

constexpr auto kSmallPrefixes = std::to_array<Prefix>({
    {"m", 1e-3},
    {"milli", 1e-3},
    {"u", 1e-6},
    {"mu", 1e-6},
    {"micro", 1e-6},
    {"n", 1e-9},
    {"nano", 1e-9},
    {"p", 1e-12},
    {"pico", 1e-12},
});

std::optional<double> factor_in(std::span<const Prefix> prefixes, std::string_view word) {
  const auto prefix = std::ranges::find(prefixes, word, &Prefix::word);
  return prefix == prefixes.end() ? std::nullopt : std::optional(prefix->factor);
}

std::optional<double> prefix_factor(std::string_view prefix, Prefixes kind) {
  if (prefix.empty()) return 1;
  if (kind == Prefixes::kNone) return std::nullopt;
  return kind == Prefixes::kSmall ? factor_in(kSmallPrefixes, prefix) : find_large_prefix(prefix);
}

/// Settles what letter case decides: `prefix` and `stem` are as typed, the stem with any plural.
std::optional<Unit> with_case(Unit unit, const BaseUnit& base, std::string_view prefix, std::string_view stem) {
  const char lead = prefix.empty() ? '\0' : prefix[0];
  const bool one_letter = base.word.size() == 1;
  if (base.dimension == kSeconds) {
    if (one_letter && is_upper(stem[0]) && stem[0] != 'S') return std::nullopt;    // H, D and Y are the book's symbols
    if (lead == 'M' && prefix.size() == 1 && stem[0] == 's') return std::nullopt;  // megaseconds, or a slip?
  } else if (base.dimension == kFlops) {
    if (one_letter && (stem[0] != 'F' || (prefix != "T" && prefix != "P" && prefix != "E"))) return std::nullopt;
    if (prefix.size() == 1 && stem == "op") return std::nullopt;  // "top"
    if (one_letter || (stem.size() > base.word.size() && stem.size() <= 5)) {
      unit.doubt = stem.back() == 's' ? Doubt::kCountOrRate : Doubt::kRateOrCount;
    }
  } else if (one_letter || base.dimension == kBandwidth) {
    if (stem[0] == 'b' && one_letter && lead == 0) return std::nullopt;
    if (stem[0] == 'b' && is_upper(lead)) unit.factor /= 8;
    if (stem[0] == 'b' ? !is_upper(lead) : stem.back() == 'S') unit.doubt = Doubt::kBytesOrBits;
  }
  return unit;
}

}  // namespace

std::optional<Unit> find_unit(std::string_view word) {
  std::array<char, 16> buffer{};
  if (word.empty() || word.size() > buffer.size()) return std::nullopt;
  std::ranges::transform(word, buffer.begin(), to_lower);
  for (std::string_view lower(buffer.data(), word.size());; lower.remove_suffix(1)) {
    const bool plural = lower.size() < word.size();
    const char last = lower.back();
    for (const BaseUnit& base : kBaseUnits) {
      if (last != base.word.back() || !lower.ends_with(base.word)) continue;
      const std::size_t split = lower.size() - base.word.size();
      if (plural && base.word.size() == 1) continue;  // "GBs" could be a size or a rate
      if (const std::optional<double> factor = prefix_factor(lower.substr(0, split), base.prefixes)) {
        return with_case({*factor * base.factor, base.dimension}, base, word.substr(0, split), word.substr(split));
      }
    }
    if (plural || lower.size() < 3 || lower.back() != 's') return std::nullopt;
  }
}

std::optional<double> find_large_prefix(std::string_view prefix) { return factor_in(kLargePrefixes, prefix); }

Unit times_power(const Unit& unit, const Unit& other, double power) {
  // Dividing rounds once, where multiplying by a reciprocal would round twice.
  if (power == -1) return {unit.factor / other.factor, unit.dimension / other.dimension};
  if (power == 1) return {unit.factor * other.factor, unit.dimension * other.dimension};
  return {unit.factor * std::pow(other.factor, power), unit.dimension * raised(other.dimension, power)};
}

std::string spelt_as_bytes(std::string_view word) {
  std::string bytes = lower_case(word);
  bytes[0] = static_cast<char>(bytes[0] - 'a' + 'A');
  if (const std::size_t b = bytes.find('b'); b != std::string::npos) bytes[b] = 'B';
  return bytes;
}

}  // namespace scaling
