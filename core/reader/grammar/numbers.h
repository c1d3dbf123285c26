#pragma once

#include <optional>

#include "core/reader/grammar/cursor.h"

// The grammar's `number`; see parser.cpp.
namespace scaling {

/// Whether `token` starts a number, in digits or in words.
bool starts_number(const Token& token);

/// Whether these two say one of a unit of time: "an hour", "a second".
bool is_one_unit(const Token& article, const Token& unit);

/// Takes a numeral with any power of ten (2.6 × 10^11, 1.4 e 12), or a number in words, if one is next.
std::optional<double> take_number(Cursor& in);

/// Takes a whole number as exponents are written (8, -3, (-3), {11}), if one is next.
std::optional<double> take_whole_exponent(Cursor& in);

/// Whether `token` is ×, ·, * or the letter x.
bool is_times(const Token& token);

}  // namespace scaling
