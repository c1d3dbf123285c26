#pragma once

#include <cstddef>

#include "core/reader/grammar/names.h"
#include "core/reader/tokens/lexer.h"

// The line around an answer:
//
//   line     = { side relation } { hedge } expression [ remark ] { relation label }
//   relation = "=" | "≈" | "<" | "≥" | ":" | "⇒" | "is" | "so" ...
//
// So "B > about 180 tokens per chip (bf16)" is 180, once prose.h has accounted for all the rest.
namespace scaling {

struct Sentence {
  TokenRange whole;   // without an "(a)" before it, or the ":1" of a ratio
  TokenRange answer;  // its last side that has a figure, from that figure on
};

/// Finds the answer in a quantity's or a formula's line. Refuses a range, or several answers.
Sentence find_sentence(const Tokens& tokens, const Names& names);

/// The last side of a scratchpad's line that starts at token `first`. There comparisons are part of the expression,
/// and only "=" and "≈" part the sides.
TokenRange find_answer(const Tokens& tokens, const Names& names, std::size_t first = 0);

}  // namespace scaling
