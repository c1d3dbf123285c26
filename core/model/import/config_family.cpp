#include "core/model/import/config_family.h"

#include <algorithm>
#include <utility>

#include "core/base/input_error.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/import/config_families.json.h"
#include "core/model/import/config_keys.h"
#include "core/model/import/config_rules.json.h"

namespace scaling {
namespace {

const std::vector<JsonField>& known_families() {
  static const std::vector<JsonField> parsed = JsonField::parse(kConfigFamiliesJson).at("families").items();
  return parsed;
}

bool has_type(const JsonField& entry, std::string_view type) {
  return std::ranges::any_of(entry.items_of("types"),
                             [&](const JsonField& known) { return spelt_alike(known.text(), type); });
}

std::optional<JsonField> family_of(std::string_view type) {
  const auto found =
      std::ranges::find_if(known_families(), [&](const JsonField& each) { return has_type(each, type); });
  return found != known_families().end() ? std::optional(*found) : std::nullopt;
}

/// For a kind of file that names no type, and is told by its keys.
std::optional<JsonField> family_by_keys(const JsonField& config) {
  const auto found = std::ranges::find_if(known_families(), [&](const JsonField& each) {
    const auto in_file = [&](const JsonField& key) { return config.has(key.text()); };
    return each.has("told_by") && std::ranges::all_of(each.items_of("told_by"), in_file);
  });
  return found != known_families().end() ? std::optional(*found) : std::nullopt;
}

std::string architecture_of(const JsonField& config) {
  const auto names = config.items_of("architectures");
  return names.empty() ? "" : names.front().text();
}

// Without a model_type, "Qwen3MoeForCausalLM" says as much.
std::string type_of(const JsonField& config) {
  if (std::string type = config.text_or("model_type"); !type.empty()) return type;
  const std::string architecture = architecture_of(config);
  return architecture.substr(
      0, std::min({architecture.find("For"), architecture.find("LMHead"), architecture.find("Model")}));
}

std::string text_model_type(const ConfigKeys& keys) {
  std::string inner = type_of(keys.section());
  std::string outer = type_of(keys.file());
  const bool only_outer_is_known = !keys.section().has("model_type") && !family_of(inner) && family_of(outer);
  return inner.empty() || only_outer_is_known ? outer : inner;
}

[[noreturn]] void refuse_kind(std::string_view type, std::string_view kind, std::string_view evidence) {
  refuse_field(ErrorCode::kFormat, "model_type",
               concat({type.empty() ? "This" : in_quotes(type), " is ", kind, evidence, ". It cannot be imported."}));
}

void refuse_by_type(std::string_view type) {
  for (const JsonField& refused : config_rules().at("refused").items()) {
    if (has_type(refused, type)) refuse_kind(type, refused.at("kind").text(), "");
  }
}

bool matches_key(std::string_view pattern, std::string_view key) {
  const bool any_start = pattern.starts_with('*');
  const bool any_end = pattern.ends_with('*');
  if (any_start) pattern.remove_prefix(1);
  if (any_end) pattern.remove_suffix(1);
  if (any_start) return any_end ? key.contains(pattern) : key.ends_with(pattern);
  return any_end ? key.starts_with(pattern) : key == pattern;
}

bool matches_any(const JsonField& entry, std::string_view list, std::string_view key) {
  const std::optional<JsonField> patterns = entry.find(list);
  return patterns && std::ranges::any_of(patterns->json(), [&](const Json& pattern) {
           return matches_key(pattern.get_ref<const std::string&>(), key);
         });
}

bool is_switched_on(const JsonField& value) {
  if (value.is_text()) return value.text() == "all";
  return !value.is_null() && !is_switched_off(value);
}

void refuse_by_signs(const JsonField& config, std::string_view type, bool known) {
  const std::string architecture = architecture_of(config);
  for (const JsonField& refused : config_rules().at("refused").items()) {
    const auto check = [&](bool shows, std::string_view sign) {
      if (shows) refuse_kind(type, refused.at("kind").text(), concat({", going by ", in_quotes(sign)}));
    };
    check(matches_any(refused, "architectures", architecture), architecture);
    for (const JsonField& key : config.members()) {
      if (!is_switched_on(key)) continue;
      check(matches_any(refused, "keys", key.key()), key.key());
      check(!known && matches_any(refused, "keys_unless_known", key.key()), key.key());
      check(!known && !architecture.ends_with("ForCausalLM") && matches_any(refused, "keys_unless_causal", key.key()),
            key.key());
    }
  }
}

}  // namespace

const JsonField& config_rules() {
  static const JsonField parsed = JsonField::parse(kConfigRulesJson);
  return parsed;
}

ConfigFamily::ConfigFamily(const ConfigKeys& keys) : type_(text_model_type(keys)) {
  refuse_by_type(type_of(keys.file()));
  refuse_by_type(type_);
  std::optional<JsonField> family = type_.empty() ? family_by_keys(keys.section()) : family_of(type_);
  refuse_by_signs(keys.section(), type_, family.has_value());
  if (keys.nested()) refuse_by_signs(keys.file(), type_of(keys.file()), family.has_value());
  if (!family) inherit(config_rules().at("unknown"));
  for (; family; family = family_of(family->text_or("like"))) inherit(*family);
  inherit(config_rules().at("common"));
}

void ConfigFamily::inherit(const JsonField& family) {
  lineage_.push_back(family);
  for (const JsonField& trait : family.items_of("with"))
    lineage_.push_back(config_rules().at("traits").at(trait.text()));
}

std::optional<JsonField> ConfigFamily::find(std::string_view section, std::string_view name) const {
  for (const JsonField& family : lineage_) {
    const std::optional<JsonField> entries = family.find(section);
    if (entries && entries->json().contains(name)) return entries->find(name);
  }
  return std::nullopt;
}

std::vector<JsonField> ConfigFamily::all(std::string_view section) const {
  std::vector<JsonField> entries;
  for (const JsonField& family : lineage_) {
    if (!family.has(section)) continue;
    for (JsonField& entry : family.at(section).members()) {
      if (std::ranges::count(entries, entry.key(), &JsonField::key) == 0) entries.push_back(std::move(entry));
    }
  }
  std::erase_if(entries, [](const JsonField& entry) { return entry.is_null(); });
  return entries;
}

bool ConfigFamily::lists(std::string_view list, std::string_view key) const {
  return std::ranges::any_of(lineage_, [&](const JsonField& family) { return matches_any(family, list, key); });
}

}  // namespace scaling
