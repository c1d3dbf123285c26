#include "core/sheet/shown_symbols.h"

#include "core/cost/roofline.h"
#include "core/language/builtins/functions.h"

namespace scaling {
namespace {

constexpr std::string_view kRingBandwidth = "W_ici";

bool has_shown_symbol(const Given& given) {
  return given.kind == Given::Kind::kNumber && given.has_own_symbol && given.symbol.contains('_');
}

const Chip* only_chip(const GivenValues& givens) {
  const Chip* chip = nullptr;
  for (const Given& given : givens.definition().givens) {
    if (given.kind != Given::Kind::kChip) continue;
    if (chip != nullptr) return nullptr;
    chip = &givens.value(given).as<Chip>();
  }
  return chip;
}

}  // namespace

std::vector<std::string> shown_symbols(const GivenValues& givens) {
  std::vector<std::string> names;
  for (const Given& given : givens.definition().givens) {
    if (has_shown_symbol(given)) names.push_back(given.symbol);
  }
  const Chip* chip = only_chip(givens);
  if (chip == nullptr) return names;
  for (const FigureInfo& about : kFigures) {
    if (chip->has(about.figure) && about.symbol[1] == '_') names.emplace_back(about.symbol);
  }
  if (chip->has(Figure::kIciBandwidth)) names.emplace_back(kRingBandwidth);
  return names;
}

std::optional<Term> find_shown_symbol(const GivenValues& givens, std::string_view name) {
  if (!name.contains('_')) return std::nullopt;
  for (const Given& given : givens.definition().givens) {
    if (has_shown_symbol(given) && given.symbol == name) return symbol(name, givens.value(given).number());
  }
  const Chip* chip = only_chip(givens);
  if (chip == nullptr) return std::nullopt;
  if (name == kRingBandwidth && chip->has(Figure::kIciBandwidth)) return ring_bandwidth<Term>(*chip);
  for (const FigureInfo& about : kFigures) {
    if (chip->has(about.figure) && name == about.symbol) return chip->get<Term>(about.figure);
  }
  return std::nullopt;
}

}  // namespace scaling
