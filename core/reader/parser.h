#pragma once

#include <string_view>

#include "core/language/syntax/expression.h"

namespace scaling {

class Cursor;

/// Parses the strict subset that problem files use: explicit `*`, units as words after a number, no suffixes, digit
/// groups or decimal commas. Refuses anything else, with the span.
Expression parse_strict(std::string_view text);

/// Parses one expression, and leaves `in` at the first token that is no part of it.
Expression parse_expression(Cursor& in);

}  // namespace scaling
