#include "core/exercise/marking/worked_sheet.h"

#include <algorithm>

#include "core/exercise/formula.h"
#include "core/sheet/sheet.h"

namespace scaling::marking {
namespace {

void add_steps_in(const Problem& problem, const Expression& expression, std::vector<const SheetStep*>& steps) {
  const bool is_name = expression.kind == Expression::Kind::kName;
  const SheetStep* step = is_name ? find_by_name(problem.sheet.steps, expression.text) : nullptr;
  if (step != nullptr && std::ranges::count(steps, step) == 0) steps.push_back(step);
  for (const Expression& operand : expression.operands) add_steps_in(problem, operand, steps);
}

/// Where a value's record starts. Another part's slip may need names that only that part has, so any error is passed.
template <class Work>
NodeId node_if_possible(Recording& recording, const Work& work) {
  try {
    const Value value = work();
    return value.is_number() ? recording.id_of(value.number()) : value.node();
  } catch (const InputError&) {
    return 0;
  }
}

}  // namespace

std::vector<const SheetStep*> steps_behind(const Problem& problem, const Part& part) {
  std::vector<const SheetStep*> steps;
  add_steps_in(problem, part.answer.expression, steps);
  add_steps_in(problem, part.design.objective.expression, steps);
  for (const SheetStep& own : part.design.steps) add_steps_in(problem, own.value.expression, steps);
  for (const Constraint& rule : part.design.constraints) add_steps_in(problem, rule.holds.expression, steps);
  for (std::size_t i = 0; i < steps.size(); ++i) add_steps_in(problem, steps[i]->value.expression, steps);
  return steps;
}

WorkedSheet::WorkedSheet(const Instance& instance, const Part& part, std::span<const SheetStep* const> steps,
                         std::span<const Departure> departures)
    : step_nodes(steps.size()) {
  const Overrides symbols = part.kind == PartKind::kFormula ? typical_symbols(instance, part) : Overrides();
  MistakeSet made = 0;
  for (const Departure& departure : departures) made |= departure.variation->assume;
  const Assuming assuming(made);
  Sheet as_it_was(instance, symbols);
  Sheet varied(instance, symbols);
  const Code* asked = &part.answer;
  try {
    for (const auto& [of, variation] : departures) {
      if (of == &part) {
        for (const Assignment& change : variation->set) varied.set(change.name, as_it_was.run(change.value));
        if (variation->answer) asked = &*variation->answer;
        continue;
      }
      Sheet earlier(instance, symbols);
      for (const Assignment& change : variation->set) earlier.set(change.name, as_it_was.run(change.value));
      varied.set(of->answer.expression.text, earlier.run(variation->answer ? *variation->answer : of->answer));
    }
  } catch (const InputError&) {
    return;
  }
  if (has_one_answer(part.kind)) answer = node_if_possible(recording, [&] { return varied.run(*asked); });
  for (std::size_t i = 0; i < steps.size(); ++i) {
    step_nodes[i] = node_if_possible(recording, [&] { return look_up(steps[i]->name, varied); });
  }
  consulted = assuming.consulted();
}

}  // namespace scaling::marking
