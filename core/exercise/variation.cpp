#include "core/exercise/variation.h"

namespace scaling {
namespace {

Value answer_after_changes(const Part& part, const Variation& variation, Sheet& as_it_was, Sheet varied) {
  for (const Assignment& change : variation.set) varied.set(change.name, as_it_was.run(change.value));
  return varied.run(variation.answer ? *variation.answer : part.answer);
}

template <class Answer>
std::optional<Value> if_possible(const Answer& answer) {
  try {
    return answer();
  } catch (const InputError& error) {
    if (!is_down_to_numbers(error)) throw;
    return std::nullopt;
  }
}

}  // namespace

Value varied_answer(const Instance& instance, const Part& part, const Variation& variation, const Overrides& overrides,
                    Sheet::Sight sight) {
  const Assuming assuming(variation.assume);
  Sheet as_it_was(instance, overrides, sight);
  return answer_after_changes(part, variation, as_it_was, Sheet(instance, overrides, sight));
}

std::optional<Value> possible_answer(const Instance& instance, const Part& part, const Variation& variation,
                                     const Overrides& overrides) {
  return if_possible([&] { return varied_answer(instance, part, variation, overrides); });
}

std::optional<Value> possible_answer(const Instance& instance, const Part& part, const Variation& variation,
                                     Sheet& as_it_was) {
  // A mistake in a cost function changes steps that were kept.
  if (variation.assume != 0) return possible_answer(instance, part, variation);
  return if_possible([&] {
    if (variation.set.empty() && variation.answer) return as_it_was.run(*variation.answer);
    return answer_after_changes(part, variation, as_it_was, Sheet(instance));
  });
}

std::optional<Value> possible_answer(const Instance& instance, const Part& part, const Variation& first,
                                     const Variation& second, const Overrides& overrides) {
  return if_possible([&] {
    const Assuming assuming(first.assume | second.assume);
    Overrides changed = overrides;
    for (const Variation* variation : {&first, &second}) {
      Sheet as_it_was(instance, changed);
      for (const Assignment& change : variation->set) changed.emplace_back(change.name, as_it_was.run(change.value));
    }
    const std::optional<Code>& answer = second.answer ? second.answer : first.answer;
    return Sheet(instance, changed).run(answer ? *answer : part.answer);
  });
}

}  // namespace scaling
