#include "core/language/eval/evaluator.h"

#include <algorithm>

#include "core/base/first_use.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/builtins/functions.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

using Kind = Expression::Kind;

struct Work {
  int depth = 0;
  std::size_t steps = 0;
};

Work& work() {
  static thread_local Work current;
  return current;
}

bool equal(const Value& a, const Value& b) {
  if (a.description() != b.description()) {
    refuse(ErrorCode::kDimension, concat({"You cannot compare ", a.description(), " and ", b.description(), "."}));
  }
  // What a sheet knows of a chip goes for one that is based on it.
  if (a.is<Chip>()) return a.as<Chip>().id == b.as<Chip>().id;
  return a.text() == b.text();
}

/// Whether a comparison holds of two numbers whose `order` is -1, 0 or 1.
bool holds_for(Kind comparison, double order) {
  switch (comparison) {
    case Kind::kLess:
      return order < 0;
    case Kind::kLessOrEqual:
      return order <= 0;
    case Kind::kGreater:
      return order > 0;
    case Kind::kGreaterOrEqual:
      return order >= 0;
    case Kind::kEqual:
      return order == 0;
    default:
      return order != 0;
  }
}

Value comparison(Kind kind, const Value& a, const Value& b) {
  if (!a.is_number() && (kind == Kind::kEqual || kind == Kind::kNotEqual)) {
    return Value(equal(a, b) == (kind == Kind::kEqual)).because(a.node()).because(b.node());
  }
  const Term order = recorded_comparison(a.number(), b.number());
  return Value(holds_for(kind, order.value)).because(order.node);
}

const Function& function_called(const Expression& call, const Scope& scope) {
  const FunctionTable* own = scope.own_functions();
  if (const Function* function = own != nullptr ? own->find(call.text) : find_function(call.text)) return *function;
  const Span name{call.span.start, call.span.start + static_cast<std::uint32_t>(call.text.size())};
  const std::vector<std::string> names = on_first_use([&] { return own != nullptr ? own->names() : function_names(); });
  refuse(ErrorCode::kUnknownName,
         concat({"There is no function ", in_quotes(call.text), ".", did_you_mean(call.text, names)}), name,
         nearest(call.text, names));
}

Value evaluate_call(const Expression& call, Scope& scope) {
  if (call.function == nullptr) call.function = &function_called(call, scope);
  return call.function->apply(call, scope);
}

Value evaluate_operator(const Expression& expression, Scope& scope) {
  const Kind kind = expression.kind;
  Value left = evaluate(expression.operands[0], scope);
  if (kind == Kind::kMember) return left.member(expression.text);
  if (kind == Kind::kNegate) return -left.number();
  if (kind == Kind::kNot) return Value(!left.as<bool>()).because(left.node());
  if ((kind == Kind::kAnd || kind == Kind::kOr) && left.as<bool>() == (kind == Kind::kOr)) return left;
  const Value right = evaluate(expression.operands[1], scope);
  switch (kind) {
    case Kind::kAdd:
      return left.number() + right.number();
    case Kind::kSubtract:
      return left.number() - right.number();
    case Kind::kMultiply:
      return left.number() * right.number();
    case Kind::kDivide:
      return left.number() / right.number();
    case Kind::kPower:
      return pow(left.number(), right.number());
    case Kind::kAnd:
    case Kind::kOr:
      return Value(right.as<bool>()).because(left.node()).because(right.node());
    default:
      return comparison(kind, left, right);
  }
}

}  // namespace

WorkBudget::WorkBudget() {
  if (work().depth == 0) work().steps = 0;
  if (work().depth >= limits::kEvaluationDepth) {
    refuse(ErrorCode::kLimit, "This is past the limit on how deeply expressions and steps may nest, 400 levels.");
  }
  ++work().depth;
}

WorkBudget::~WorkBudget() { --work().depth; }

void WorkBudget::spend(std::size_t steps) {
  work().steps += steps;
  if (std::cmp_greater(work().steps, limits::kEvaluationSteps)) {
    refuse(ErrorCode::kLimit, "This is past the limit on work, 2,000,000 operations.");
  }
}

bool WorkBudget::is_half_spent() { return std::cmp_greater(work().steps, limits::kEvaluationSteps / 2); }

void Variables::set(std::string_view name, Value value) {
  for (auto& [known, held] : values_) {
    if (known != name) continue;
    held = std::move(value);
    return;
  }
  values_.emplace_back(name, std::move(value));
}

std::optional<Value> Variables::find(std::string_view name) {
  for (const auto& [known, value] : values_) {
    if (is_same_name(known, name)) return value;
  }
  return outer_ != nullptr ? outer_->find(name) : std::nullopt;
}

std::vector<std::string> Variables::names() const {
  std::vector<std::string> all = outer_ != nullptr ? outer_->names() : std::vector<std::string>();
  for (const auto& entry : values_) all.push_back(entry.first);
  return all;
}

const FunctionTable* Variables::own_functions() const { return outer_ != nullptr ? outer_->own_functions() : nullptr; }

std::optional<Value> find_global(std::string_view name) {
  if (name == "true" || name == "false") return Value(name == "true");
  if (const std::optional<Dtype> dtype = find_dtype(name)) return Value(*dtype);
  if (const Chip* chip = find_chip(name, Edition::kBook)) return Value(*chip);
  return std::nullopt;
}

std::vector<std::string> global_names() {
  std::vector<std::string> names = {"true", "false"};
  for (const Dtype dtype : kDtypes) names.emplace_back(name_of(dtype));
  for (const Chip& chip : chips(Edition::kBook)) names.push_back(chip.identifier());
  return names;
}

Value look_up(std::string_view name, Scope& scope) {
  if (std::optional<Value> value = scope.find(name)) return *std::move(value);
  if (std::optional<Value> value = find_global(name)) return *std::move(value);
  std::vector<std::string> known = scope.names();
  for (std::string& global : global_names()) known.push_back(std::move(global));
  throw InputError{ErrorCode::kUnknownName,
                   concat({in_quotes(name), " has no meaning here.", did_you_mean(name, known)}),
                   std::nullopt,
                   nearest(name, known),
                   {}};
}

Term recorded_comparison(const Term& a, const Term& b) {
  Term order = compare(a, b);
  if (Recording* recording = Recording::active()) order.node = recording->add(Operation::kCompare, order, a, b);
  return order;
}

Value evaluate(const Expression& expression, Scope& scope) {
  if (expression.kind == Kind::kNumber) return Term(expression.number, expression.dimension);
  if (expression.kind == Kind::kText) return expression.text;
  try {
    const WorkBudget budget;
    WorkBudget::spend(1);
    if (expression.kind == Kind::kName) return look_up(expression.text, scope);
    return expression.kind == Kind::kCall ? evaluate_call(expression, scope) : evaluate_operator(expression, scope);
  } catch (InputError& error) {
    if (!error.span) error.span = expression.span;
    throw;
  }
}

}  // namespace scaling
