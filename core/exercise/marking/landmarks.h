#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/exercise/problem.h"

// What a reader's lines are set against: the values that a part's sheet passes through, rightly worked and under slips.
namespace scaling::marking {

/// How a value stands to the sheet, best last.
enum class Standing : std::uint8_t {
  kUnknown,
  kElsewhere,  // a step that this part does not depend on
  kOnTheWay,   // a given, a figure, or a result that has no name of ours
  kStep,
  kAnswer,
};

struct Landmark {
  double value = 0;
  Dimension dimension;
  Standing standing = Standing::kOnTheWay;
  bool is_input = false;  // the sheet starts from it
  bool is_result = true;  // the sheet works it out
  bool is_sum = false;
  bool is_alternative = false;  // it is right only under an accepted alternative
  bool is_printed = false;      // it is right only as the book's figure
};

/// One value of the sheet, as a slip leaves it and as it should be.
struct Misstep {
  double wrong = 0;
  double right = 0;
  Dimension dimension;
  std::vector<std::string> reasons;  // the slip's message, or those of two that were made together
  bool is_step = false;
  bool is_input = false;     // the wrong value is a number that the slip puts in
  bool is_named = false;     // and that number is a given or a chip's figure
  bool omits = false;        // the right value is the wrong one with more done to it
  double lost_constant = 0;  // the factor that it leaves out, where that is no given: the 2 of a multiply-add
  std::string names;         // the step's name and symbol
  std::string means;
};

/// The right values, under the part's own assumptions and under each accepted alternative.
std::vector<Landmark> landmarks_of(const Instance& instance, const Part& part);

enum class SlipsAtOnce : std::uint8_t { kOne, kTwo };

/// The slips are the part's, the problem's, the common ones, and those of each part whose answer this one depends on.
std::vector<Misstep> missteps_of(const Instance& instance, const Part& part, SlipsAtOnce at_once);

}  // namespace scaling::marking
