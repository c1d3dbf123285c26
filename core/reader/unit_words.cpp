#include "core/reader/unit_words.h"

#include <array>
#include <vector>

#include "core/base/text.h"
#include "core/reader/vocabulary.h"

namespace scaling {
namespace {

using Doubt = Unit::Doubt;

enum class Prefixes : std::uint8_t { kNone, kLarge, kSmall };

struct BaseUnit {
  std::string_view word;
  float factor;  // each is exact
  Dimension dimension;
  Prefixes prefixes = Prefixes::kNone;
};

constexpr float kDay = 86'400;
constexpr float kYear = 31'557'600;  // 365.25 days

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
    {"d", kDay, kSeconds},
    {"day", kDay, kSeconds},
    {"wk", 7 * kDay, kSeconds},
    {"week", 7 * kDay, kSeconds},
    {"month", kYear / 12, kSeconds},
    {"y", kYear, kSeconds},
    {"yr", kYear, kSeconds},
    {"year", kYear, kSeconds},
    {"usd", 1, kDollars},
    {"dollar", 1, kDollars},
    {"meg", 1e6, kBytes},
    {"gig", 1e9, kBytes},
});

constexpr std::string_view kLargeLetters = "kmgtpezy";
constexpr std::string_view kSmallLetters = "munp";

double power(double step, std::size_t place) {
  double factor = step;
  while (place-- > 0) factor *= step;
  return factor;
}

/// `prefix` is in lower case. Nobody means a millibyte, so its case would add nothing.
std::optional<double> prefix_factor(std::string_view prefix, Prefixes kind) {
  if (prefix.empty()) return 1;
  if (kind == Prefixes::kNone) return std::nullopt;
  const bool small = kind == Prefixes::kSmall;
  const std::size_t place = (small ? kSmallLetters : kLargeLetters).find(prefix[0]);
  if (prefix.size() == 1 && place != std::string_view::npos) return small ? 1 / power(1000, place) : power(1000, place);
  if (small) {
    const int word = prefix == "mu" ? 1 : place_among(prefix, " milli micro nano pico ");
    if (word >= 0) return 1 / power(1000, static_cast<std::size_t>(word));
  } else if (is_one_of(prefix, " kilo mega giga tera peta exa zetta yotta ")) {
    return power(1000, place);
  } else if (is_one_of(prefix, " ki mi gi ti pi kibi mebi gibi tebi pebi ")) {
    return power(1024, place);
  }
  return std::nullopt;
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
  for (std::size_t i = 0; i < word.size(); ++i) {
    buffer[i] = is_upper(word[i]) ? static_cast<char>(word[i] - 'A' + 'a') : word[i];
  }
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

bool is_time_word(std::string_view word) {
  return word.size() > 2 && find_unit(word).value_or(Unit{}).dimension == kSeconds;
}

std::optional<double> find_suffix(std::string_view word) {
  if (word.empty() || word.size() > 2 || (word.size() == 2 && !is_upper(word[0]))) return std::nullopt;
  if (!std::string_view("kKmMgGtTP").contains(word[0])) return std::nullopt;
  return prefix_factor(lower_case(word), Prefixes::kLarge);
}

std::string nearest_unit(std::string_view word) {
  std::vector<std::string> known;
  std::string_view words =
      "ms us ns seconds milliseconds microseconds nanoseconds minutes hours days years bytes kB MB GB TB kilobytes "
      "megabytes gigabytes terabytes FLOPs GFLOPs TFLOPs PFLOPs MHz GHz thousand million billion trillion percent "
      "tokens chips parameters ";
  for (std::size_t end = 0; !words.empty(); words.remove_prefix(end + 1)) {
    end = words.find(' ');
    known.emplace_back(words.substr(0, end));
  }
  return nearest(word, known);
}

}  // namespace scaling
