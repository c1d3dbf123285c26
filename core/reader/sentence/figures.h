#pragma once

#include <cstddef>
#include <string_view>

#include "core/reader/sentence/line.h"

// The numbers and symbols of a line that are not its answer.
namespace scaling {

/// Where a token stands in its line.
struct Place {
  std::size_t limit = 0;       // where the answer starts, or the line ends
  std::string_view condition;  // the last in its clause: "for", "with", "because"
  bool is_argument = false;    // before the last "so", where it only leads up to the answer's own statement
  bool is_statement = false;   // in the answer's own clause, before it
  bool is_reason = false;      // after "because"
  bool is_bracketed = false;
  bool has_earlier_side = false;  // a sign such as = stands before it in the statement
};

/// Accounts for a run as a label, a side of the answer's equation, the answer said again, or a setting that is given.
/// Returns where it, or the setting that it starts, ends.
std::size_t check_run(const Line& line, TokenRange run, const Place& place);

}  // namespace scaling
