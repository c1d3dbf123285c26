#pragma once

#include <optional>

#include "core/exercise/problem.h"
#include "core/sheet/sheet.h"

// A part's answer when its sheet is worked under another assumption.
namespace scaling {

/// The variation's `set` expressions are worked out in the sheet as it was.
Value varied_answer(const Instance& instance, const Part& part, const Variation& variation,
                    const Overrides& overrides = {}, Sheet::Sight sight = Sheet::Sight::kEverything);

/// The same, but nothing when the variation is impossible at these givens.
std::optional<Value> possible_answer(const Instance& instance, const Part& part, const Variation& variation,
                                     const Overrides& overrides = {});

/// The same with no overrides, for a caller that has already worked out much of the sheet as it was.
std::optional<Value> possible_answer(const Instance& instance, const Part& part, const Variation& variation,
                                     Sheet& as_it_was);

/// The answer under `second` in a sheet that `first` has already changed, or nothing when that is impossible.
std::optional<Value> possible_answer(const Instance& instance, const Part& part, const Variation& first,
                                     const Variation& second, const Overrides& overrides);

}  // namespace scaling
