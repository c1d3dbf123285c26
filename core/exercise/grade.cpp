#include "core/exercise/grade.h"

#include <cmath>

#include "core/exercise/carry_forward.h"
#include "core/exercise/choice.h"
#include "core/exercise/design.h"
#include "core/exercise/formula.h"
#include "core/exercise/quantity.h"

namespace scaling {
namespace {

Grade grade_alone(const Instance& instance, const Part& part, std::string_view text) {
  switch (part.kind) {
    case PartKind::kQuantity:
      return grade_quantity(instance, part, text);
    case PartKind::kFormula:
      return grade_formula(instance, part, text);
    case PartKind::kChoice:
      return grade_choice(instance, part, text);
    case PartKind::kDesign:
      return grade_design(instance, part, text);
    default:
      return unreadable({ErrorCode::kFormat, "This part is not graded: you judge it yourself.", {}, {}, {}});
  }
}

}  // namespace

bool within(double value, double target, double share) {
  constexpr double kSlack = 1e-9;
  return std::abs(value - target) <= (share + kSlack) * std::abs(target);
}

Grade unreadable(InputError fault) {
  Grade result{Verdict::kUnreadable, fault.message};
  result.fault = std::move(fault);
  return result;
}

Grade grade(const Instance& instance, const Part& part, std::string_view text, std::span<const EarlierAnswer> earlier) {
  for (const EarlierAnswer& answer : earlier) static_cast<void>(instance.problem().part(answer.part));
  const WorkBudget budget;
  Grade result = grade_alone(instance, part, text);
  const bool may_carry = part.kind == PartKind::kQuantity || part.kind == PartKind::kChoice;
  if (!earlier.empty() && may_carry && (result.verdict == Verdict::kClose || result.verdict == Verdict::kWrong)) {
    carry_forward(instance, part, text, earlier, result);
  }
  // A slip or a point that ran out of work was skipped, so the verdict could be wrong: refuse instead.
  if (result.verdict != Verdict::kUnreadable) WorkBudget::spend(0);
  return result;
}

}  // namespace scaling
