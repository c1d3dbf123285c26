#pragma once

#include <string>

#include "core/language/syntax/expression.h"

namespace scaling {

/// Appends an expression as MathML, as it was written and without evaluating it. Refuses anything but arithmetic.
void append_written(std::string& mathml, const Expression& expression);

}  // namespace scaling
