#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "core/reader/grammar/names.h"
#include "core/reader/subject.h"
#include "core/reader/tokens/lexer.h"

namespace scaling {

/// The value of some arithmetic, and how it was written.
struct Written {
  Term value;
  double unit = 1;        // what its unit and scale are worth, where it is one number
  double rounding = 0;    // the share by which rounding to its digits may have moved it
  bool has_unit = false;  // or a scale
  bool is_ratio = false;  // it ends in ×
  bool is_sum = false;
};

/// A line whose answer has been read, and whose other tokens are still to be accounted for.
struct Line {
  const Tokens& tokens;
  const Names& names;
  Scope& scope;
  Dimension expected;
  TokenRange whole;
  TokenRange answer;
  Written written;
  bool has_value = true;  // a formula has one only where all of its symbols are given

  /// The end token for any place outside the line.
  const Token& operator[](std::size_t at) const;
  [[nodiscard]] std::string_view word(std::size_t at) const { return (*this)[at].word(); }
  [[nodiscard]] const Subject& subject() const { return names.subject(); }
  [[nodiscard]] bool is_formula() const { return tokens.dialect() == Dialect::kFormula; }
  [[nodiscard]] Span span(TokenRange range) const;
  [[nodiscard]] std::string_view typed(TokenRange range) const { return tokens.typed(span(range)); }

  /// Nothing unless all of `range` is arithmetic that can be worked out.
  [[nodiscard]] std::optional<Written> value_of(TokenRange range) const;

  /// Refuses the line. The message is `cause` in quotation marks, then `why`. What is offered in its place is the
  /// answer alone, with `operation` after it.
  [[noreturn]] void ask(TokenRange cause, std::string_view why, std::string_view operation = {},
                        ErrorCode code = ErrorCode::kAmbiguous) const;
  /// The same, for a cause that may be arithmetic.
  [[noreturn]] void ask_if_arithmetic(TokenRange cause, std::string_view operation) const;
  /// The same, with another reading to offer.
  [[noreturn]] void ask_offering(TokenRange cause, std::string_view why, std::string_view offer,
                                 ErrorCode code = ErrorCode::kAmbiguous) const;
};

/// Refuses a word that nothing accounts for.
[[noreturn]] void refuse_unknown_word(const Line& line, std::size_t at);

struct Parsed;

Written written_as(const Tokens& tokens, const Parsed& parsed, const Term& value);

/// One token.
constexpr TokenRange only(std::size_t at) { return {at, at + 1}; }

}  // namespace scaling
