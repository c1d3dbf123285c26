#include "core/reader/tokens/unclear_numerals.h"

#include <algorithm>
#include <string>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/reader/tokens/numeral.h"
#include "core/units/format.h"

namespace scaling {

void refuse_leading_comma(std::string_view rest, std::uint32_t start) {
  std::uint32_t end = 1;
  while (end < rest.size() && is_digit(rest[end])) ++end;
  refuse(ErrorCode::kAmbiguous, "Is this comma a decimal point? If so, put a 0 before it.", {start, start + end},
         concat({"0.", rest.substr(1, end - 1)}));
}

void refuse_hexadecimal(std::string_view rest, std::uint32_t start) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  constexpr std::uint32_t kLongest = 18;
  std::uint32_t end = 2;
  double value = 0;
  for (; end < std::min<std::size_t>(rest.size(), kLongest) && kDigits.contains(to_lower(rest[end])); ++end) {
    value = 16 * value + static_cast<double>(kDigits.find(to_lower(rest[end])));
  }
  if (end == 2) return;
  refuse(ErrorCode::kAmbiguous, "This looks hexadecimal. Write it in decimal.", {start, start + end},
         format_plain(value));
}

void refuse_grouped_argument(std::string_view rest, std::string_view line, std::uint32_t start) {
  const std::size_t comma = rest.find_first_not_of("0123456789");
  if (comma > 3 || rest[comma] != ',' || comma + 1 == rest.size() || !is_digit(rest[comma + 1])) return;
  const Numeral grouped = scan_numeral(rest, Separators::kAll);
  if (grouped.malformed || grouped.value < 1000 || !line.contains(", ")) return;
  std::string digits(rest.substr(0, grouped.length));
  std::erase(digits, ',');
  refuse(ErrorCode::kAmbiguous,
         "Inside a call a comma separates arguments. Leave it out of the number, or put a space after it.",
         {start, start + grouped.length}, digits);
}

}  // namespace scaling
