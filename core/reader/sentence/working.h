#pragma once

#include "core/reader/sentence/line.h"

// The other sides of the equation or the inequality that an answer stands in.
namespace scaling {

/// Whether `working` comes to the answer once it is rounded, or to within `share` of it.
bool rounds_to_answer(const Line& line, const Written& working, double share);

/// Asks unless the run is a label, a formula for the answer, or arithmetic that agrees with it. `link` is the sign
/// that joins it to the answer, and `is_outermost` says that no side stands beyond it.
void check_side(const Line& line, TokenRange run, const Token& link, bool is_outermost);

/// Asks if the parts of a name such as T_per_hop say that it is not the answer.
void check_name(const Line& line, std::size_t at);

}  // namespace scaling
