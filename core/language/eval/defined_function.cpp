#include "core/language/eval/defined_function.h"

#include <algorithm>
#include <memory>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

/// Runs `work` on a formula. A span would point into the formula's text, so the call is marked instead.
template <class Work>
auto within_formula(const DefinedFunction::Formula& formula, const Work& work) {
  try {
    return work(formula.expression);
  } catch (InputError& error) {
    error.span.reset();
    error.suggestion.clear();
    if (error.field.empty()) error.field = formula.field;
    throw;
  }
}

Value value_in(Scope& scope, const DefinedFunction::Formula& formula) {
  return within_formula(formula, [&](const Expression& expression) { return evaluate(expression, scope); });
}

bool holds_in(Scope& scope, const DefinedFunction::Formula& formula) {
  return within_formula(formula, [&](const Expression& expression) { return evaluate(expression, scope).as<bool>(); });
}

/// One call's arguments and steps. It sees nothing of its caller's names.
class Call : public Scope {
 public:
  Call(const DefinedFunction& function, std::vector<Value> arguments)
      : function_(function), values_(function.parameters.size() + function.steps.size()) {
    WorkBudget::spend(values_.size());
    std::ranges::move(arguments, values_.begin());
    for (std::size_t i = arguments.size(); i < function.parameters.size(); ++i) {
      if (!function.defaults[i]) continue;
      values_[i] = value_in(*this, *function.defaults[i]);
      fit_argument(function.name, function.parameters[i], *values_[i]);
    }
    for (const DefinedFunction::Constraint& constraint : function.constraints) check(constraint);
  }

  [[nodiscard]] const DefinedFunction& function() const { return function_; }

  std::optional<Value> find(std::string_view name) override {
    if (const std::optional<Value>* given = argument(name)) return *given;
    for (std::size_t i = 0; i < function_.steps.size(); ++i) {
      if (!is_same_name(function_.steps[i].name, name)) continue;
      std::optional<Value>& kept = values_[function_.parameters.size() + i];
      if (!kept) kept = work_out(function_.steps[i]);
      return kept;
    }
    return std::nullopt;
  }

  /// Null when there is no such parameter, and empty when its argument was left out.
  [[nodiscard]] const std::optional<Value>* argument(std::string_view name) const {
    for (std::size_t i = 0; i < function_.parameters.size(); ++i) {
      if (is_same_name(function_.parameters[i].name, name)) return &values_[i];
    }
    return nullptr;
  }

 private:
  Value work_out(const DefinedFunction::Step& step) {
    // A step that a search asks for first is kept, so it is recorded even though the search is not.
    const Unrecorded resumed(recording_);
    Value value = value_in(*this, step.value);
    if (recording_ == nullptr || step.means.empty() || !value.is_number()) return value;
    const Term line = named(step.symbol, step.means, value.number());
    recording_->print_as(line, step.unit);
    return line;
  }

  void check(const DefinedFunction::Constraint& constraint) {
    const Unrecorded quiet;
    if (holds_in(*this, constraint.holds)) return;
    std::string message;
    for (const DefinedFunction::MessagePiece& piece : constraint.message) {
      message += piece.words;
      if (piece.value) message += value_in(*this, *piece.value).text();
      WorkBudget::spend(message.size());
    }
    refuse(ErrorCode::kImpossible, message);
  }

  const DefinedFunction& function_;
  std::vector<std::optional<Value>> values_;  // the arguments, then the steps
  Recording* recording_ = Recording::active();
};

/// What a function with several results gives.
struct PendingResults {
  std::shared_ptr<Call> call;
  int nesting = 0;  // how many such values lie inside one another, through their arguments
};

}  // namespace

template <>
struct ValueTraits<PendingResults> {
  static constexpr std::string_view kDescription = ValueTraits<Record>::kDescription;

  static std::string_view description(const PendingResults& pending) {
    const std::string_view gives = pending.call->function().gives;
    return gives.empty() ? kDescription : gives;
  }

  /// The arguments can be read too, so that one function can take up where another left off.
  static Value member(const PendingResults& pending, std::string_view name) {
    const DefinedFunction& function = pending.call->function();
    for (const DefinedFunction::Result& result : function.results) {
      if (is_same_name(result.name, name)) return value_in(*pending.call, result.value);
    }
    if (const std::optional<Value>* argument = pending.call->argument(name); argument != nullptr && *argument) {
      return **argument;
    }
    std::vector<std::string> names;
    names.reserve(function.results.size());
    for (const DefinedFunction::Result& result : function.results) names.emplace_back(result.name);
    if (function.gives.empty()) refuse_result(name, names);
    refuse_member(name, listed(names, "and"));
  }

  static std::string text(const PendingResults& pending) {
    const DefinedFunction& function = pending.call->function();
    if (!function.gives.empty()) return std::string(function.gives);
    const WorkBudget budget;
    Record all;
    for (const DefinedFunction::Result& result : function.results) {
      all.fields.emplace_back(result.name, value_in(*pending.call, result.value));
    }
    std::string text = ValueTraits<Record>::text(all);
    WorkBudget::spend(text.size());
    return text;
  }
};

namespace {

int deepest_nesting(std::span<const Value> values) {
  int deepest = 0;
  WorkBudget::spend(values.size());
  for (const Value& value : values) {
    if (value.is<PendingResults>()) deepest = std::max(deepest, value.as<PendingResults>().nesting);
    if (value.is<List>()) deepest = std::max(deepest, deepest_nesting(value.as<List>().items));
  }
  return deepest;
}

}  // namespace

const Expression* DefinedFunction::step_named(std::string_view step_name) const {
  for (const Step& step : steps) {
    if (is_same_name(step.name, step_name)) return &step.value.expression;
  }
  return nullptr;
}

Value DefinedFunction::apply(const Expression& call, Scope& scope) const {
  std::vector<Value> arguments = arguments_of(call, scope);
  if (result) {
    Call only(*this, std::move(arguments));
    return value_in(only, *result);
  }
  // Each keeps its arguments alive, so a long chain of them would overflow the stack when it is freed.
  const int nesting = 1 + deepest_nesting(arguments);
  if (nesting > limits::kResultsDepth) {
    refuse(ErrorCode::kLimit, "This is past the limit on sets of results that are made from one another, 8 levels.");
  }
  return PendingResults{std::make_shared<Call>(*this, std::move(arguments)), nesting};
}

void DefinedFunction::check_example() const {
  Scope nothing;
  if (example && !holds_in(nothing, *example)) {
    definition.at("example").refuse("This does not hold.", ErrorCode::kImpossible);
  }
}

}  // namespace scaling
