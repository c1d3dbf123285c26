#include "core/model/import/config_family.h"

#include <algorithm>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/model/import/config_families.json.h"

namespace scaling {
namespace {

const Json& table() {
  static const Json parsed = Json::parse(kConfigFamiliesJson);
  return parsed;
}

/// Unlike Json::find, this tells a null from an absent key: `"q_lora_rank": null` overrides the family's default.
const Json* member_or_null(const Json* object, std::string_view key) {
  if (object == nullptr) return nullptr;
  const auto found = std::ranges::find(object->members(), key, &Json::key);
  return found != object->members().end() ? &*found : nullptr;
}

const Json* unless_null(const Json* value) {
  return value != nullptr && !value->is(Json::Kind::kNull) ? value : nullptr;
}

bool is_switched_on(const Json& value) {
  if (value.is(Json::Kind::kBoolean)) return value.boolean();
  if (value.is(Json::Kind::kNumber)) return value.number() != 0;
  return value.is(Json::Kind::kObject) || (value.is(Json::Kind::kArray) && !value.items().empty());
}

std::string squeezed(std::string_view type) {
  std::string letters = lower_case(type);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-'; });
  return letters;
}

bool has_type(const Json& entry, std::string_view type) {
  return std::ranges::any_of(entry.items_of("types"),
                             [&](const Json& known) { return squeezed(known.text()) == squeezed(type); });
}

const Json* family_of(std::string_view type) {
  const auto families = table().at("families").items();
  const auto found = std::ranges::find_if(families, [&](const Json& family) { return has_type(family, type); });
  return found != families.end() ? &*found : nullptr;
}

std::string architecture_of(const Json& config) {
  const auto names = config.items_of("architectures");
  return names.empty() ? "" : names.front().text();
}

// Without a model_type, "Qwen3MoeForCausalLM" says as much.
std::string type_of(const Json& config) {
  const std::string architecture = architecture_of(config);
  const std::size_t end = std::min({architecture.find("For"), architecture.find("LMHead"), architecture.find("Model")});
  return config.text_or("model_type", architecture.substr(0, end));
}

[[noreturn]] void refuse_kind(std::string_view type, std::string_view kind, std::string_view evidence) {
  refuse_field(ErrorCode::kFormat, "model_type",
               concat({type.empty() ? "This" : in_quotes(type), " is ", kind, evidence,
                       ". Only decoder-only Transformers can be imported."}));
}

void refuse_other_types(std::string_view type) {
  for (const Json& refused : table().at("refused").items()) {
    if (has_type(refused, type)) refuse_kind(type, refused.at("kind").text(), "");
  }
}

void refuse_by_signs(const Json& config, std::string_view type) {
  for (const Json& refused : table().at("refused").items()) {
    const auto check = [&](bool shows, std::string_view sign) {
      if (shows) refuse_kind(type, refused.at("kind").text(), concat({", going by ", in_quotes(sign)}));
    };
    for (const Json& prefix : refused.items_of("keys")) {
      for (const Json& key : config.members())
        check(key.key().starts_with(prefix.text()) && is_switched_on(key), key.key());
    }
    const std::string architecture = architecture_of(config);
    for (const Json& key : refused.items_of("keys_unless_causal")) {
      const Json* value = config.find(key.text());
      check(value != nullptr && is_switched_on(*value) && !architecture.ends_with("ForCausalLM"), key.text());
    }
    for (const Json& suffix : refused.items_of("architectures"))
      check(architecture.ends_with(suffix.text()), architecture);
    for (const Json& word : refused.items_of("layer_types")) {
      for (const Json& layer : config.items_of("layer_types")) check(layer.text().contains(word.text()), layer.text());
    }
  }
}

void add_absent(Json& keys, const Json* value) {
  if (value != nullptr && keys.find(value->key()) == nullptr) keys.set(value->key(), *value);
}

}  // namespace

FamilyConfig::FamilyConfig(const Json& file) : keys_(file), type_(type_of(file)) {
  refuse_other_types(type_);
  for (const Json& name : table().at("nested").items()) {
    const Json* section = file.find(name.text());
    if (section == nullptr || nested_) continue;
    nested_ = true;
    keys_ = *section;
    for (const Json& key : table().at("passed_down").items()) add_absent(keys_, file.find(key.text()));
    if (const std::string inner = type_of(keys_); !inner.empty()) type_ = inner;
  }
  refuse_other_types(type_);
  refuse_by_signs(keys_, type_);
  if (nested_) refuse_by_signs(file, type_of(file));

  for (const Json& name : table().at("merged").items()) {
    const Json* section = file.find(name.text());
    if (section == nullptr || !section->is(Json::Kind::kObject)) continue;
    for (const Json& key : section->members()) add_absent(keys_, &key);
  }
  for (const Json* family = family_of(type_); family != nullptr; family = family_of(family->text_or("like"))) {
    lineage_.push_back(family);
  }
  if (lineage_.empty()) lineage_.push_back(&table().at("unknown"));
}

const Json* FamilyConfig::inherited(std::string_view section, std::string_view name) const {
  for (const Json* family : lineage_) {
    if (const Json* found = member_or_null(family->find(section), name)) return found;
  }
  return nullptr;
}

const Json* FamilyConfig::rule_for(std::string_view field) const {
  const Json* own = inherited("rules", field);
  return own != nullptr ? unless_null(own) : table().at("common").find(field);
}

const Json* FamilyConfig::value_of_key(std::string_view key) {
  if (const Json* written = member_or_null(&keys_, key)) return unless_null(written);
  const Json* fallback = unless_null(inherited("defaults", key));
  if (fallback != nullptr && std::ranges::count(defaults_used_, fallback) == 0) defaults_used_.push_back(fallback);
  return fallback;
}

// NOLINTNEXTLINE(misc-no-recursion): rules are our own data, and nest three deep.
const Json* FamilyConfig::apply(const Json* rule) {
  if (rule == nullptr) return nullptr;
  if (rule->is(Json::Kind::kText)) return value_of_key(rule->text());
  if (rule->is(Json::Kind::kObject)) {
    const Json* condition = apply(rule->find("if"));
    return apply(rule->find(condition != nullptr && condition->boolean() ? "then" : "else"));
  }
  if (!rule->is(Json::Kind::kArray)) return rule;
  // Any spelling that the file has comes before the default of another.
  for (const Json& choice : rule->items()) {
    if (const Json* written = choice.is(Json::Kind::kText) ? keys_.find(choice.text()) : nullptr) return written;
  }
  for (const Json& choice : rule->items()) {
    if (const Json* value = apply(&choice)) return value;
  }
  return nullptr;
}

const Json* FamilyConfig::find(std::string_view field) { return apply(rule_for(field)); }

const Json& FamilyConfig::at(std::string_view field) {
  const Json* value = find(field);
  if (value == nullptr) refuse_missing(field);
  return *value;
}

const Json& FamilyConfig::stated(std::string_view field) {
  const Json& value = at(field);
  if (std::ranges::count(defaults_used_, &value) > 0) refuse_missing(field);
  return value;
}

void FamilyConfig::refuse_missing(std::string_view field) const {
  const Json* rule = rule_for(field);
  if (rule != nullptr && rule->is(Json::Kind::kArray)) rule = &rule->items().front();
  const std::string key = concat({keys_.path(), keys_.path().empty() ? "" : ".",
                                  rule != nullptr && rule->is(Json::Kind::kText) ? rule->text() : field});
  refuse_field(ErrorCode::kMissing, key,
               concat({"This config has no ", key, ", which ", type_.empty() ? "a model" : in_quotes(type_),
                       " needs. Is it the whole of a language model's config.json?"}));
}

}  // namespace scaling
