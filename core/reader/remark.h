#pragma once

#include "core/reader/cursor.h"

// What follows an answer and is no part of it: "in total", "(bf16)", "for B = 32".
namespace scaling {

/// Whether a token can part two answers: a comma, "and", "vs".
bool is_separator(const Token& token);

/// Whether the bracket that is next holds a remark, and not a factor. One that holds only a figure, as in
/// "8192 (2^13)", is noted as a restatement, which the caller must compare with the answer.
bool bracket_holds_remark(Cursor& in, bool after_units);

/// Refuses what is left in `in` unless it only comments on the answer before it.
void check_remark(Cursor& in);

/// For an answer without a unit: refuses a unit that stands elsewhere, as in "T (ms) = 14" or "14 in ms".
void refuse_stray_unit(const Tokens& tokens, TokenRange answer);

}  // namespace scaling
