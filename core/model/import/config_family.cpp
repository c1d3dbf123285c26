#include "core/model/import/config_family.h"

#include <algorithm>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/model/import/config_families.json.h"

namespace scaling {
namespace {

const JsonField& table() {
  static const JsonField parsed = JsonField::parse(kConfigFamiliesJson);
  return parsed;
}

/// Unlike JsonField::find, this tells a null from an absent key: `"q_lora_rank": null` overrides the family's default.
std::optional<JsonField> member_or_null(std::span<const JsonField> members, std::string_view key) {
  const auto found = std::ranges::find(members, key, &JsonField::key);
  return found != members.end() ? std::optional(*found) : std::nullopt;
}

std::optional<JsonField> unless_null(const std::optional<JsonField>& value) {
  return value && !value->is_null() ? value : std::nullopt;
}

bool is_switched_on(const JsonField& value) {
  if (value.is_boolean()) return value.boolean();
  if (value.is_number()) return value.number() != 0;
  return value.is_object() || (value.is_array() && !value.items().empty());
}

std::string squeezed(std::string_view type) {
  std::string letters = lower_case(type);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-'; });
  return letters;
}

bool has_type(const JsonField& entry, std::string_view type) {
  return std::ranges::any_of(entry.items_of("types"),
                             [&](const JsonField& known) { return squeezed(known.text()) == squeezed(type); });
}

std::optional<JsonField> family_of(std::string_view type) {
  const auto families = table().at("families").items();
  const auto found = std::ranges::find_if(families, [&](const JsonField& family) { return has_type(family, type); });
  return found != families.end() ? std::optional(*found) : std::nullopt;
}

std::string architecture_of(const JsonField& config) {
  const auto names = config.items_of("architectures");
  return names.empty() ? "" : names.front().text();
}

// Without a model_type, "Qwen3MoeForCausalLM" says as much.
std::string type_of(const JsonField& config) {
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
  for (const JsonField& refused : table().at("refused").items()) {
    if (has_type(refused, type)) refuse_kind(type, refused.at("kind").text(), "");
  }
}

void refuse_by_signs(const JsonField& config, std::string_view type) {
  for (const JsonField& refused : table().at("refused").items()) {
    const auto check = [&](bool shows, std::string_view sign) {
      if (shows) refuse_kind(type, refused.at("kind").text(), concat({", going by ", in_quotes(sign)}));
    };
    for (const JsonField& prefix : refused.items_of("keys")) {
      for (const JsonField& key : config.members())
        check(key.key().starts_with(prefix.text()) && is_switched_on(key), key.key());
    }
    const std::string architecture = architecture_of(config);
    for (const JsonField& key : refused.items_of("keys_unless_causal")) {
      const std::optional<JsonField> value = config.find(key.text());
      check(value && is_switched_on(*value) && !architecture.ends_with("ForCausalLM"), key.text());
    }
    for (const JsonField& suffix : refused.items_of("architectures"))
      check(architecture.ends_with(suffix.text()), architecture);
    for (const JsonField& word : refused.items_of("layer_types")) {
      for (const JsonField& layer : config.items_of("layer_types"))
        check(layer.text().contains(word.text()), layer.text());
    }
  }
}

}  // namespace

FamilyConfig::FamilyConfig(const JsonField& file) : section_(file), keys_(file.members()), type_(type_of(file)) {
  refuse_other_types(type_);
  for (const JsonField& name : table().at("nested").items()) {
    const std::optional<JsonField> section = file.find(name.text());
    if (!section || nested_) continue;
    nested_ = true;
    section_ = *section;
    keys_ = section_.members();
    for (const JsonField& key : table().at("passed_down").items()) {
      if (const std::optional<JsonField> outer = file.find(key.text())) add_if_absent(*outer);
    }
    if (const std::string inner = type_of(section_); !inner.empty()) type_ = inner;
  }
  refuse_other_types(type_);
  refuse_by_signs(section_, type_);
  if (nested_) refuse_by_signs(file, type_of(file));

  for (const JsonField& name : table().at("merged").items()) {
    const std::optional<JsonField> section = file.find(name.text());
    if (!section || !section->is_object()) continue;
    for (const JsonField& key : section->members()) add_if_absent(key);
  }
  for (auto family = family_of(type_); family; family = family_of(family->text_or("like"))) lineage_.push_back(*family);
  if (lineage_.empty()) lineage_.push_back(table().at("unknown"));
}

void FamilyConfig::add_if_absent(const JsonField& key) {
  const auto found = std::ranges::find(keys_, key.key(), &JsonField::key);
  if (found == keys_.end()) {
    keys_.push_back(key);
  } else if (found->is_null()) {
    *found = key;
  }
}

bool FamilyConfig::is_default(const JsonField& value) const {
  return std::ranges::any_of(defaults_used_, [&](const JsonField& used) { return &used.json() == &value.json(); });
}

std::optional<JsonField> FamilyConfig::inherited(std::string_view section, std::string_view name) const {
  for (const JsonField& family : lineage_) {
    if (!family.has(section)) continue;
    if (std::optional<JsonField> found = member_or_null(family.at(section).members(), name)) return found;
  }
  return std::nullopt;
}

std::optional<JsonField> FamilyConfig::rule_for(std::string_view field) const {
  const std::optional<JsonField> own = inherited("rules", field);
  return own ? unless_null(own) : table().at("common").find(field);
}

std::optional<JsonField> FamilyConfig::value_of_key(std::string_view key) {
  if (const std::optional<JsonField> written = member_or_null(keys_, key)) return unless_null(written);
  std::optional<JsonField> fallback = unless_null(inherited("defaults", key));
  if (fallback && !is_default(*fallback)) defaults_used_.push_back(*fallback);
  return fallback;
}

// NOLINTNEXTLINE(misc-no-recursion): rules are our own data, and nest three deep.
std::optional<JsonField> FamilyConfig::apply(const std::optional<JsonField>& rule) {
  if (!rule) return std::nullopt;
  if (rule->is_text()) return value_of_key(rule->text());
  if (rule->is_object()) {
    const std::optional<JsonField> condition = apply(rule->find("if"));
    return apply(rule->find(condition && condition->boolean() ? "then" : "else"));
  }
  if (!rule->is_array()) return rule;
  // Any spelling that the file has comes before the default of another.
  for (const JsonField& choice : rule->items()) {
    if (!choice.is_text()) continue;
    if (std::optional<JsonField> written = unless_null(member_or_null(keys_, choice.text()))) return written;
  }
  for (const JsonField& choice : rule->items()) {
    if (std::optional<JsonField> value = apply(choice)) return value;
  }
  return std::nullopt;
}

std::optional<JsonField> FamilyConfig::find(std::string_view field) { return apply(rule_for(field)); }

JsonField FamilyConfig::at(std::string_view field) {
  const std::optional<JsonField> value = find(field);
  if (!value) refuse_missing(field);
  return *value;
}

JsonField FamilyConfig::stated(std::string_view field) {
  JsonField value = at(field);
  if (is_default(value)) refuse_missing(field);
  return value;
}

void FamilyConfig::refuse_missing(std::string_view field) const {
  std::optional<JsonField> rule = rule_for(field);
  if (rule && rule->is_array()) rule = rule->items().front();
  const std::string key = member_path(section_.path(), rule && rule->is_text() ? rule->text() : field);
  refuse_field(ErrorCode::kMissing, key,
               concat({"This config has no ", key, ", which ", type_.empty() ? "a model" : in_quotes(type_),
                       " needs. Is it the whole of a language model's config.json?"}));
}

}  // namespace scaling
