#include "core/exercise/formula.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/exercise/comparison.h"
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
  return read_formula(text, names);
}

void set_shown_symbols(const Instance& instance, const Expression& typed, Variables& scope) {
  const std::optional<Term> value = find_shown_symbol(instance, typed.text);
  if (value) scope.set(typed.text, Term(value->value));
  for (const Expression& operand : typed.operands) set_shown_symbols(instance, operand, scope);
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

/// "Right", with the alternative's condition if it is one that the formula agrees with.
std::optional<std::string> agreement(const Part& part, const Comparison& comparison, Comparison::At points) {
  if (comparison.agrees(nullptr, points)) return "Right.";
  for (const Variation& alternative : part.alternatives) {
    if (comparison.agrees(&alternative, points)) return concat({"Right, ", alternative.message, "."});
  }
  return std::nullopt;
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

Grade grade_formula(const Instance& instance, const Part& part, std::string_view text) {
  Overrides known;
  Expression typed;
  try {
    known = constants_of(instance, part);
    typed = read_with(instance, part, known, text);
  } catch (InputError& error) {
    if (!error.field.empty()) throw;
    return unreadable(std::move(error));
  }
  Variables constants;
  set_shown_symbols(instance, typed, constants);
  for (const auto& [name, value] : known) constants.set(name, value);
  const Overrides typical = typical_symbols(instance, part);
  const std::vector<std::string> rates = numbers_put_in(instance, part, typical, typed, false);
  const Comparison comparison(instance, part, {typed, constants}, typical, rates);
  const std::optional<std::string> right = agreement(part, comparison, Comparison::At::kEverySize);
  if (right == "Right.") return {Verdict::kRight, *right};

  Grade result;
  const SlipsOfPart slips(instance, part, typical);
  const auto find_slips = [&](const Comparison& among) {
    for (const Variation* slip : slips.all()) {
      if (among.agrees(slip, Comparison::At::kEverySize)) add_slip(result.slips, *slip);
    }
  };
  find_slips(comparison);
  if (right) {
    result.verdict = Verdict::kRight;
    result.message =
        concat({*right, result.slips.empty() ? "" : " A slip gives the same formula.", name_slips(result.slips)});
    return result;
  }
  result.message = concat({"Wrong: ", comparison.direction(), name_slips(result.slips)});
  if (!result.slips.empty()) return result;

  if (const std::optional<std::string> roughly = agreement(part, comparison, Comparison::At::kRealisticSizes)) {
    return {Verdict::kRight, *roughly + " It agrees at realistic sizes, though not at small ones."};
  }
  const std::vector<std::string> stated = numbers_put_in(instance, part, typical, typed, true);
  const bool is_formula = std::ranges::any_of(typical, [&](const auto& known) { return mentions(typed, known.first); });
  if (!is_formula || stated.size() == rates.size()) return result;
  const Comparison as_stated(instance, part, {typed, constants}, typical, stated);
  if (const std::optional<std::string> here = agreement(part, as_stated, Comparison::At::kEverySize)) {
    return {Verdict::kRight, *here + " It has some of this problem's numbers put in, so it holds only for those."};
  }
  find_slips(as_stated);
  result.message = concat({"Wrong: ", as_stated.direction(), name_slips(result.slips)});
  return result;
}

}  // namespace scaling
