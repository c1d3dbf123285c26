#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/exercise/diagnosis.h"

namespace scaling {

bool mentions(const Expression& expression, std::string_view name);

/// A reader's formula, and what its names other than the part's symbols stand for.
struct TypedFormula {
  Expression expression;
  std::vector<std::pair<std::string, double>> constants;

  /// A plain number; nothing where it has no value.
  [[nodiscard]] std::optional<double> value_at(const Instance& instance, const Part& part,
                                               const Overrides& symbols) const;
};

/// A reader's formula beside a part's answer, at seeded points.
class Comparison {
 public:
  enum class At : std::uint8_t { kEverySize, kRealisticSizes };

  /// The points lie about `typical`. The symbols in `held` keep their typical values at all of them, and
  /// the part's identities hold at all of them if they do at `typical`.
  Comparison(const Instance& instance, const Part& part, const TypedFormula& typed, const Overrides& typical,
             std::span<const std::string> held);

  /// With the answer itself when `variation` is null.
  [[nodiscard]] bool agrees(const Variation* variation, At sizes) const;
  /// Likewise when `other_at` is empty.
  [[nodiscard]] bool agrees_with(const AnswerAt& other_at, At sizes = At::kEverySize) const;

  /// The reader's formula as a wrong answer to be explained. It points to this comparison.
  [[nodiscard]] std::optional<Miss> miss() const;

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
  [[nodiscard]] Overrides tied(Overrides symbols) const;
  /// Afterwards branches_taken() says which side of each max and min the answer took.
  std::optional<Value> answer_at(const Overrides& symbols);
  void add(const Overrides& untied, bool realistic);
  void add_other_branches();

  const Instance& instance_;
  const Part& part_;
  const TypedFormula& typed_;
  const Overrides& typical_;
  std::span<const std::string> held_;
  std::vector<const Assignment*> identities_;
  std::vector<Point> points_;
};

}  // namespace scaling
