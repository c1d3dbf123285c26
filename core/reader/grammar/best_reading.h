#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "core/reader/grammar/cursor.h"

namespace scaling {

/// One reading of a text.
struct Parsed {
  Expression tree;
  Findings found;
  TokenRange range;  // without whatever follows the expression
};

/// How well a reading suits what is expected, best last.
enum class Fit : std::uint8_t { kNone, kBareDivisor, kBareDividend, kBare, kExact };

/// The ways to read the expression that some tokens start with, where a spelling such as 70B has more than one.
class Readings {
 public:
  Readings(const Tokens& tokens, const Names& names, TokenRange range, std::optional<Dimension> expected)
      : tokens_(tokens), names_(names), range_(range), expected_(expected) {}

  [[nodiscard]] Parsed parse(OtherReadings other_readings = {}) const;

  /// The reading that suits what is expected. With none, the usual one, whose fault the caller will then meet.
  [[nodiscard]] Parsed best(Scope& scope) const;

  [[nodiscard]] Fit fit_of(const Parsed& parsed, Dimension dimension) const;

 private:
  [[nodiscard]] std::pair<Fit, double> tried(const Parsed& parsed, Scope& scope) const;

  const Tokens& tokens_;
  const Names& names_;
  TokenRange range_;
  std::optional<Dimension> expected_;
};

}  // namespace scaling
