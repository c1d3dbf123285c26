#include "core/exercise/grade.h"

#include "core/base/first_use.h"
#include "core/base/text.h"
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
      return on_first_use([&] { return grade_formula(instance, part, text); });
    case PartKind::kChoice:
      return grade_choice(instance, part, text);
    default:
      return unreadable({ErrorCode::kFormat, "This part is not graded: you judge it yourself.", {}, {}, {}});
  }
}

/// The parts whose answers the reader has found, or has been shown.
std::vector<std::string> known_parts(const Instance& instance, std::span<const EarlierAnswer> earlier,
                                     std::span<const std::string> revealed) {
  std::vector<std::string> known(revealed.begin(), revealed.end());
  for (const EarlierAnswer& answer : earlier) {
    why_impossible([&] {
      const Part& other = instance.problem().part(answer.part);
      if (grade(instance, other, answer.text).verdict == Verdict::kRight) known.push_back(other.id);
    });
  }
  return known;
}

}  // namespace

Grade grade_as(const Variation& alternative) {
  if (!alternative.ruled_out) return {Verdict::kRight, concat({"Right, ", alternative.message, "."})};
  return {Verdict::kClose, concat({"Close: that holds ", alternative.message, ". ", *alternative.ruled_out})};
}

Grade unreadable(InputError fault) {
  Grade result{Verdict::kUnreadable, fault.message};
  result.fault = std::move(fault);
  return result;
}

Grade grade(const Instance& instance, const Part& part, std::string_view text, std::span<const EarlierAnswer> earlier,
            std::span<const std::string> revealed) {
  for (const EarlierAnswer& answer : earlier) static_cast<void>(instance.problem().part(answer.part));
  for (const std::string& id : revealed) static_cast<void>(instance.problem().part(id));
  const WorkBudget budget;
  Grade result =
      part.kind == PartKind::kDesign
          ? on_first_use([&] { return grade_design(instance, part, text, known_parts(instance, earlier, revealed)); })
          : grade_alone(instance, part, text);
  const bool may_carry = has_one_answer(part.kind);
  if (!earlier.empty() && may_carry && (result.verdict == Verdict::kClose || result.verdict == Verdict::kWrong)) {
    on_first_use([&] { carry_forward(instance, part, text, earlier, result); });
  }
  // A slip or a point that ran out of work was skipped, so the verdict could be wrong: refuse instead.
  if (result.verdict != Verdict::kUnreadable) WorkBudget::spend(0);
  return result;
}

}  // namespace scaling
