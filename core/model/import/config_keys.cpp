#include "core/model/import/config_keys.h"

#include "core/base/text.h"
#include "core/model/import/config_family.h"

namespace scaling {
namespace {

JsonField text_section(const JsonField& file) {
  for (const JsonField& name : config_rules().at("nested").items()) {
    if (file.has(name.text())) return file.at(name.text());
  }
  return file;
}

}  // namespace

ConfigKeys::ConfigKeys(const JsonField& file) : file_(file), section_(text_section(file)) {
  add_keys();
  add_layers();
}

void ConfigKeys::add_keys() {
  for (const JsonField& key : section_.members()) {
    keys_.emplace(key.key(), key);
    if (!key.is_object()) continue;
    for (const JsonField& inner : key.members()) keys_.emplace(concat({key.key(), ".", inner.key()}), inner);
  }
  for (const JsonField& name : config_rules().at("passed_down").items()) {
    const std::optional<JsonField> outer = file_.find(name.text());
    // The library writes its own default in either place, and where the two disagree that default is the "true".
    if (outer && (!section_.has(name.text()) || is_switched_off(*outer))) keys_[name.text()] = *outer;
  }
}

void ConfigKeys::add_layers() {
  if (!section_.has(kPerLayerKey)) return;
  for (const JsonField& layer : section_.at(kPerLayerKey).members()) {
    std::string_view number = layer.key();
    while (number.size() > 1 && number.starts_with('0')) number.remove_prefix(1);
    layers_.emplace(number, layer);
  }
}

std::optional<JsonField> ConfigKeys::find(std::string_view name) const {
  const auto found = keys_.find(name);
  return found != keys_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<JsonField> ConfigKeys::find_in_layer(std::size_t layer, std::string_view name) const {
  const auto found = layers_.find(std::to_string(layer));
  return found != layers_.end() ? found->second.find(name) : std::nullopt;
}

bool is_switched_off(const JsonField& value) {
  return (value.is_boolean() && !value.boolean()) || (value.is_number() && value.number() == 0);
}

}  // namespace scaling
