#include "core/reader/tokens/signs.h"

#include <array>
#include <optional>

#include "core/base/json_field.h"
#include "core/base/named.h"

namespace scaling {
namespace {

struct SignPair {
  char first;
  char second;
  Sign sign;
};

constexpr auto kSignPairs = std::to_array<SignPair>({
    {'<', '=', Sign::kLessOrEqual},
    {'>', '=', Sign::kGreaterOrEqual},
    {'=', '=', Sign::kDoubleEquals},
    {'!', '=', Sign::kNotEqual},
    {'*', '*', Sign::kCaret},
    {'/', '/', Sign::kFloorDivide},
    {'-', '>', Sign::kArrow},
    {'=', '>', Sign::kArrow},
    {':', '=', Sign::kEquals},
    {'~', '=', Sign::kApproximately},
});

constexpr auto kSignNames = std::to_array<Named<Sign>>({
    {Sign::kPlus, "plus"},
    {Sign::kMinus, "minus"},
    {Sign::kPlusOrMinus, "plus_or_minus"},
    {Sign::kStar, "star"},
    {Sign::kCross, "cross"},
    {Sign::kRaisedDot, "raised_dot"},
    {Sign::kSlash, "slash"},
    {Sign::kFloorDivide, "floor_divide"},
    {Sign::kShift, "shift"},
    {Sign::kCaret, "caret"},
    {Sign::kPercent, "percent"},
    {Sign::kDollar, "dollar"},
    {Sign::kEquals, "equals"},
    {Sign::kDoubleEquals, "double_equals"},
    {Sign::kNotEqual, "not_equal"},
    {Sign::kApproximately, "approximately"},
    {Sign::kTilde, "tilde"},
    {Sign::kLess, "less"},
    {Sign::kLessOrEqual, "less_or_equal"},
    {Sign::kGreater, "greater"},
    {Sign::kGreaterOrEqual, "greater_or_equal"},
    {Sign::kArrow, "arrow"},
    {Sign::kOpenRound, "open_round"},
    {Sign::kCloseRound, "close_round"},
    {Sign::kOpenSquare, "open_square"},
    {Sign::kCloseSquare, "close_square"},
    {Sign::kOpenBrace, "open_brace"},
    {Sign::kCloseBrace, "close_brace"},
    {Sign::kOpenCeiling, "open_ceiling"},
    {Sign::kCloseCeiling, "close_ceiling"},
    {Sign::kOpenFloor, "open_floor"},
    {Sign::kCloseFloor, "close_floor"},
    {Sign::kBar, "bar"},
    {Sign::kPoint, "point"},
    {Sign::kComma, "comma"},
    {Sign::kSemicolon, "semicolon"},
    {Sign::kColon, "colon"},
    {Sign::kLongDash, "long_dash"},
    {Sign::kExclamation, "exclamation"},
    {Sign::kQuestion, "question"},
});

}  // namespace

Sign sign_of(char character) {
  switch (character) {
    case '+':
      return Sign::kPlus;
    case '-':
      return Sign::kMinus;
    case '*':
      return Sign::kStar;
    case '/':
      return Sign::kSlash;
    case '^':
      return Sign::kCaret;
    case '%':
      return Sign::kPercent;
    case '$':
      return Sign::kDollar;
    case '=':
      return Sign::kEquals;
    case '~':
      return Sign::kTilde;
    case '<':
      return Sign::kLess;
    case '>':
      return Sign::kGreater;
    case '(':
      return Sign::kOpenRound;
    case ')':
      return Sign::kCloseRound;
    case '[':
      return Sign::kOpenSquare;
    case ']':
      return Sign::kCloseSquare;
    case '{':
      return Sign::kOpenBrace;
    case '}':
      return Sign::kCloseBrace;
    case '|':
      return Sign::kBar;
    case '.':
      return Sign::kPoint;
    case ',':
      return Sign::kComma;
    case ';':
      return Sign::kSemicolon;
    case ':':
      return Sign::kColon;
    case '!':
      return Sign::kExclamation;
    case '?':
      return Sign::kQuestion;
    default:
      return Sign::kUnknown;
  }
}

Sign sign_of_pair(char first, char second) {
  if (sign_of(second) == Sign::kUnknown) return Sign::kNone;
  for (const SignPair& pair : kSignPairs) {
    if (pair.first == first && pair.second == second) return pair.sign;
  }
  return Sign::kNone;
}

Sign sign_named_by(const JsonField& member) {
  const std::optional<Sign> sign = find_named(kSignNames, member.key());
  if (!sign) member.refuse("No sign has this name.");
  return *sign;
}

}  // namespace scaling
