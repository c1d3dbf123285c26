#include "core/model/import/rule_value.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/model/model_json.h"
#include "core/units/format.h"

namespace scaling {
namespace {

RuleValue worked_out(Json result, const RuleValue& from) {
  return {.value = JsonField(std::move(result)), .origin = from.origin};
}

double operand_number(const RuleValue& operand) {
  if (!operand.value.is_number()) operand.refuse("This must be a number.");
  return operand.value.number();
}

/// The entries of a list, or the letters of a pattern. Anything else has none.
std::size_t count_entries(const RuleValue& list) {
  if (list.value.is_text()) return list.value.text().size();
  return list.value.is_array() ? list.value.json().size() : 0;
}

/// One value in place of a list holds for every layer, and an empty list says nothing.
RuleValue entry_of(const RuleValue& list, double index, RuleScope& scope) {
  if (!list.value.is_array() && !list.value.is_text()) return list;
  if (count_entries(list) == 0) return {};
  const auto place = static_cast<std::size_t>(index);
  if (place >= count_entries(list)) {
    list.refuse(
        concat({"This must have an entry for each of the ", format_plain(scope.rule("layers").size()), " layers."}));
  }
  Json entry = list.value.is_text() ? Json(list.value.text().substr(place, 1)) : list.value.json()[place];
  if (entry.is_null()) list.refuse("This has an entry that is null.");
  return {.value = JsonField(std::move(entry)), .origin = item_path(list.origin, place)};
}

bool is_listed(const RuleValue& item, const RuleValue& list) {
  if (!list.value.is_array()) list.refuse("This must be a list.");
  const Json& entries = list.value.json();
  if (static_cast<double>(entries.size()) > limits::kModelLayers) {
    list.refuse(concat({"This is past the limit on layers, ", format_plain(limits::kModelLayers), "."}),
                ErrorCode::kLimit);
  }
  const auto is_number = [](const Json& entry) { return entry.is_number(); };
  if (list.origin.empty() || std::ranges::all_of(entries, is_number)) {
    return std::ranges::any_of(entries, [&](const Json& entry) { return entry == item.value.json(); });
  }
  list.refuse("This must be a list of layers' numbers.");
}

Json rule_arithmetic(Rule::Op op, double left, double right) {
  switch (op) {
    case Rule::Op::kLess:
      return left < right;
    case Rule::Op::kAtLeast:
      return left >= right;
    case Rule::Op::kPlus:
      return left + right;
    case Rule::Op::kMinus:
      return left - right;
    case Rule::Op::kTimes:
      return left * right;
    case Rule::Op::kQuotient:
      return std::floor(left / right);
    default:
      return std::fmod(left, right);
  }
}

Json combine_values(Rule::Op op, const RuleValue& left, const RuleValue& right) {
  if (op == Rule::Op::kEqual) return left.value.json() == right.value.json();
  if (op == Rule::Op::kUnequal) return left.value.json() != right.value.json();
  if (left.is_null() || right.is_null()) return {};
  if (op == Rule::Op::kIn) return is_listed(left, right);
  const bool divides = op == Rule::Op::kQuotient || op == Rule::Op::kRemainder;
  return rule_arithmetic(op, operand_number(left), divides ? right.size() : operand_number(right));
}

}  // namespace

bool RuleValue::is_on() const {
  if (value.is_boolean()) return value.boolean();
  if (value.is_number()) return value.number() != 0;
  if (!is_null()) refuse("This must be true or false.");
  return false;
}

double RuleValue::size(double least) const {
  try {
    return read_model_size(JsonField(value.json()), least);
  } catch (const InputError& error) {
    refuse(error.message, error.code);
  }
}

void RuleValue::refuse(std::string_view message, ErrorCode code) const {
  refuse_field(code, origin, concat({origin, origin.empty() ? "" : ": ", message}));
}

// NOLINTNEXTLINE(misc-no-recursion): rules are our own data, and nest a few deep.
RuleValue evaluate_rule(const Rule& rule, RuleScope& scope) {
  using Op = Rule::Op;
  if (rule.op == Op::kConstant) return {.value = rule.constant};
  if (rule.op == Op::kKey) return scope.key(rule.names);
  if (rule.op == Op::kRule) return scope.rule(rule.names.front());
  if (rule.op == Op::kLayer) return {.value = JsonField(Json(scope.layer()))};

  RuleValue left = evaluate_rule(rule.operands.front(), scope);
  switch (rule.op) {
    case Op::kLength:
      return count_entries(left) > 0 ? worked_out(count_entries(left), left) : RuleValue{};
    case Op::kNot:
      return worked_out(!left.is_on(), left);
    case Op::kChoice:
      return evaluate_rule(rule.operands[left.is_on() ? 1 : 2], scope);
    case Op::kOrElse:
      return left.is_null() ? evaluate_rule(rule.operands[1], scope) : left;
    case Op::kOr:
      return left.is_on() ? left : evaluate_rule(rule.operands[1], scope);
    case Op::kAnd:
      return left.is_on() ? evaluate_rule(rule.operands[1], scope) : left;
    case Op::kEntry:
      return count_entries(left) == 0 ? entry_of(left, 0, scope)
                                      : entry_of(left, evaluate_rule(rule.operands[1], scope).size(0), scope);
    default:
      const RuleValue right = evaluate_rule(rule.operands[1], scope);
      return worked_out(combine_values(rule.op, left, right), left.origin.empty() ? right : left);
  }
}

}  // namespace scaling
