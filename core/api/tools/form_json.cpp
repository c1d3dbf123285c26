#include "core/api/tools/form_json.h"

#include <array>

#include "core/api/json_writing.h"
#include "core/api/reply.h"
#include "core/base/named.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

constexpr auto kFieldKinds = std::to_array<Named<FieldKind>>({
    {FieldKind::kNumber, "number"},
    {FieldKind::kChoice, "choice"},
    {FieldKind::kNotation, "notation"},
    {FieldKind::kFile, "file"},
});

std::string typed_text(const JsonField& input) {
  if (input.is_number()) return format_plain(input.number());
  if (input.is_boolean()) return input.boolean() ? "yes" : "no";
  if (input.is_null()) return {};
  if (input.is_object() && (input.key() == "chip" || input.key() == "model")) return input.json().dump();
  if (!input.is_text()) input.refuse("An input is text, a number, true or false.");
  return input.text();
}

Json field_option_json(const Option& option) {
  return json_object({{"id", option.id}, {"label", option.label}, {"group", option.group}});
}

Json field_json(const DeclaredField& field) {
  Json json = json_object({{"name", field.name},
                           {"kind", name_in(kFieldKinds, field.kind)},
                           {"label", field.label},
                           {"help", field.help},
                           {"initial", field.initial},
                           {"derived", field.derived}});
  if (field.kind == FieldKind::kChoice) json["options"] = json_list(field.options, field_option_json);
  if (!field.reading.empty()) json["reading"] = field.reading;
  if (field.slider) json["slider"] = json_object({{"stops", field.slider->stops}, {"at", field.slider->nearest}});
  return json;
}

Json pin_json(const Pin& pin) {
  return json_object({{"name", pin.name}, {"label", pin.label}, {"text", pin.text}, {"unpinned", pin.unpinned}});
}

Json example_json(const Example& example) {
  return json_object({{"label", example.label}, {"inputs", inputs_json(example.inputs)}});
}

Json own_inputs_json(const std::vector<OwnInput>& all) {
  Json json = Json::object();
  for (const OwnInput& own : all) {
    json[own.input] = json_object({{"definition", own.definition.json()},
                                   {"edited", own.is_edited},
                                   {"usable", own.is_usable},
                                   {"clearable", own.clearable}});
  }
  return json;
}

Json form_fault_json(const FormFault& fault) { return fault_json(fault.error, fault.typed); }

}  // namespace

Inputs read_inputs(const JsonField& object) {
  Inputs inputs;
  for (const JsonField& member : object.members()) inputs.emplace_back(member.key(), typed_text(member));
  return inputs;
}

Json inputs_json(const Inputs& inputs) {
  Json json = Json::object();
  for (const Input& input : inputs) json[input.name] = input.text;
  return json;
}

Json form_json(const FormContents& form) {
  Json groups = Json::array();
  for (const FieldGroup& group : form.groups) {
    if (group.fields.empty()) continue;
    groups.push_back(json_object({{"title", group.title},
                                  {"folded", group.folded},
                                  {"follows", group.follows},
                                  {"adjustments", group.adjustments},
                                  {"fields", json_list(group.fields, field_json)}}));
  }
  return json_object({{"provisional", form.provisional},
                      {"pins", json_list(form.pins, pin_json)},
                      {"examples", json_list(form.examples, example_json)},
                      {"faults", json_list(form.faults, form_fault_json)},
                      {"own", own_inputs_json(form.own)},
                      {"groups", std::move(groups)}});
}

}  // namespace scaling::calculator
