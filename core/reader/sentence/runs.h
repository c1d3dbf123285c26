#pragma once

#include <cstddef>
#include <string>

#include "core/reader/sentence/line.h"

// A run is a stretch of numbers, symbols and signs among a line's words: "2BD/W", "8 chips", "T(B)". Its symbols need
// not be known, so it is found by its look and not by the grammar.
namespace scaling {

/// The run that starts at `first` and ends by `limit`. It is empty if none starts there.
TokenRange run_at(const Line& line, std::size_t first, std::size_t limit);

/// How many different symbols a run has. "2BD/W" has three, and "8 chips" none.
int symbols_in(const Line& line, TokenRange run);

/// Whether it is one symbol, with any arguments or indices: "T_math", "bf16[B, D]".
bool is_lone_symbol(const Line& line, TokenRange run);

/// Whether it is the shape of a slice: "4x8".
bool is_shape(const Line& line, TokenRange run);

/// Whether the token is a hyphen between two words.
bool is_hyphen(const Line& line, std::size_t at);

/// Whether it stands between the sides of an equation or an inequality: "=", ">", "is".
bool is_link(const Line& line, std::size_t at);

/// The arithmetic to offer for a sign and the run after it, such as "* 4", or "".
std::string operation_for(const Line& line, Sign sign, TokenRange run);

}  // namespace scaling
