#include "core/exercise/carry_forward.h"

#include "core/base/text.h"
#include "core/exercise/choice.h"
#include "core/exercise/quantity.h"

namespace scaling {
namespace {

struct EarlierMistake {
  std::string_view part;
  std::string_view step;
  Value value;
};

/// The reader's wrong answers to other parts whose answer is a step, so that it can be put in that step's place.
std::vector<EarlierMistake> earlier_mistakes(const Instance& instance, const Part& part,
                                             std::span<const EarlierAnswer> earlier) {
  std::vector<EarlierMistake> mistakes;
  for (const EarlierAnswer& answer : earlier) {
    const Part& other = instance.problem().part(answer.part);
    const Expression& step = other.answer.expression;
    if (other.kind != PartKind::kQuantity || step.kind != Expression::Kind::kName) continue;
    if (part.answer.expression.kind == Expression::Kind::kName && part.answer.expression.text == step.text) continue;
    const Verdict verdict = grade_quantity(instance, other, answer.text).verdict;
    if (verdict != Verdict::kClose && verdict != Verdict::kWrong) continue;
    mistakes.push_back({other.id, step.text, read_answer(instance, other, answer.text).value});
  }
  return mistakes;
}

}  // namespace

void carry_forward(const Instance& instance, const Part& part, std::string_view text,
                   std::span<const EarlierAnswer> earlier, Grade& result) {
  const auto answer_after = [&](std::span<const EarlierMistake> made) {
    Overrides overrides;
    for (const EarlierMistake& mistake : made) overrides.emplace_back(mistake.step, mistake.value);
    return possible_answer(instance, part, {}, overrides);
  };
  const auto follows = [&](std::span<const EarlierMistake> made) {
    const std::optional<Value> answer = answer_after(made);
    if (part.kind == PartKind::kChoice) return gives_option(answer, chosen_option(part, text).value_or(""));
    return answer && is_right(part, read_answer(instance, part, text).value.value, answer->number().value);
  };

  std::vector<EarlierMistake> mistakes = earlier_mistakes(instance, part, earlier);
  // Of mistakes that build on one another, the reader is sent to those that are enough to explain this answer.
  if (!follows(mistakes)) {
    std::erase_if(mistakes, [&](const EarlierMistake& mistake) { return !follows({&mistake, 1}); });
    if (mistakes.empty()) return;
    mistakes.resize(1);
  }
  for (std::size_t i = mistakes.size(); i-- > 0;) {
    std::vector<EarlierMistake> others = mistakes;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    if (follows(others)) mistakes = std::move(others);
  }
  if (mistakes.empty()) return;
  for (const EarlierMistake& mistake : mistakes) result.carried_from.push_back(mistake.part);
  result.message = concat({result.verdict == Verdict::kClose ? "Close" : "Wrong",
                           ", but right given your earlier answer: the method here is sound, and the slip is carried "
                           "forward. Mend that answer first."});
}

}  // namespace scaling
