#pragma once

#include <cstdint>
#include <string_view>

// Digits that could be read in more than one way. Each function looks at the start of `rest`, which stands at `start`
// in what was typed.
namespace scaling {

/// Refuses ",023", which is a decimal or follows a stray comma.
[[noreturn]] void refuse_leading_comma(std::string_view rest, std::uint32_t start);

/// Refuses "0x17", which is not 0 × 17.
void refuse_hexadecimal(std::string_view rest, std::uint32_t start);

/// Refuses the "8,192" of "max(2, 8,192)". In a `line` whose commas never have a space, it is two arguments.
void refuse_grouped_argument(std::string_view rest, std::string_view line, std::uint32_t start);

}  // namespace scaling
