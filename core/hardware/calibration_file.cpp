#include "core/hardware/calibration_file.h"

#include <algorithm>
#include <optional>

#include "core/base/text.h"

namespace scaling {
namespace {

Fabric fabric_of(const JsonField& set) {
  const JsonField name = set.at("fabric");
  const std::optional<Fabric> fabric = find_named(kFabricNames, name.text());
  if (!fabric)
    name.refuse(concat({"This must be ", listed(names_in(kFabricNames), "or"), "."}), ErrorCode::kUnknownName);
  return *fabric;
}

}  // namespace

CalibrationSet::CalibrationSet(const JsonField& file, std::string_view id)
    : id_(id), fabric_(fabric_of(file.at("sets").at(id))), caution_(file.at("sets").at(id).text_or("caution")) {
  const JsonField set = file.at("sets").at(id);
  add_values(file, set);
  if (const std::optional<JsonField> base = set.find("base")) add_values(file, file.at("sets").at(base->text()));
}

void CalibrationSet::add_values(const JsonField& file, const JsonField& set) {
  if (fitted_on_.empty()) {
    for (const JsonField& chip : set.items_of("fitted_on")) fitted_on_.push_back(chip.text());
  }
  for (const JsonField& group : set.at("values").members()) {
    if (!file.at("sources").has(group.key())) group.refuse("There is no such source.", ErrorCode::kUnknownName);
    for (const JsonField& value : group.members()) {
      if (!file.at("constants").has(value.key())) {
        value.refuse("There is no such constant.", ErrorCode::kUnknownName);
      }
      const double number = value.is_boolean() ? static_cast<double>(value.boolean()) : value.number();
      if (number < 0) value.refuse("This cannot be below zero.", ErrorCode::kImpossible);
      values_.push_back({std::string(value.key()), number});
    }
  }
}

double CalibrationSet::number(std::string_view constant, StatedBy stated_by) const {
  const auto stated = std::ranges::find(values_, constant, &Value::constant);
  if (stated != values_.end()) return stated->number;
  const StatedBy own_fabric = fabric_ == Fabric::kTorus ? StatedBy::kTorus : StatedBy::kNodes;
  if (stated_by == StatedBy::kAll || stated_by == own_fabric) {
    refuse(ErrorCode::kMissing, concat({"The calibration ", in_quotes(id_), " lacks ", constant, "."}));
  }
  return 0;
}

std::vector<CalibrationSet> read_calibration_sets(std::string_view json_text) {
  const JsonField file = JsonField::parse(json_text);
  std::vector<CalibrationSet> sets;
  for (const JsonField& set : file.at("sets").members()) sets.emplace_back(file, set.key());
  return sets;
}

std::size_t place_of_set(std::span<const CalibrationSet> sets, const Chip& chip, std::string_view subject,
                         std::string_view id) {
  const auto set = std::ranges::find(sets, id, &CalibrationSet::id);
  if (set != sets.end() && (set->fabric() == Fabric::kTorus) == chip.on_torus())
    return static_cast<std::size_t>(set - sets.begin());
  refuse_field(ErrorCode::kMissing, "chip",
               concat({"chip: The ", chip.name, " names the ", subject, " calibration ", in_quotes(id), ", which ",
                       set == sets.end() ? "does not exist." : "is for another fabric."}));
}

}  // namespace scaling
