#include "core/exercise/givens.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/exercise/prose.h"
#include "core/exercise/sheet.h"
#include "core/language/builtins/functions.h"
#include "core/reader/reading.h"
#include "core/units/format.h"

namespace scaling {
namespace {

Term read_number(const Given& given, const Json& written) {
  const Dimension dimension = dimension_of(given.json->text_or("unit"));
  Scope nothing;
  require(written.is(Json::Kind::kText) || written.is(Json::Kind::kNumber), "It must be a finite number.");
  const double number =
      written.is(Json::Kind::kText) ? read_quantity(written.text(), dimension, nothing).value.value : written.number();
  const std::span<const Json> range = given.json->at("range").items();
  const auto shown = [&](double value) { return given_text(given, Term(value, dimension)); };
  if (!(number >= range[0].number() && number <= range[1].number())) {
    refuse(ErrorCode::kImpossible, concat({"It must be from ", shown(range[0].number()), " to ",
                                           shown(range[1].number()), ", but it is ", shown(number), "."}));
  }
  if (!is_whole(given)) return {number, dimension};
  if (floor(number) != ceil(number)) {
    refuse(ErrorCode::kImpossible, concat({"It must be a whole number, but it is ", shown(number), "."}));
  }
  return floor(number);
}

void check_option(const Given& given, std::string_view id) {
  std::vector<std::string> options;
  for (const Json& option : given.json->items_of("options")) options.push_back(option.text());
  if (options.empty() || std::ranges::find(options, id) != options.end()) return;
  refuse(ErrorCode::kImpossible, concat({"This problem takes ", listed(options, "or"), ", not ", id, "."}));
}

Value read_value(const Given& given, const Json& written) {
  if (given.kind == Given::Kind::kNumber) return read_number(given, written);
  if (given.kind == Given::Kind::kDtype) {
    const Dtype dtype = dtype_named(written.text());
    check_option(given, name_of(dtype));
    return dtype;
  }
  const Chip chip = read_chip(written, Edition::kBook);
  check_option(given, chip.id);
  return chip;
}

void check_names(const Problem& problem, const Json& changes) {
  if (!changes.is(Json::Kind::kObject)) refuse(ErrorCode::kFormat, "Givens are an object of names and values.");
  for (const Json& change : changes.members()) {
    if (problem.find_given(change.key()) != nullptr) continue;
    std::vector<std::string> names;
    names.reserve(problem.givens.size());
    for (const Given& given : problem.givens) names.emplace_back(given.name);
    refuse_field(ErrorCode::kUnknownName, change.key(),
                 concat({problem.id, " has no given ", in_quotes(change.key()), "; it has ",
                         names.empty() ? "none" : listed(names, "and"), "."}));
  }
}

}  // namespace

bool is_whole(const Given& given) {
  const bool counted = given.usual->is(Json::Kind::kNumber) && given.json->text_or("unit").empty() &&
                       given.usual->number() == std::floor(given.usual->number());
  return given.json->boolean_or("whole", counted);
}

Value read_given(const Given& given, const Json& written) {
  try {
    return read_value(given, written);
  } catch (InputError& error) {
    const bool named = !error.field.empty() && error.message.starts_with(error.field + ":");
    if (!named) error.message = concat({given.name, ": ", error.message});
    error.field = &written == given.usual ? written.path() : std::string(given.name);
    throw;
  }
}

std::string given_text(const Given& given, const Value& value) {
  if (!value.is_number()) return value.text();
  const std::string unit = given.json->text_or("unit");
  return unit.empty() ? format_count(value.number().value) : format(value.number().value, unit, kFullDigits);
}

Instance::Instance(const Problem& problem, const Json& changes) : problem_(&problem) {
  const bool any = !changes.is(Json::Kind::kNull);
  if (any) check_names(problem, changes);
  for (const Given& given : problem.givens) {
    const Json* written = given.usual;
    for (const Json& change : any ? changes.members() : std::span<const Json>()) {
      if (change.key() == given.name) written = &change;
    }
    const Value& value = values_.emplace_back(read_given(given, *written));
    json_.set(given.name, value.is_number() ? Json(value.number().value) : *written);
    bool changed = written != given.usual;
    if (changed) {
      const Value usual = read_given(given, *given.usual);
      if (value.is_number()) {
        changed = value.number() != usual.number();
      } else {
        changed =
            value.text() != usual.text() || (value.is<Chip>() && value.as<Chip>().values != usual.as<Chip>().values);
      }
    }
    changed_.push_back(static_cast<char>(changed));
  }

  Sheet sheet(*this);
  for (const Entry& constraint : problem.constraints) {
    if (sheet.holds(constraint.code)) continue;
    refuse_field(ErrorCode::kImpossible, constraint.json->text_or("field"),
                 plain_prose(constraint.json->at("message"), sheet));
  }
}

bool Instance::is_usual() const { return std::ranges::find(changed_, 1) == changed_.end(); }

}  // namespace scaling
