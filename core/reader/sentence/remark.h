#pragma once

#include "core/reader/grammar/cursor.h"

// What follows an answer and is no part of it: "in total", "(bf16)", "for B = 32".
namespace scaling {

/// Whether a token can part two answers: a comma, "and", "vs".
bool is_separator(const Token& token);

/// Refuses what is left in `in` unless it only comments on the answer before it.
void check_remark(Cursor& in);

/// For an answer without a unit: refuses a unit that stands elsewhere, as in "T (ms) = 14" or "14 in ms".
void refuse_stray_unit(const Tokens& tokens, TokenRange answer);

}  // namespace scaling
