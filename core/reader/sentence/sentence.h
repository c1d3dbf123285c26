#pragma once

#include <cstddef>

#include "core/reader/grammar/names.h"
#include "core/reader/tokens/lexer.h"

// The line around an answer:
//
//   line     = { side relation } { hedge } expression [ remark ] { relation label }
//   relation = "=" | "≈" | "<" | "≥" | ":" | "⇒" | "is" | "so" ...
//
// So "B > about 180 tokens per chip (bf16)" is 180. Whatever is passed over must be unable to change the answer.
namespace scaling {

/// Finds the answer in a line of working that starts at token `first`: its last side that has a figure, without the
/// hedges, but with any remark. Refuses a range, or several answers.
TokenRange find_answer(const Tokens& tokens, const Names& names, std::size_t first = 0);

}  // namespace scaling
