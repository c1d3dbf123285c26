#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

#include "core/base/input_error.h"
#include "core/reader/tokens/signs.h"

namespace scaling {

struct Token {
  enum class Kind : std::uint8_t { kEnd, kNumber, kWord, kText, kSign };

  Kind kind = Kind::kEnd;
  Sign sign = Sign::kNone;
  bool spaced = false;   // white space stands before it
  bool whole = false;    // a number that was written with digits alone
  bool upright = false;  // it stood in quotation marks or \text, so it is a word and not a product
  Span span;
  double number = 0;
  std::string_view text;  // a word without its markup ("W_ici" for W_{\text{ici}}), or text without its quotes

  [[nodiscard]] bool is_end() const { return kind == Kind::kEnd; }
  [[nodiscard]] bool is_number() const { return kind == Kind::kNumber; }
  [[nodiscard]] bool is_word() const { return kind == Kind::kWord; }
  /// Whether it is this word, in this letter case.
  [[nodiscard]] bool is(std::string_view spelling) const { return is_word() && text == spelling; }
  /// Its text if it is a word, and otherwise "".
  [[nodiscard]] std::string_view word() const { return is_word() ? text : std::string_view(); }

  [[nodiscard]] bool is_any(std::same_as<Sign> auto... signs) const { return ((sign == signs) || ...); }
  [[nodiscard]] bool is_times_sign() const { return is_any(Sign::kStar, Sign::kCross, Sign::kRaisedDot); }
  /// An operator that prose has no use for. A minus may be a hyphen or a dash.
  [[nodiscard]] bool is_sure_operator() const {
    return is_times_sign() || is_any(Sign::kPlus, Sign::kSlash, Sign::kCaret);
  }
  [[nodiscard]] bool is_operator() const {
    return is_sure_operator() || is_any(Sign::kMinus, Sign::kFloorDivide, Sign::kShift);
  }
  [[nodiscard]] bool is_roughly() const { return is_any(Sign::kTilde, Sign::kApproximately); }
  [[nodiscard]] bool is_inequality() const {
    return is_any(Sign::kLess, Sign::kLessOrEqual, Sign::kGreater, Sign::kGreaterOrEqual);
  }
  [[nodiscard]] bool is_relation() const {
    return is_any(Sign::kEquals, Sign::kDoubleEquals) || is_roughly() || is_inequality();
  }
  [[nodiscard]] bool ends_clause() const {
    return is_any(Sign::kPoint, Sign::kComma, Sign::kSemicolon, Sign::kExclamation, Sign::kQuestion);
  }

  [[nodiscard]] bool opens() const { return closer_of(sign) != Sign::kNone; }
  /// Opens a bracket that does not round what it holds.
  [[nodiscard]] bool opens_group() const { return is_any(Sign::kOpenRound, Sign::kOpenSquare, Sign::kOpenBrace); }
  [[nodiscard]] bool closes() const {
    return is_any(Sign::kCloseRound, Sign::kCloseSquare, Sign::kCloseBrace, Sign::kCloseCeiling, Sign::kCloseFloor);
  }
  /// What it adds to the depth of brackets.
  [[nodiscard]] int nesting() const { return opens() ? 1 : (closes() ? -1 : 0); }
};

}  // namespace scaling
