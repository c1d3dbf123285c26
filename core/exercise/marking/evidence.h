#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/exercise/marking/landmarks.h"
#include "core/exercise/marking/written_lines.h"

namespace scaling::marking {

/// What the last line of a working is to the part.
enum class Ending : std::uint8_t {
  kNone,
  kMayAnswer,  // it has the part's dimension, but a name that could be a step's
  kAnswers,
};

/// A reader's lines beside the right values of a part's sheet.
class Evidence {
 public:
  Evidence(const Instance& instance, const Part& part, std::vector<WrittenLine> written);

  /// How a value stands as the result of line `at`.
  [[nodiscard]] Standing standing(std::size_t at, double value) const;
  /// The same, among the values that the sheet works out, and to the digit.
  [[nodiscard]] Standing exact_standing(std::size_t at, double value) const;
  /// Whether it passes for the answer only under an alternative.
  [[nodiscard]] bool needs_an_alternative(double value) const;
  /// For a value near the answer: whether a count that must be whole is so, and on the side that can work.
  [[nodiscard]] bool passes_as_typed(double value) const;
  /// Whether the last line, as it was typed, passes for the answer.
  [[nodiscard]] bool ends_right() const;
  [[nodiscard]] bool is_ending(std::size_t at) const { return at == last && ending != Ending::kNone; }
  /// Whether the result of line `at` would be the answer if it were in ms, days or GB.
  [[nodiscard]] bool answers_in_another_unit(std::size_t at, double value) const;
  /// Whether the last line could be the answer at this value. With no unit, one far off is a step of another kind.
  [[nodiscard]] bool is_in_range(double value) const;
  /// Whether line `at` could be of this dimension.
  [[nodiscard]] bool fits(std::size_t at, Dimension dimension) const;
  /// How far from a value the result of line `at` may be through its own rounding.
  [[nodiscard]] double rounding(std::size_t at) const;
  [[nodiscard]] bool is_used(std::size_t at) const { return used_[at] != 0; }
  /// Whether the working ends right without line `at`.
  [[nodiscard]] bool is_beside_the_point(std::size_t at) const { return leads_to_last_[at] == 0 && ends_right(); }
  /// Whether line `at` only writes out a given.
  [[nodiscard]] bool restates_a_given(std::size_t at) const;
  /// Whether line `at` is added to others of its value, and they make a step, as Adam's two moments do.
  [[nodiscard]] bool is_equal_share_of_a_step(std::size_t at) const;
  /// Whether some other line has this value in it.
  [[nodiscard]] bool is_written_elsewhere(std::size_t at, double value) const;

  std::vector<WrittenLine> lines;
  std::size_t last = 0;  // the last line that is a number
  Ending ending = Ending::kNone;
  double margin = 0;
  std::optional<Landmark> answer;

 private:
  void link_retyped_figures(std::size_t at);
  [[nodiscard]] bool is_retyped_in(const Piece& piece, std::size_t earlier) const;
  [[nodiscard]] Ending find_ending() const;

  [[nodiscard]] bool could_be(std::size_t at, const Landmark& known) const;

  const Instance& instance_;
  const Part& part_;
  std::vector<Landmark> landmarks_;
  std::vector<char> used_;
  std::vector<char> leads_to_last_;
};

}  // namespace scaling::marking
