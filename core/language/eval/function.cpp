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

const Function& FunctionTable::add(std::unique_ptr<const Function> function) {
  by_name_.emplace(function->name, function.get());
  return *functions_.emplace_back(std::move(function));
}

const Function* FunctionTable::find(std::string_view name) const {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
  return outer_ != nullptr ? outer_->find(name) : nullptr;
}

std::vector<std::string> FunctionTable::names() const {
  std::vector<std::string> all = outer_ != nullptr ? outer_->names() : std::vector<std::string>();
  for (const auto& function : functions_) all.emplace_back(function->name);
  return all;
}

void FunctionTable::check_examples() const {
  for (const auto& function : functions_) function->check_example();
}

}  // namespace scaling
