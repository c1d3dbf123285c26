#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/exercise/marking/arithmetic.h"
#include "core/exercise/problem.h"

// A reader's working, read line by line:
//
//   line = [ bullet ] [ label ( "=" | ":" | "<" | ">" ) ] side { ( "=" | "≈" | "→" ) side }
//
// A side is an expression of the scratchpad. A label of one word is a name that later lines may use.
namespace scaling::marking {

struct WrittenLine {
  std::string label;
  bool names = false;          // the label is now a name
  std::string formula;         // the text of its first side
  std::optional<Value> value;  // of its last side; a blank line or a comment has neither this nor a fault
  std::string fault;           // why it has no value or, beside a value, why its units do not fit together
  std::string differs_from;    // the text of a side that is not what the side before it comes to

  // For a number.
  Arithmetic arithmetic;
  bool loose = false;  // some of its units were left out, so its dimension says nothing

  [[nodiscard]] bool is_number() const { return !arithmetic.empty(); }
  [[nodiscard]] const Term& number() const { return value->number(); }
};

/// One for each line of `text`. The givens are in scope, and so are the symbols of a formula part; steps are not.
std::vector<WrittenLine> read_lines(const Instance& instance, const Part& part, std::string_view text);

}  // namespace scaling::marking
