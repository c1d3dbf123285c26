#pragma once

#include "core/base/json_field.h"
#include "core/language/eval/function.h"

namespace scaling {

/// Who is to blame when a function's formula fails.
enum class FunctionOwner : std::uint8_t {
  kShared,  // its caller, who cannot see the formula
  kSheet,   // the formula's field in the sheet's file
};

/// Reads a function that is written in the language, and adds it to `table`. Its formulas may use only the names and
/// the functions that come before them, so nothing can recur. Refuses a fault by its field; it evaluates nothing.
const Function& define_function(const JsonField& definition, FunctionOwner owner, FunctionTable& table);

}  // namespace scaling
