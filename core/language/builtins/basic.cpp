#include <cmath>

#include "core/base/divisors.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/builtins/builtin.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

using A = const Arguments&;

Value fold(A a, Term (*combine)(const Term&, const Term&)) {
  Term result = a[0];
  for (std::size_t i = 1; i < a.size(); ++i) result = combine(result, a[i]);
  return result;
}

/// The label whose value lies furthest in the direction of `sign`; the earliest on a tie.
Value extreme_label(A a, int sign) {
  require(a.size() % 2 == 0, "Each label needs a value after it.");
  std::size_t best = 0;
  for (std::size_t i = 2; i < a.size(); i += 2) {
    if (compare(a[i + 1], a[best + 1]) == sign) best = i;
  }
  Value label = a.text(best);
  for (std::size_t i = 0; i < a.size(); i += 2) {
    if (i != best) label = label.because(recorded_comparison(a[best + 1], a[i + 1]).node);
  }
  return label;
}

void append(List& list, const Value& item) {
  if (list.items.size() >= limits::kListLength) refuse(ErrorCode::kLimit, "A list is past the limit of 4,096 items.");
  WorkBudget::spend(1);
  list.items.push_back(item);
}

Value list_of(A a) {
  List list;
  for (std::size_t i = 0; i < a.size(); ++i) {
    require(!a.value(i).is<List>(), "A list cannot hold another list.");
    append(list, a.value(i));
  }
  return list;
}

Value range(A a) {
  const Unrecorded quiet;
  const Term step = a.number_or(2, 1);
  require(step.value > 0, "A range's step must be above zero.");
  List list;
  for (int i = 0; a[0] + step * i <= a[1]; ++i) {
    const Term item = a[0] + step * i;
    append(list, Term(item.value, item.dimension));
  }
  return list;
}

Value powers_of_two(A a) {
  List list;
  const auto last = static_cast<int>(floor(log2(a[1].value)));
  for (auto power = static_cast<int>(ceil(log2(a[0].value))); power <= last; ++power) {
    append(list, Term(std::ldexp(1.0, power)));
  }
  return list;
}

Value divisors_of(A a) {
  const double number = std::rint(a[0].value);
  WorkBudget::spend(static_cast<std::size_t>(std::fmin(std::sqrt(number), 1e9)));
  List list;
  for (const double divisor : divisors(number)) append(list, Term(divisor));
  return list;
}

using Operands = std::span<const Expression>;

const std::string& operand_name(const Expression& operand, std::string_view refusal) {
  if (operand.kind != Expression::Kind::kName) refuse(ErrorCode::kSyntax, refusal, operand.span);
  return operand.text;
}

Value one_of_two(Operands operands, Scope& scope) {
  const Value condition = evaluate(operands[0], scope);
  return evaluate(operands[condition.as<bool>() ? 1 : 2], scope).because(condition.node());
}

Value has_value(Operands operands, Scope& scope) {
  return scope.find(operand_name(operands[0], "A parameter's name is needed here.")).has_value();
}

enum class Pick : std::uint8_t { kFirst, kLast, kLeast, kMost };

/// The operands are a name, a list, and an expression in that name. The search itself is left out of the working.
Value pick_item(Pick pick, Operands operands, Scope& scope) {
  const std::string& name = operand_name(operands[0], "A name for the item is needed here.");
  const Value list = evaluate(operands[1], scope);
  Variables inner(&scope);
  std::optional<Value> chosen;
  Term best;
  for (const Value& item : list.as<List>().items) {
    inner.set(name, item);
    const Unrecorded quiet;
    const Value result = evaluate(operands[2], inner);
    if (pick == Pick::kFirst || pick == Pick::kLast) {
      if (result.as<bool>()) chosen = item;
      if (chosen && pick == Pick::kFirst) break;
    } else if (!chosen || compare(result.number(), best) == (pick == Pick::kLeast ? -1 : 1)) {
      chosen = item;
      best = result.number();
    }
  }
  if (!chosen) refuse(ErrorCode::kImpossible, concat({"No value of ", name, " in the list will do."}));
  return *chosen;
}

template <Pick kPick>
Value search(Operands operands, Scope& scope) {
  return pick_item(kPick, operands, scope);
}

const BuiltinTable kBasicFunctions = {
    {"max", {anything("x"), anything("others").repeated()}, "The largest.", [](A a) { return fold(a, max); }},
    {"min", {anything("x"), anything("others").repeated()}, "The smallest.", [](A a) { return fold(a, min); }},
    {"sqrt", {anything("x")}, "The square root.", [](A a) -> Value { return sqrt(a[0]); }},
    {"log2", {anything("x")}, "The logarithm to base 2.", [](A a) -> Value { return log2(a[0]); }},
    {"abs", {anything("x")}, "The magnitude.", [](A a) -> Value { return max(a[0], -a[0]); }},
    {"ceil", {anything("x")}, "Rounds up.", [](A a) -> Value { return ceil(a[0]); }},
    {"floor", {anything("x")}, "Rounds down.", [](A a) -> Value { return floor(a[0]); }},
    {"round",
     {anything("x")},
     "Rounds to the nearest whole number.",
     [](A a) -> Value { return floor(a[0] + Term(0.5, a[0].dimension)); }},
    {"next_power_of_two",
     {counted("n")},
     "The smallest power of two that is at least n.",
     [](A a) -> Value { return next_power_of_two(a[0]); }},
    {"divides",
     {counted("part"), counted("whole")},
     "Whether part goes into whole exactly.",
     [](A a) -> Value { return floor(a[1].value / a[0].value) == ceil(a[1].value / a[0].value); }},
    {.name = "if",
     .parameters = {anything("condition"), anything("then"), anything("otherwise")},
     .summary = "Evaluates one of two values.",
     .form = one_of_two},
    {"slowest",
     {anything("label"), anything("time"), anything("others").repeated()},
     "Of pairs of a label and a value, the label of the largest.",
     [](A a) { return extreme_label(a, 1); }},
    {"fastest",
     {anything("label"), anything("time"), anything("others").repeated()},
     "Likewise, the label of the smallest.",
     [](A a) { return extreme_label(a, -1); }},
    {"list", {anything("items").repeated()}, "A list of values.", list_of},
    {"range",
     {anything("first"), anything("last"), anything("step").optional()},
     "The list from first to last, both included.",
     range},
    {"powers_of_two", {counted("low"), counted("high")}, "The list of powers of two from low to high.", powers_of_two},
    {"divisors", {integral("n")}, "The list of the divisors of n, rising.", divisors_of},
    {.name = "first",
     .parameters = {anything("name"), anything("list"), anything("condition")},
     .summary = "The first item for which the condition holds, with name standing for it.",
     .form = search<Pick::kFirst>,
     .names_an_item = true},
    {.name = "last",
     .parameters = {anything("name"), anything("list"), anything("condition")},
     .summary = "Likewise, the last.",
     .form = search<Pick::kLast>,
     .names_an_item = true},
    {.name = "argmin",
     .parameters = {anything("name"), anything("list"), anything("value")},
     .summary = "The item that makes the value smallest.",
     .form = search<Pick::kLeast>,
     .names_an_item = true},
    {.name = "argmax",
     .parameters = {anything("name"), anything("list"), anything("value")},
     .summary = "The item that makes the value largest.",
     .form = search<Pick::kMost>,
     .names_an_item = true},
    {.name = "has_value",
     .parameters = {anything("name")},
     .summary = "Inside a function, whether an optional argument was given.",
     .form = has_value},
};

}  // namespace

std::span<const Builtin> basic_functions() { return kBasicFunctions; }

}  // namespace scaling
