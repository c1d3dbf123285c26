#include "core/exercise/formula.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/exercise/subject.h"
#include "core/reader/reading.h"
#include "core/sheet/shown_symbols.h"

namespace scaling {
namespace {

Overrides constants_of(const Instance& instance, const Part& part) {
  Sheet sheet(instance);
  Overrides constants;
  for (const Assignment& constant : part.formula.constants)
    constants.emplace_back(constant.name, Term(sheet.number(constant.value).value));
  for (const std::string_view name : {"C", "W"}) {
    if (find_by_name(part.formula.symbols, name) != nullptr || find_by_name(part.formula.constants, name) != nullptr)
      continue;
    const std::optional<Value> value = sheet.find(name);
    if (value && value->is_number()) constants.emplace_back(name, Term(value->number().value));
  }
  return constants;
}

/// Adds the shown symbols whose subscripts are in `text`. The rest would only lengthen the messages that list symbols.
void add_shown_symbols(const Instance& instance, std::string_view text, std::vector<std::string>& names) {
  const std::string typed = lower_case(text);
  for (std::string& name : shown_symbols(instance)) {
    const bool known = std::ranges::find(names, name) != names.end();
    if (!known && typed.contains(lower_case(name.substr(name.find('_') + 1)))) names.push_back(std::move(name));
  }
}

Expression read_with(const Instance& instance, const Part& part, const Overrides& constants, std::string_view text) {
  std::vector<std::string> names = names_of(part.formula.symbols);
  for (const auto& constant : constants) names.emplace_back(constant.first);
  add_shown_symbols(instance, text, names);
  return read_formula(text, names, subject_of(instance, part));
}

void add_shown_values(const Instance& instance, const Expression& branch, TypedFormula& typed) {
  const std::optional<Term> value = find_shown_symbol(instance, branch.text);
  if (value) typed.constants.emplace_back(branch.text, value->value);
  for (const Expression& operand : branch.operands) add_shown_values(instance, operand, typed);
}

/// The symbols that `typed` leaves out and for which the reader may have put in a number: the rates, which are the
/// chip's, and with `stated_too` the givens that the question itself states.
std::vector<std::string> numbers_put_in(const Instance& instance, const Part& part, const Overrides& typical,
                                        const Expression& typed, bool stated_too) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < typical.size(); ++i) {
    const Dimension dimension = typical[i].second.number().dimension;
    const Given* given = find_by_name(instance.definition().givens, part.formula.symbols[i].typical.expression.text);
    const bool stated = stated_too && given != nullptr && !given->ours;
    if ((stated || dimension == kFlopRate || dimension == kBandwidth) && !mentions(typed, typical[i].first)) {
      names.emplace_back(typical[i].first);
    }
  }
  return names;
}

/// Right, where the formula agrees with the answer or with an alternative that the statement leaves open.
std::optional<Grade> agreement(const Part& part, const Comparison& comparison, Comparison::At points) {
  if (comparison.agrees(nullptr, points)) return Grade{Verdict::kRight, "Right."};
  for (const Variation& alternative : part.alternatives) {
    if (!alternative.ruled_out && comparison.agrees(&alternative, points)) return grade_as(alternative);
  }
  return std::nullopt;
}

bool is_explained(const Grade& grade) { return grade.verdict == Verdict::kClose || !grade.slips.empty(); }

using FindSlips = Diagnosis (*)(const Instance&, const Part&, const Miss&);

/// For a formula that agrees with nothing that is right.
Grade disagreement(const Instance& instance, const Part& part, const Comparison& comparison,
                   FindSlips find_slips = diagnose) {
  const std::optional<Miss> miss = comparison.miss();
  for (const Variation& alternative : part.alternatives) {
    if (!miss || !alternative.ruled_out || !comparison.agrees(&alternative, Comparison::At::kEverySize)) continue;
    Grade result = grade_as(alternative);
    result.slips = single_slips(instance, part, *miss).slips;
    if (!result.slips.empty()) result.message += " A slip gives the same formula." + name_slips(result.slips);
    return result;
  }
  const Diagnosis found = miss ? find_slips(instance, part, *miss) : Diagnosis();
  return {Verdict::kWrong, concat({"Wrong: ", comparison.direction(), found.sentences()}), found.slips};
}

