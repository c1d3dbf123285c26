#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/language/syntax/expression.h"
#include "core/reader/grammar/cursor.h"

// Looks at the token after an operand, to say what it does to that operand.
namespace scaling {

/// How tightly an operator binds, loosest first.
enum class Level : std::uint8_t { kNone, kEither, kBoth, kDenial, kComparison, kShift, kSum, kProduct };

constexpr Level next_tighter(Level level) { return static_cast<Level>(std::to_underlying(level) + 1); }

struct Infix {
  Level level = Level::kNone;
  Expression::Kind kind = Expression::Kind::kMultiply;
  std::size_t tokens = 1;
};

Infix next_infix(const Cursor& in);

struct Surroundings {
  bool after_units = false;  // the operand ended in a unit, a noun or a scale
  bool outermost = false;
  bool in_bars = false;
};

/// Whether another operand follows with no sign before it, and multiplies.
bool is_juxtaposed(const Cursor& in, Surroundings where);

/// In "2B/(NW) min(k/N, 1)" the last factor is seldom meant to divide, though juxtaposition says that it does.
void refuse_unclear_divisor(const Cursor& in, const Token& divisor);

/// Takes the × of "2.4×", or "times" or "-fold", where nothing follows to multiply by.
bool take_ratio_mark(Cursor& in);

}  // namespace scaling
