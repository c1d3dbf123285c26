#include "core/exercise/sheet.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/exercise/blame.h"
#include "core/exercise/shown_symbols.h"
#include "core/hardware/chip_figure.h"
#include "core/units/format.h"

namespace scaling {
namespace {

Value answer_after_changes(const Part& part, const Variation& variation, Sheet& as_it_was, Sheet varied) {
  for (const Entry& change : variation.set) varied.set(change.name, as_it_was.run(change.code));
  return varied.run(variation.answer ? variation.answer : part.answer);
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

Sheet::Sheet(const Instance& instance, Overrides overrides, Sight sight)
    : instance_(instance), known_(std::move(overrides)), sight_(sight) {}

Sheet::~Sheet() = default;

void Sheet::set(std::string_view name, Value value) { known_.emplace_back(name, std::move(value)); }

const Entry* Sheet::find_step(std::string_view name) const {
  if (sight_ == Sight::kGivensOnly) return nullptr;
  const Entry* own = own_steps_ != nullptr ? find_entry(*own_steps_, name) : nullptr;
  return own != nullptr ? own : find_entry(instance_.problem().steps, name);
}

Value Sheet::work_out(const Entry& step) {
  if (std::ranges::find(under_way_, step.name) != under_way_.end()) {
    refuse(ErrorCode::kFormat, concat({"The step ", step.name, " depends on itself, in a cycle."}));
  }
  // A step that a search asks for first is kept, so it is recorded even though the search is not.
  const Unrecorded resumed(recording_);
  under_way_.push_back(step.name);
  Value value;
  try {
    value = run(step.code);
  } catch (const InputError&) {
    under_way_.pop_back();
    throw;
  }
  under_way_.pop_back();
  const Json* means = recording_ != nullptr && value.is_number() ? step.json->find("means") : nullptr;
  if (means == nullptr) return value;
  const Term line = named(step.json->text_or("symbol", step.name), means->text(), value.number());
  recording_->print_as(line, step.json->text_or("unit"));
  return line;
}

std::optional<Value> Sheet::find(std::string_view name) {
  constexpr std::size_t kNamesPerOperation = 32;
  const Problem& problem = instance_.problem();
  WorkBudget::spend(problem.steps.size() / kNamesPerOperation);
  for (std::size_t i = known_.size(); i-- > 0;) {
    if (is_same_name(known_[i].first, name)) return known_[i].second;
  }
  if (const Given* given = problem.find_given(name)) {
    const Value& value = instance_.value(static_cast<std::size_t>(given - problem.givens.data()));
    if (recording_ == nullptr || sight_ == Sight::kFormula || !value.is_number()) return value;
    const Unrecorded resumed(recording_);
    const Term by_name = symbol(given->json->text_or("symbol", name), value.number());
    recording_->print_as(by_name, given->json->text_or("unit"));
    set(given->name, by_name);
  } else if (const Entry* step = find_step(name)) {
    set(step->name, work_out(*step));
  } else {
    return sight_ == Sight::kGivensOnly ? find_shown_symbol(instance_, name) : std::nullopt;
  }
  return known_.back().second;
}

std::vector<std::string> Sheet::names() const {
  std::vector<std::string> all = sight_ == Sight::kGivensOnly ? shown_symbols(instance_) : std::vector<std::string>();
  for (const Given& given : instance_.problem().givens) all.emplace_back(given.name);
  if (sight_ == Sight::kGivensOnly) return all;
  for (const Entry& step : instance_.problem().steps) all.emplace_back(step.name);
  return all;
}

Value Sheet::run(const Code& code) {
  return blaming(*code.json, [&] { return evaluate(code.expression, *this); });
}

Term Sheet::number(const Code& code) {
  return blaming(*code.json, [&] { return run(code).number(); });
}

bool Sheet::holds(const Code& code) {
  return blaming(*code.json, [&] { return run(code).as<bool>(); });
}

std::string Sheet::text_of(const Expression& expression, const Value& value) const {
  if (!value.is_number()) return value.text();
  const std::optional<Figure> figure = find_figure(expression.text);
  if (figure && expression.kind == Expression::Kind::kMember && value.number().dimension == kPerSecond) {
    return format(value.number().value, info(*figure).unit);
  }
  const std::string_view name = expression.kind == Expression::Kind::kName ? std::string_view(expression.text) : "";
  if (const Given* given = instance_.problem().find_given(name)) return given_text(*given, value);
  const Entry* step = find_step(name);
  const Term& number = value.number();
  const Printed printed =
      print(number.value, number.dimension, kUsualDigits, step != nullptr ? step->json->text_or("unit") : "");
  // In a sentence, "13 billion" rather than "1.3e10".
  const bool in_words = printed.unit.empty() && printed.exponent > 0 && printed.exponent < 15 && number.value > 0;
  if (!in_words) return joined(printed);
  const double last_digit = std::pow(10.0, printed.exponent + 1 - kUsualDigits);
  return format_count(std::round(number.value / last_digit) * last_digit);
}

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
    if (variation.set.empty() && variation.answer) return as_it_was.run(variation.answer);
    return answer_after_changes(part, variation, as_it_was, Sheet(instance));
  });
}

bool is_down_to_numbers(const InputError& error) {
  return error.code == ErrorCode::kImpossible || error.code == ErrorCode::kMissing || error.code == ErrorCode::kLimit;
}

}  // namespace scaling
