#include "core/exercise/validation.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/exercise/blame.h"
#include "core/exercise/design.h"
#include "core/exercise/formula.h"
#include "core/exercise/plot.h"
#include "core/exercise/presentation.h"
#include "core/exercise/prose.h"
#include "core/exercise/solution.h"
#include "core/hardware/chip.h"
#include "core/notation/sharded_array.h"

namespace scaling {
namespace {

void check_targets(const Problem& problem, const Part* part, const Variation& variation) {
  for (const Entry& change : variation.set) {
    if (problem.find_given(change.name) != nullptr || find_entry(problem.steps, change.name) != nullptr) continue;
    if (part != nullptr && find_entry(part->symbols, change.name) != nullptr) continue;
    change.json->refuse("This is neither a given nor a step.", ErrorCode::kUnknownName);
  }
}

void check_variations(const Instance& instance, const Part& part) {
  const Overrides symbols = typical_symbols(instance, part);
  const Value answer = varied_answer(instance, part, {}, symbols);
  for (const std::vector<Variation>* group : {&part.alternatives, &part.slips, &instance.problem().slips}) {
    const bool own = group != &instance.problem().slips;
    for (const Variation& variation : *group) {
      check_targets(instance.problem(), own ? &part : nullptr, variation);
      const std::optional<Value> value =
          own ? varied_answer(instance, part, variation, symbols) : possible_answer(instance, part, variation, symbols);
      // A formula is compared by value alone.
      const bool fits = !value || (part.kind == PartKind::kFormula ? value->is_number()
                                                                   : value->description() == answer.description());
      if (fits) continue;
      (own ? *part.json : *instance.problem().json)
          .at(group == &part.alternatives ? "alternatives" : "slips")
          .items()[static_cast<std::size_t>(&variation - group->data())]
          .refuse(concat({"This gives ", value->description(), ", but the answer is ", answer.description(), "."}),
                  ErrorCode::kDimension);
    }
  }
}

void check_design(const Instance& instance, const Part& part) {
  for (const Entry& field : part.symbols) {
    if (const Json* blank = field.json->find("template")) blaming(*blank, [&] { parse_sharded_array(blank->text()); });
    for (const Json& option : field.json->items_of("options")) static_cast<void>(option.text());
  }
  static_cast<void>(part.json->number_or("tolerance", 0));
  const std::optional<BestLayout> best = best_layout(instance, part);
  if (!best) part.json->refuse("No candidate meets the constraints.", ErrorCode::kImpossible);
  Sheet sheet(instance, best->layout);
  sheet.add_steps(part.steps);
  for (const Entry& rule : part.constraints) plain_prose(rule.json->at("message"), sheet);
  if (part.condition) sheet.holds(part.condition);
}

void check(const Problem& problem) {
  const WorkBudget budget;
  const Instance instance(problem, {});
  present(instance);
  solve(instance);
  Sheet sheet(instance);
  for (const Entry& rule : problem.constraints) plain_prose(rule.json->at("message"), sheet);
  for (const Code& premise : problem.premise) {
    if (!sheet.holds(premise)) premise.json->refuse("This fails at the usual givens.", ErrorCode::kImpossible);
  }
  for (const Given& given : problem.givens) {
    if (given.practice) sheet.run(given.practice);
    for (const Json& option : given.json->items_of("options")) {
      if (given.kind == Given::Kind::kChip) blaming(option, [&] { chip_named(option.text(), Edition::kBook); });
      if (given.kind == Given::Kind::kDtype) blaming(option, [&] { dtype_named(option.text()); });
    }
  }
  for (const Entry& step : problem.steps) {
    try {
      sheet.find(step.name);
    } catch (const InputError& error) {
      // A step may serve other givens only, or a formula's own symbols.
      const auto has_own_symbols = [](const Part& part) {
        return !part.symbols.empty() || part.kind == PartKind::kPlot;
      };
      if (!is_down_to_numbers(error) && std::ranges::none_of(problem.parts, has_own_symbols)) throw;
    }
  }
  for (const Part& part : problem.parts) {
    if (part.kind < PartKind::kDesign) check_variations(instance, part);
    if (part.kind == PartKind::kFormula) read_formula_answer(instance, part, "1");
    if (part.kind == PartKind::kDesign) check_design(instance, part);
    if (part.kind == PartKind::kPlot) plot(instance, part);
  }
}

}  // namespace

Problem load_problem(std::string_view json_text) {
  try {
    Problem problem = read_problem(json_text);
    check(problem);
    return problem;
  } catch (InputError& error) {
    if (!error.field.empty() && !error.message.starts_with(error.field)) {
      error.message = concat({error.field, ": ", error.message});
    }
    throw;
  }
}

}  // namespace scaling
