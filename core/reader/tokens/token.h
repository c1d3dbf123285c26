#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/input_error.h"

namespace scaling {

/// A sign that has an ASCII character is that character; the others borrow a letter.
namespace sign {
inline constexpr char kCross = 'x';  // × or \times
inline constexpr char kDot = 'o';    // · or \cdot
inline constexpr char kFloorDivide = 'd';
inline constexpr char kShift = 's';
inline constexpr char kLessOrEqual = 'l';
inline constexpr char kGreaterOrEqual = 'g';
inline constexpr char kEqual = 'e';  // ==
inline constexpr char kNotEqual = 'n';
inline constexpr char kApproximately = 'a';
inline constexpr char kArrow = 'r';
inline constexpr char kPlusOrMinus = 'p';
inline constexpr char kOpenCeiling = 'c';
inline constexpr char kCloseCeiling = 'k';
inline constexpr char kOpenFloor = 'f';
inline constexpr char kCloseFloor = 'h';
inline constexpr char kUnknown = 'u';

// Sets, for Token::is_any. Each opener stands at the same place as its closer.
inline constexpr std::string_view kOpeners = "([{cf";
inline constexpr std::string_view kClosers = ")]}kh";
inline constexpr std::string_view kTimes = "*xo";
inline constexpr std::string_view kArithmetic = "+-*xo/ds^";
inline constexpr std::string_view kInequalities = "<>lg";
inline constexpr std::string_view kRelations = "=ea~<>lg";
}  // namespace sign

/// A set of signs, a bit for each. The parser asks several such questions of every token.
struct Signs {
  // NOLINTBEGIN(google-explicit-constructor): a set is written as its characters.
  consteval Signs(const char* signs) : Signs(std::string_view(signs)) {}
  consteval Signs(std::string_view signs) {
    for (const char c : signs) bits |= bit_of(c);
  }
  // NOLINTEND(google-explicit-constructor)

  /// No sign is a digit or a capital, so their places go to the characters from "a" up.
  static constexpr std::uint64_t bit_of(char c) {
    const int place = c - (c >= '{' ? '{' - '0' : (c >= 'a' ? 'a' - 'A' : 0)) - ' ';
    return place > 0 && place < 64 ? std::uint64_t{1} << static_cast<unsigned>(place) : 0;
  }

  std::uint64_t bits = 0;
};

// The module is built for size, which would otherwise make a call of each of these one-line tests.
struct Token {
  enum class Kind : std::uint8_t { kEnd, kNumber, kWord, kText, kSign };

  Kind kind = Kind::kEnd;
  char sign = 0;
  bool spaced = false;  // white space stands before it
  bool whole = false;   // a number that was written with digits alone
  Span span;
  double number = 0;
  std::string_view text;  // a word without its markup ("W_ici" for W_{\text{ici}}), or text without its quotes
  std::uint64_t sign_bit = 0;

  [[nodiscard, gnu::always_inline]] bool is_end() const { return kind == Kind::kEnd; }
  [[nodiscard, gnu::always_inline]] bool is_number() const { return kind == Kind::kNumber; }
  [[nodiscard, gnu::always_inline]] bool is_word() const { return kind == Kind::kWord; }
  [[nodiscard, gnu::always_inline]] bool is_any(Signs signs) const { return (sign_bit & signs.bits) != 0; }
  [[nodiscard]] bool is(const char* spelling) const {
    if (!is_word()) return false;
    for (const char c : text) {
      if (c != *spelling++) return false;
    }
    return *spelling == 0;
  }
  /// Its text if it is a word, and otherwise "".
  [[nodiscard]] std::string_view word() const { return is_word() ? text : std::string_view(); }
  [[nodiscard]] bool opens() const { return is_any(sign::kOpeners); }
  [[nodiscard]] bool closes() const { return is_any(sign::kClosers); }
  [[nodiscard]] int nesting() const { return opens() ? 1 : -static_cast<int>(closes()); }
};

}  // namespace scaling
