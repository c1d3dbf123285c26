#include "core/sheet/written_math.h"

#include <array>

#include "core/language/eval/evaluator.h"
#include "core/working/mathml.h"

namespace scaling {
namespace {

using Kind = Expression::Kind;

Operation operation_of(const Expression& expression) {
  constexpr auto kOperators = std::to_array<std::pair<Kind, Operation>>({{Kind::kNegate, Operation::kNegate},
                                                                         {Kind::kAdd, Operation::kAdd},
                                                                         {Kind::kSubtract, Operation::kSubtract},
                                                                         {Kind::kMultiply, Operation::kMultiply},
                                                                         {Kind::kDivide, Operation::kDivide},
                                                                         {Kind::kPower, Operation::kPower}});
  for (const auto& [kind, operation] : kOperators) {
    if (expression.kind == kind) return operation;
  }
  constexpr auto kCalls = std::to_array<std::pair<const char*, Operation>>({{"max", Operation::kMax},
                                                                            {"min", Operation::kMin},
                                                                            {"sqrt", Operation::kSqrt},
                                                                            {"log2", Operation::kLog2},
                                                                            {"ceil", Operation::kCeil},
                                                                            {"floor", Operation::kFloor}});
  for (const auto& [name, operation] : kCalls) {
    if (expression.kind == Kind::kCall && expression.text == name && !expression.operands.empty()) return operation;
  }
  refuse(ErrorCode::kSyntax, "A formula takes arithmetic, max, min, sqrt, log2, ceil and floor.", expression.span);
}

Term record(Recording& recording, const Expression& expression) {
  const WorkBudget depth;
  if (expression.kind == Kind::kNumber) return {expression.number, expression.dimension};
  if (expression.kind == Kind::kName) return symbol(expression.text, Term(1));
  const Operation operation = operation_of(expression);
  Term result = record(recording, expression.operands[0]);
  if (is_unary(operation)) return {1, kCount, recording.add(operation, 1, result, {})};
  for (std::size_t i = 1; i < expression.operands.size(); ++i) {
    result = {1, kCount, recording.add(operation, 1, result, record(recording, expression.operands[i]))};
  }
  return result;
}

}  // namespace

void append_written(std::string& mathml, const Expression& expression) {
  Recording recording;
  append_expression(mathml, recording, recording.id_of(record(recording, expression)), Show::kSymbols);
}

}  // namespace scaling