Grade with_note(Grade grade, std::string_view note) {
  grade.message += note;
  return grade;
}

Overrides unrecorded_symbols(const Instance& instance, const Part& part) {
  const Unrecorded quiet;
  Sheet sheet(instance);
  Overrides symbols;
  for (const FormulaSymbol& entry : part.formula.symbols) symbols.emplace_back(entry.name, sheet.number(entry.typical));
  const auto is_one = [](const auto& known) { return known.second.number().value == 1; };
  if (std::ranges::none_of(symbols, is_one)) return symbols;
  const std::optional<Value> answer = possible_answer(instance, part, {}, symbols);
  if (!answer || answer->number().value != 0) return symbols;
  for (auto& known : symbols) {
    if (is_one(known)) known.second = Term(2, known.second.number().dimension);
  }
  return symbols;
}

}  // namespace

Overrides typical_symbols(const Instance& instance, const Part& part) {
  Overrides symbols = unrecorded_symbols(instance, part);
  for (auto& [name, value] : symbols) value = symbol(name, value.number());
  return symbols;
}

bool is_written_right(const Instance& instance, const Part& part, const Variation& variation, const Code& written,
                      const Overrides& symbols) {
  constexpr double kRoundedShare = 0.01;
  const Unrecorded quiet;
  return within(Sheet(instance, symbols).number(written).value,
                varied_answer(instance, part, variation, symbols).number().value, kRoundedShare);
}

Expression read_formula_answer(const Instance& instance, const Part& part, std::string_view text) {
  return read_with(instance, part, constants_of(instance, part), text);
}

TypedFormula typed_formula(const Instance& instance, const Part& part, std::string_view text) {
  const Overrides known = constants_of(instance, part);
  TypedFormula typed{read_with(instance, part, known, text)};
  add_shown_values(instance, typed.expression, typed);
  for (const auto& [name, value] : known) typed.constants.emplace_back(name, value.number().value);
  return typed;
}

bool formula_follows(const Instance& instance, const Part& part, const TypedFormula& typed, const AnswerAt& answer_at) {
  const Overrides typical = typical_symbols(instance, part);
  const std::vector<std::string> rates = numbers_put_in(instance, part, typical, typed.expression, false);
  return Comparison(instance, part, typed, typical, rates).agrees_with(answer_at);
}

Grade grade_formula(const Instance& instance, const Part& part, std::string_view text) {
  TypedFormula typed;
  try {
    typed = typed_formula(instance, part, text);
  } catch (InputError& error) {
    if (!error.field.empty()) throw;
    return unreadable(std::move(error));
  }
  const Overrides typical = typical_symbols(instance, part);
  const std::vector<std::string> rates = numbers_put_in(instance, part, typical, typed.expression, false);
  const Comparison comparison(instance, part, typed, typical, rates);
  if (std::optional<Grade> right = agreement(part, comparison, Comparison::At::kEverySize)) return std::move(*right);
  // Two slips at once are less likely than a right formula with numbers put in, so pairs are tried last.
  if (Grade result = disagreement(instance, part, comparison, single_slips); is_explained(result)) return result;

  if (const std::optional<Grade> roughly = agreement(part, comparison, Comparison::At::kRealisticSizes)) {
    return with_note(*roughly, " It agrees at realistic sizes, though not at small ones.");
  }
  const std::vector<std::string> stated = numbers_put_in(instance, part, typical, typed.expression, true);
  const bool is_formula =
      std::ranges::any_of(typical, [&](const auto& known) { return mentions(typed.expression, known.first); });
  if (!is_formula || stated.size() == rates.size()) return disagreement(instance, part, comparison);
  const Comparison as_stated(instance, part, typed, typical, stated);
  if (const std::optional<Grade> here = agreement(part, as_stated, Comparison::At::kEverySize)) {
    return with_note(*here, " It has some of this problem's numbers put in, so it holds only for those.");
  }
  return disagreement(instance, part, as_stated);
}

}  // namespace scaling
