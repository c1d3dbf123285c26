#include "core/exercise/marking/own_names.h"

#include <algorithm>
#include <map>

#include "core/base/first_use.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/exercise/formula.h"
#include "core/exercise/marking/written_lines.h"
#include "core/exercise/subject.h"
#include "core/reader/reading.h"
#include "core/reader/scratchpad.h"
#include "core/sheet/sheet.h"
#include "core/units/format.h"

namespace scaling::marking {
namespace {

using Definitions = std::map<std::string, std::string, std::less<>>;

std::string with_definitions(std::string_view text, const Definitions& definitions) {
  const Tokens tokens(text, Dialect::kExpression);
  const std::span<const Token> all = tokens.all();
  std::string expanded;
  std::size_t copied = 0;
  for (std::size_t i = 0; i + 1 < all.size() && expanded.size() <= limits::kExpressionBytes; ++i) {
    const auto known = definitions.find(all[i].word());
    const bool is_label = i == 0 && all[1].is_relation();
    if (known == definitions.end() || is_label || all[i].span.start < copied) continue;
    expanded += concat({text.substr(copied, all[i].span.start - copied), "(", known->second, ")"});
    copied = all[i].span.end;
  }
  return concat({expanded, text.substr(copied)});
}

std::optional<std::string> formula_spelled_out(const Instance& instance, const Part& part, std::string_view text,
                                               std::span<const WrittenLine> lines) {
  Definitions definitions;
  for (const WrittenLine& line : lines) {
    // "B = 64" gives a symbol a value to calculate with, and leaves it a symbol.
    if (!line.names || find_by_name(part.formula.symbols, line.label) != nullptr) continue;
    if (line.is_number()) {
      definitions[line.label] = with_definitions(line.formula, definitions);
    } else {
      definitions.erase(line.label);
    }
  }
  std::string expanded = with_definitions(text, definitions);
  if (expanded == text) return std::nullopt;
  try {
    read_formula_answer(instance, part, expanded);
  } catch (const InputError& error) {
    refuse(error.code, concat({"With your own names written out, this cannot be read. ", error.message}));
  }
  return expanded;
}

/// The ways to bring a reader's names into a quantity, in the order in which they are tried.
enum class NamesTaken : std::uint8_t {
  kShadowing,  // only those that stand in for givens, so that a name such as `s` does not change "5 s"
  kAll,        // a line that lacks some of its units is a bare number
  kWithUnits,  // or is taken to be in the answer's base unit
};

std::optional<std::string> quantity_with(NamesTaken taken, const Instance& instance, const Part& part,
                                         std::string_view text, std::span<const WrittenLine> lines) {
  const Dimension expected = dimension_of(part.unit);
  Recording recording;
  Sheet givens(instance, {}, Sheet::Sight::kGivensOnly);
  LineVariables scope(&givens);
  LinesByNode by_node;
  for (const WrittenLine& line : lines) {
    if (!line.names || (taken == NamesTaken::kShadowing && !givens.find(line.label))) continue;
    if (!line.is_number()) {
      scope.assign(line.label, std::nullopt);
      continue;
    }
    const Dimension unstated = taken == NamesTaken::kWithUnits ? expected : kCount;
    const Term value = symbol(line.label, {line.number().value, line.loose ? unstated : line.number().dimension});
    by_node[value.node] = 0;
    scope.assign(line.label, value);
  }
  const Reading reading = read_quantity(text, expected, scope, subject_of(instance, part));
  if (lines_used(arithmetic_of(recording, reading.value, by_node)).empty()) return std::nullopt;
  const std::string_view unit = reading.bare ? std::string_view() : part.unit;
  if (!part.exact) return format(reading.value.value, unit, kFullDigits);
  return concat({format_plain(reading.value.value), expected == kCount || unit.empty() ? "" : concat({" ", unit})});
}

std::optional<std::string> quantity_spelled_out(const Instance& instance, const Part& part, std::string_view text,
                                                std::span<const WrittenLine> lines) {
  InputError fault;
  for (const NamesTaken taken : {NamesTaken::kShadowing, NamesTaken::kAll, NamesTaken::kWithUnits}) {
    try {
      return quantity_with(taken, instance, part, text, lines);
    } catch (const InputError& error) {
      if (taken == NamesTaken::kAll) fault = error;
    }
  }
  throw InputError(fault);
}

}  // namespace

std::optional<std::string> spelled_out(const Instance& instance, const Part& part, std::string_view text,
                                       std::string_view lines) {
  if (lines.empty() || (part.kind != PartKind::kQuantity && part.kind != PartKind::kFormula)) return std::nullopt;
  return on_first_use([&]() -> std::optional<std::string> {
    // Lines that are past a limit define nothing, and must not keep an answer from being graded.
    std::vector<WrittenLine> written;
    try {
      written = read_lines(instance, part, lines);
    } catch (const InputError&) {
      return std::nullopt;
    }
    return part.kind == PartKind::kFormula ? formula_spelled_out(instance, part, text, written)
                                           : quantity_spelled_out(instance, part, text, written);
  });
}

}  // namespace scaling::marking
