#pragma once

#include <string_view>

#include "core/language/syntax/expression.h"

namespace scaling {

/// Parses an expression of a problem file: explicit `*`, units as words after a number, no suffixes, digit groups or
/// decimal commas. Refuses anything else, with its cause, its span and, where one is plain, what to write there.
Expression parse_strict(std::string_view text);

}  // namespace scaling
