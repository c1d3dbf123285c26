#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/eval/evaluator.h"

namespace scaling {

/// The outcome of one line. A blank line or a comment has neither a value nor an error.
struct ScratchLine {
  std::string name;  // what the line assigns to, if anything
  std::optional<Value> value;
  std::optional<InputError> error;  // its span is within the line
  std::string text;                 // the value as a reader sees it, in the unit that the line asks for with `in`
};

/// One result for each line of `text`. A bad line does not stop the rest.
std::vector<ScratchLine> run_scratchpad(std::string_view text, Scope& outer);

}  // namespace scaling
