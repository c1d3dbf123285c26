#include "core/language/eval/function.h"

#include <algorithm>

#include "core/base/text.h"

namespace scaling {

void Function::check_arity(std::size_t count) const {
  // The parameters that may be left out come last.
  const bool too_few = count < parameters.size() && parameters[count].occurs == Parameter::Occurs::kOnce;
  const bool open_ended = !parameters.empty() && parameters.back().occurs == Parameter::Occurs::kRepeated;
  if (!too_few && (count <= parameters.size() || open_ended)) return;
  refuse(ErrorCode::kSyntax, concat({"There are too ", too_few ? "few" : "many", " arguments for ", name, "(",
                                     parameters_text(parameters), ")."}));
}

std::vector<Value> Function::arguments_of(const Expression& call, Scope& scope) const {
  std::vector<Value> arguments;
  arguments.reserve(call.operands.size());
  for (const Expression& operand : call.operands) arguments.push_back(evaluate(operand, scope));
  check_arity(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    fit_argument(name, parameters[std::min(i, parameters.size() - 1)], arguments[i]);
  }
  return arguments;
}

}  // namespace scaling
