#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/input_error.h"
#include "core/units/dimension.h"

namespace scaling {

class Function;

/// A parsed expression. Every spelling that the grammar takes ends up as one of these few kinds.
struct Expression {
  enum class Kind : std::uint8_t {
    kNumber,  // `number` in base units, with `dimension`
    kText,    // "memory-bound"; `text` is what stood between the quotation marks
    kName,    // `text`
    kMember,  // operands[0].`text`
    kCall,    // `text`(operands...)
    kNegate,
    kNot,
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kPower,
    kLess,
    kLessOrEqual,
    kGreater,
    kGreaterOrEqual,
    kEqual,
    kNotEqual,
    kAnd,
    kOr,
  };

  Kind kind = Kind::kNumber;
  std::uint16_t height = 0;  // levels of operands below it
  Span span;
  double number = 0;
  Dimension dimension;
  std::string text;
  std::vector<Expression> operands;
  mutable const Function* function = nullptr;  // what a call names, looked up when it is first evaluated
};

}  // namespace scaling
