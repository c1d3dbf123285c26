#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/input_error.h"

// The tokens of problem files. The grammar is at the top of parser.cpp.
namespace scaling::strict {

enum class TokenKind : std::uint8_t {
  kEnd,
  kNumeral,
  kWord,  // a name, a unit, or one of `and`, `or` and `not`; only its place tells which
  kText,
  kPlus,
  kMinus,
  kStar,
  kSlash,
  kCaret,
  kPercent,
  kPoint,
  kComma,
  kOpen,
  kClose,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kEqual,
  kNotEqual,
  kForeign,  // a sign that the language does not have
};

struct Token {
  TokenKind kind = TokenKind::kEnd;
  bool spaced = false;  // white space stands before it
  Span span;
  std::string_view typed;
  double number = 0;  // a numeral's value

  [[nodiscard]] bool is_word(std::string_view word) const { return kind == TokenKind::kWord && typed == word; }
};

/// The tokens point into `text`, and the last is kEnd. Refuses a malformed numeral and unclosed text.
std::vector<Token> tokenize(std::string_view text);

}  // namespace scaling::strict
