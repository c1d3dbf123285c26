#pragma once

#include <cstddef>
#include <string_view>

#include "core/reader/grammar/cursor.h"

// Looks ahead for the start of an operand. `ahead` counts tokens from the cursor.
namespace scaling {

/// Our name for the function that the word calls, or "".
std::string_view called_function(const Cursor& in, std::size_t ahead = 0);

/// Whether ".name" stands there, and not the point that ends a sentence.
bool is_member(const Cursor& in, std::size_t ahead = 0);

/// Whether the token is a word with a value: a name, a call, or a chip's figure.
bool is_value_word(const Cursor& in, std::size_t ahead = 0);

bool starts_operand(const Cursor& in, std::size_t ahead);

}  // namespace scaling
