#pragma once

#include <optional>

#include "core/reader/grammar/cursor.h"

// The grammar's `units`; see parser.cpp.
namespace scaling {

/// All that follows a number and says how much of what it is: "M tokens", "GB/s per chip", "%".
struct UnitPhrase {
  double factor = 1;
  Dimension dimension;
  bool has_unit = false;  // more than a scale and a noun
  bool has_noun = false;
};

/// Takes the units after an operand, if any are next.
std::optional<UnitPhrase> take_units(Cursor& in);

/// Takes a unit that is itself an operand, as in "185 / s", "12 per chip" and "2 * GB".
std::optional<UnitPhrase> take_lone_unit(Cursor& in);

}  // namespace scaling
