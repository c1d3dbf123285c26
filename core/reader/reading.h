#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/language/eval/evaluator.h"
#include "core/language/syntax/expression.h"
#include "core/reader/subject.h"
#include "core/reader/tokens/lexer.h"

// Reads what people type. Text with no single meaning is refused, with its cause, span and any near suggestion.
// Each folder here uses only those before it:
//
//   words/     the words that the reader knows, as data, and whether they agree with a subject
//   tokens/    characters and markup become tokens
//   grammar/   tokens become an Expression
//   sentence/  finds the answer in a line of working, and accounts for every token around it
namespace scaling {

/// How finely an answer was typed.
struct Digits {
  double last_is_worth = 0;  // in base units; 0 for arithmetic
  bool whole = false;        // no decimals, so its last zeros may only hold places
};

struct Reading {
  Term value;         // in base units, with the expected dimension
  bool bare = false;  // no unit, suffix or percent sign was written, so the base unit was assumed
  Digits digits;
  bool may_end_in_symbol = false;  // as in "P = 3G", where G was read as a billion
  WrittenBound bound;
};

/// An answer of a known dimension. Names in `scope` may be used. Under a Recording, the value carries its arithmetic.
Reading read_quantity(std::string_view text, Dimension expected, Scope& scope,
                      const Subject& subject = kUnknownSubject);

/// An expression when nothing is expected of it, as in the scratchpad.
Expression read_expression(std::string_view text, Scope& scope);

/// The same for part of a line that is already in tokens.
Expression read_expression(const Tokens& tokens, TokenRange range, Scope& scope);

/// A formula. Its names are spelled as in `symbols`, whatever their case or subscript style in the text, and its
/// numbers have no dimension.
Expression read_formula(std::string_view text, std::span<const std::string> symbols,
                        const Subject& subject = kUnknownSubject);

}  // namespace scaling
