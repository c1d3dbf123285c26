#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/eval/evaluator.h"
#include "core/reader/tokens/lexer.h"

namespace scaling {

/// The outcome of one line. A blank line or a comment has neither a value nor an error.
struct ScratchLine {
  std::string name;  // what the line assigns to, if anything
  std::optional<Value> value;
  std::optional<InputError> error;  // its span is within the line
  std::string text;                 // the value as a reader sees it, in the unit that the line asks for with `in`
};

/// The variables so far. One whose line failed is refused, so that later lines do not quietly use an older value.
class LineVariables : public Variables {
 public:
  using Variables::Variables;

  void assign(std::string_view name, const std::optional<Value>& value);
  std::optional<Value> find(std::string_view name) override;

 private:
  std::vector<std::string> failed_;
};

/// Refuses a text past the limit on the size of a scratchpad.
std::vector<std::string_view> scratchpad_lines(std::string_view text);

/// Part of a line, less any "in ms" at its end.
Expression read_without_conversion(const Tokens& tokens, TokenRange range, Scope& scope);

/// One result for each line of `text`. A bad line does not stop the rest.
std::vector<ScratchLine> run_scratchpad(std::string_view text, Scope& outer);

}  // namespace scaling
