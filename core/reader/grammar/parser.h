#pragma once

#include "core/language/syntax/expression.h"

namespace scaling {

class Cursor;

/// Parses one expression, and leaves `in` at the first token that is no part of it.
Expression parse_expression(Cursor& in);

}  // namespace scaling
