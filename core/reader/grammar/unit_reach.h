#pragma once

#include "core/language/syntax/expression.h"
#include "core/reader/grammar/cursor.h"
#include "core/reader/grammar/unit_phrase.h"

// Units that say more than how much their own number is.
namespace scaling {

/// After a time whose unit is `factor` seconds long, takes the "10 s" of "4 min 10 s". Returns it in seconds.
double take_shorter_times(Cursor& in, double factor);

/// Whether `units`, just read after the divisor of plain arithmetic, are those of the whole quotient.
bool unit_takes_quotient(Cursor& in, const UnitPhrase& units);

/// Refuses "3 + 4 ms", whose unit may be that of the `last` term or of the `rest` too.
[[noreturn]] void refuse_unit_of_sum(const Cursor& in, const Expression& rest, const Expression& last,
                                     const UnitPhrase& units);

}  // namespace scaling
