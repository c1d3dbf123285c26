#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_field.h"
#include "core/language/eval/function.h"

namespace scaling {

/// A function that is written in the language. It is a small sheet: the parameters are its givens, and a step is
/// worked out when it is first needed. So is each of several results, so that a reader's working, the figures shown
/// and the slips tried come only from what an answer uses. docs/writing-problems.md describes each field.
class DefinedFunction : public Function {
 public:
  struct Formula {
    Expression expression;
    std::string field;  // what to blame in a problem file; empty in a shared function, where the caller is at fault
  };

  struct Step {
    std::string_view name;
    Formula value;
    std::string symbol;
    std::string means;  // empty unless it is a line of the working
    std::string unit;
  };

  /// Words, and then perhaps a value to show.
  struct MessagePiece {
    std::string_view words;
    std::optional<Formula> value;
  };

  struct Constraint {
    Formula holds;
    std::vector<MessagePiece> message;
  };

  struct Result {
    std::string_view name;
    Formula value;
  };

  Value apply(const Expression& call, Scope& scope) const override;
  void check_example() const override;
  [[nodiscard]] const Expression* single_result() const override { return result ? &result->expression : nullptr; }
  [[nodiscard]] const Expression* step_named(std::string_view step_name) const override;

  JsonField definition;                          // owns the text that the views point into
  std::vector<std::optional<Formula>> defaults;  // one for each parameter
  std::vector<Step> steps;
  std::vector<Constraint> constraints;
  std::optional<Formula> result;
  std::vector<Result> results;  // when there is no single `result`
  std::optional<Formula> example;
};

}  // namespace scaling
