#include "core/calculator/presets.h"

#include <optional>

#include "core/base/json_field.h"
#include "core/calculator/presets.json.h"

namespace scaling::calculator {

Preset preset_for(std::string_view kind) {
  static const JsonField kPresets = JsonField::parse(kPresetsJson);
  const std::optional<JsonField> entry = kPresets.find(kind);
  if (!entry) return {};
  Preset preset{.chip = entry->text_or("chip"), .model = entry->text_or("model")};
  for (const JsonField& example : entry->items_of("examples")) {
    Inputs inputs;
    for (const JsonField& input : example.at("inputs").members()) inputs.emplace_back(input.key(), input.text());
    preset.examples.push_back({example.at("label").text(), std::move(inputs)});
  }
  return preset;
}

}  // namespace scaling::calculator
