#include "core/calculator/own_model.h"

#include <string>
#include <utility>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/model_catalog.h"

namespace scaling::calculator {
namespace {

ChosenModel read_own_model(std::string_view text) {
  const JsonField spec = JsonField::parse(text);
  ChosenModel model{read_model(spec)};
  for (const JsonField& assumption : spec.items_of("assumptions")) model.assumptions.push_back(assumption.text());
  if (model.named.source.empty()) model.named.source = "Your own model";
  return model;
}

Json model_definition(const ChosenModel& model) {
  constexpr std::string_view kWithEdits = ", with your edits";
  NamedModel named = model.named;
  named.id.clear();
  if (model.edited && !named.source.ends_with(kWithEdits)) named.source += kWithEdits;
  Json json = to_json(named);
  if (!model.assumptions.empty()) json["assumptions"] = model.assumptions;
  return json;
}

bool is_possible_model(const JsonField& definition) {
  try {
    read_model(definition);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::optional<ChosenModel> add_own_model(Form& form, std::vector<Option>& options) {
  const std::string_view typed = trimmed(form.typed("model"));
  if (!is_definition(typed)) return std::nullopt;
  options.push_back({std::string(typed), "A model that cannot be used", std::string(kOwnOptions)});
  try {
    ChosenModel model = read_own_model(typed);
    options.back().label = model.named.name.empty() ? "Your model" : model.named.name;
    return model;
  } catch (const InputError& error) {
    form.add_fault("model", error.code, concat({"This model cannot be used. ", error.message}));
    return ChosenModel{model_named(form.preset().model)};
  }
}

void offer_model(Form& form, const ChosenModel& model) {
  const NamedModel* entry = find_model(model.named.id);
  const bool is_listed =
      entry != nullptr && entry->source == model.named.source && !is_definition(trimmed(form.typed("model")));
  if (is_listed && !model.edited) return;
  const JsonField definition = model_definition(model);
  form.offer_to_keep({.input = "model",
                      .definition = definition,
                      .is_edited = model.edited,
                      .is_usable = is_possible_model(definition)});
}

}  // namespace scaling::calculator
