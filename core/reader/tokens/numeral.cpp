#include "core/reader/tokens/numeral.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

#include "core/base/text.h"

namespace scaling {
namespace {

// Up to here a power of ten, and a whole number of this many digits, is exact in a double.
constexpr int kExactPower = 22;
constexpr std::size_t kExactDigits = 15;

/// A separator and the run of digits after it.
struct Group {
  char separator = 0;
  std::size_t start = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t digits() const { return end - start; }
};

class Scanner {
 public:
  Scanner(std::string_view text, Separators separators) : text_(text), separators_(separators) {}

  Numeral scan() {
    take({0, 0, digits_end(0)});
    const std::size_t leading = at_;
    // Most numerals are a few digits, and then a space or a sign.
    const bool ends = at(at_) == 0 || at(at_) == ')' || (at(at_) == ' ' && !is_digit(at(at_ + 1)));
    if (ends && digits_ <= kExactDigits) return {significand_, static_cast<std::uint32_t>(at_), true, false};
    const char grouping = whole_groups();
    const std::size_t whole_digits = digits_;
    fraction(grouping);
    const std::string_view significand = text_.substr(0, at_);
    const Group rest = group_at(at_);
    const bool malformed = rest.separator == '.' || rest.separator == ',';
    const int power = exponent() - static_cast<int>(digits_ - whole_digits);
    return {value(significand, power), static_cast<std::uint32_t>(malformed ? rest.end : at_), at_ == leading,
            malformed};
  }

 private:
  [[nodiscard]] char at(std::size_t i) const { return i < text_.size() ? text_[i] : '\0'; }

  [[nodiscard]] std::size_t digits_end(std::size_t i) const {
    while (is_digit(at(i))) ++i;
    return i;
  }

  [[nodiscard]] Group group_at(std::size_t i) const {
    char separator = at(i);
    std::size_t length = 1;
    if (separator == '{' && at(i + 1) == ',' && at(i + 2) == '}') {
      separator = ',';
      length = 3;
    } else if (separator == '\\' && (at(i + 1) == ',' || at(i + 1) == ' ' || at(i + 1) == ';')) {
      separator = ' ';
      length = 2;
    } else if (separator == ',' ? separators_ != Separators::kAll
                                : separator != '.' && separator != ' ' && separator != '_' && separator != '\'') {
      return {};
    }
    const std::size_t end = digits_end(i + length);
    return end == i + length ? Group{} : Group{separator, i + length, end};
  }

  void take(const Group& group) {
    for (std::size_t i = group.start; i < group.end; ++i) significand_ = significand_ * 10 + (at(i) - '0');
    digits_ += group.digits();
    at_ = group.end;
  }

  /// Returns the separator of the thousands, if any.
  char whole_groups() {
    const bool may_lead = at_ >= 1 && at_ <= 3 && text_[0] != '0';
    for (char grouping = 0;;) {
      const Group group = group_at(at_);
      bool groups = group.digits() == 3 && (grouping == 0 ? may_lead : group.separator == grouping);
      if (groups && grouping == 0 && group.separator == '.') {
        // 1.234 is a decimal; only 1.234.567 and 1.234,5 show that points mark the thousands.
        const char next = group_at(group.end).separator;
        groups = next == '.' || next == ',';
      }
      if (!groups && group.separator != '_') return grouping;
      grouping = group.separator;
      take(group);
    }
  }

  void fraction(char grouping) {
    Group group = group_at(at_);
    if ((group.separator != '.' && group.separator != ',') || group.separator == grouping) {
      // Python's "5." and "5.e3", but not the point that ends a sentence.
      const bool bare_point = at(at_) == '.' && is_among(at(at_ + 1), 'e', 'E', '*', '/', '+', ')');
      if (bare_point) ++at_;
      return;
    }
    for (bool more = true; more;) {
      take(group);
      const bool full = group.digits() == 3;
      group = group_at(at_);
      more = group.separator == '_' || (group.separator == ' ' && full && group.digits() == 3);
    }
  }

  int exponent() {
    const bool negative = at(at_ + 1) == '-';
    const std::size_t first = at_ + (negative || at(at_ + 1) == '+' ? 2 : 1);
    if ((at(at_) != 'e' && at(at_) != 'E') || !is_digit(at(first))) return 0;
    int power = 0;
    for (at_ = first; is_digit(at(at_)); ++at_) power = std::min(power * 10 + at(at_) - '0', 100'000);
    return negative ? -power : power;
  }

  [[nodiscard]] double value(std::string_view significand, int power) const {
    if (digits_ <= kExactDigits && std::abs(power) <= kExactPower) return times_power_of_ten(significand_, power);
    std::string digits(significand);
    std::erase_if(digits, [](char c) { return !is_digit(c); });
    return std::strtod(concat({digits, "e", std::to_string(power)}).c_str(), nullptr);
  }

  std::string_view text_;
  Separators separators_;
  std::size_t at_ = 0;
  std::size_t digits_ = 0;
  double significand_ = 0;
};

}  // namespace

Numeral scan_numeral(std::string_view text, Separators separators) { return Scanner(text, separators).scan(); }

double times_power_of_ten(double significand, double exponent) {
  if (significand == 0) return 0;
  if (std::abs(exponent) > kExactPower) return significand * std::pow(10.0, exponent);
  double power = 1;
  for (int i = static_cast<int>(std::abs(exponent)); i > 0; --i) power *= 10;
  return exponent < 0 ? significand / power : significand * power;
}

}  // namespace scaling
