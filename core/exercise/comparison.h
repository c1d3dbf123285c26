#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/exercise/variation.h"

namespace scaling {

bool mentions(const Expression& expression, std::string_view name);

/// A reader's formula beside a part's answer, at seeded points.
class Comparison {
 public:
  enum class At : std::uint8_t { kEverySize, kRealisticSizes };

  struct Typed {
    const Expression& formula;
    Scope& constants;
  };

  /// The points lie about `typical`. The symbols in `held` keep their typical values at all of them.
  Comparison(const Instance& instance, const Part& part, Typed typed, const Overrides& typical,
             std::span<const std::string> held);

  /// With the answer itself when `variation` is null.
  [[nodiscard]] bool agrees(const Variation* variation, At sizes) const;

  /// How the reader's formula stands to the answer at realistic sizes, as a sentence's end.
  [[nodiscard]] std::string_view direction() const;

 private:
  struct Point {
    Overrides symbols;
    double answer = 0;
    std::optional<double> typed;  // nothing where the reader's formula has no value
    bool realistic = false;
  };

  [[nodiscard]] bool varies(std::string_view name) const;
  template <class Move>
  [[nodiscard]] Overrides moved(const Move& move) const;
  /// Afterwards branches_taken() says which side of each max and min the answer took.
  std::optional<Value> answer_at(const Overrides& symbols);
  void add(const Overrides& symbols, bool realistic);
  void add_other_branches();

  const Instance& instance_;
  const Part& part_;
  const Expression& typed_;
  Variables typed_scope_;
  const Overrides& typical_;
  std::span<const std::string> held_;
  std::vector<Point> points_;
};

}  // namespace scaling
