#include "core/exercise/shown_symbols.h"

#include "core/cost/roofline.h"
#include "core/language/builtins/functions.h"

namespace scaling {
namespace {

constexpr std::string_view kRingBandwidth = "W_ici";

const Chip* only_chip(const Instance& instance) {
  const Chip* chip = nullptr;
  for (std::size_t i = 0; i < instance.problem().givens.size(); ++i) {
    if (!instance.value(i).is<Chip>()) continue;
    if (chip != nullptr) return nullptr;
    chip = &instance.value(i).as<Chip>();
  }
  return chip;
}

}  // namespace

std::vector<std::string> shown_symbols(const Instance& instance) {
  std::vector<std::string> names;
  for (const Given& given : instance.problem().givens) {
    std::string symbol = given.json->text_or("symbol");
    if (given.kind == Given::Kind::kNumber && symbol.contains('_')) names.push_back(std::move(symbol));
  }
  const Chip* chip = only_chip(instance);
  if (chip == nullptr) return names;
  for (const FigureInfo& about : kFigures) {
    if (chip->has(about.figure) && about.symbol[1] == '_') names.emplace_back(about.symbol);
  }
  if (chip->has(Figure::kIciBandwidth)) names.emplace_back(kRingBandwidth);
  return names;
}

std::optional<Term> find_shown_symbol(const Instance& instance, std::string_view name) {
  if (!name.contains('_')) return std::nullopt;
  for (std::size_t i = 0; i < instance.problem().givens.size(); ++i) {
    const Value& value = instance.value(i);
    if (value.is_number() && instance.problem().givens[i].json->text_or("symbol") == name) {
      return symbol(name, value.number());
    }
  }
  const Chip* chip = only_chip(instance);
  if (chip == nullptr) return std::nullopt;
  if (name == kRingBandwidth && chip->has(Figure::kIciBandwidth)) return ring_bandwidth<Term>(*chip);
  for (const FigureInfo& about : kFigures) {
    if (chip->has(about.figure) && name == about.symbol) return chip->get<Term>(about.figure);
  }
  return std::nullopt;
}

}  // namespace scaling
