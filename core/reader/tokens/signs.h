#pragma once

#include <cstdint>

namespace scaling {

class JsonField;

/// A sign, however it was spelt: `\le`, "≤" and "<=" are all kLessOrEqual.
enum class Sign : std::uint8_t {
  kNone,
  kUnknown,

  kPlus,
  kMinus,
  kPlusOrMinus,
  kStar,
  kCross,      // ×
  kRaisedDot,  // ·
  kSlash,
  kFloorDivide,  // Python's //
  kShift,        // <<
  kCaret,
  kPercent,
  kDollar,

  kEquals,
  kDoubleEquals,
  kNotEqual,
  kApproximately,
  kTilde,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kArrow,

  kOpenRound,
  kCloseRound,
  kOpenSquare,
  kCloseSquare,
  kOpenBrace,
  kCloseBrace,
  kOpenCeiling,
  kCloseCeiling,
  kOpenFloor,
  kCloseFloor,
  kBar,

  kPoint,
  kComma,
  kSemicolon,
  kColon,
  kLongDash,  // — or --
  kExclamation,
  kQuestion,
};

/// The sign that one ASCII character is, or kUnknown.
Sign sign_of(char character);

/// The sign that two make together, such as <= and **, or kNone.
Sign sign_of_pair(char first, char second);

/// The sign that a member of a data file is named after: "less_or_equal".
Sign sign_named_by(const JsonField& member);

/// kNone unless `opener` opens a bracket.
constexpr Sign closer_of(Sign opener) {
  switch (opener) {
    case Sign::kOpenRound:
      return Sign::kCloseRound;
    case Sign::kOpenSquare:
      return Sign::kCloseSquare;
    case Sign::kOpenBrace:
      return Sign::kCloseBrace;
    case Sign::kOpenCeiling:
      return Sign::kCloseCeiling;
    case Sign::kOpenFloor:
      return Sign::kCloseFloor;
    default:
      return Sign::kNone;
  }
}

}  // namespace scaling
