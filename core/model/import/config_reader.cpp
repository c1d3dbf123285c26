#include "core/model/import/config_reader.h"

#include <algorithm>

#include "core/base/json.h"
#include "core/base/text.h"

namespace scaling {

RuleValue ConfigReader::rule(std::string_view name) {
  auto found = rules_.find(name);
  if (found == rules_.end()) {
    const JsonField text = family_.find("rules", name).value_or(JsonField());
    found = rules_.emplace(name, KnownRule{.rule = parse_rule(text).root}).first;
  }
  KnownRule& known = found->second;
  if (known.value) return *known.value;
  const std::size_t before = layer_readings_;
  RuleValue value = evaluate_rule(known.rule, *this);
  if (layer_readings_ == before) known.value = value;
  return value;
}

RuleValue ConfigReader::required(std::string_view name) {
  RuleValue value = rule(name);
  if (value.is_null()) refuse_missing(name);
  return value;
}

RuleValue ConfigReader::stated(std::string_view name) {
  const std::size_t before = defaults_used_.size();
  RuleValue value = required(name);
  if (defaults_used_.size() > before) refuse_missing(name);
  return value;
}

double ConfigReader::size_or(std::string_view name, double fallback, double least) {
  const RuleValue value = rule(name);
  return value.is_null() ? fallback : value.size(least);
}

bool ConfigReader::holds_in_every_layer(const JsonField& condition) {
  const Rule parsed = parse_rule(condition).root;
  const auto layers = static_cast<std::size_t>(required("layers").size());
  for (std::size_t index = 0; index < layers; ++index) {
    go_to(index);
    const std::size_t before = layer_readings_;
    if (!evaluate_rule(parsed, *this).is_on()) return false;
    if (layer_readings_ == before) break;
  }
  return true;
}

std::size_t ConfigReader::layer() {
  ++layer_readings_;
  return layer_.value_or(0);
}

std::optional<JsonField> ConfigReader::written(std::string_view name) {
  std::optional<JsonField> for_all = keys_.find(name);
  if (for_all) used_.insert(&for_all->json());
  if (!keys_.differs_by_layer()) return for_all;
  ++layer_readings_;
  std::optional<JsonField> own = layer_ ? keys_.find_in_layer(*layer_, name) : std::nullopt;
  if (own) used_.insert(&own->json());
  return own ? own : for_all;
}

RuleValue ConfigReader::key(std::span<const std::string> spellings) {
  std::optional<JsonField> chosen;
  for (const std::string& name : spellings) {
    const std::optional<JsonField> value = written(name);
    if (!value) continue;
    if (!chosen || chosen->is_null()) chosen = value;
    if (!value->is_null() && value->json() != chosen->json()) overruled_.insert(&value->json());
  }
  if (!chosen || chosen->is_null()) latest_absent_ = spellings.front();
  return chosen ? RuleValue{.value = *chosen, .origin = chosen->path()} : default_of(spellings);
}

RuleValue ConfigReader::default_of(std::span<const std::string> spellings) {
  for (const std::string& name : spellings) {
    const std::optional<JsonField> fallback = family_.find("defaults", name);
    if (!fallback) continue;
    if (std::ranges::count(defaults_used_, name, &JsonField::key) == 0) defaults_used_.push_back(*fallback);
    return {.value = *fallback, .origin = name};
  }
  return {};
}

void ConfigReader::refuse_missing(std::string_view name) {
  // Worked out afresh, the rule leaves the key that it lacked in `latest_absent_`.
  rules_.clear();
  latest_absent_ = name;
  rule(name);
  const std::string path = member_path(keys_.section().path(), latest_absent_);
  refuse_field(
      ErrorCode::kMissing, path,
      concat({"This config has no ", path, ", which ", family_.type().empty() ? "a model" : in_quotes(family_.type()),
              " needs. Is it the whole of a language model's config.json?"}));
}

}  // namespace scaling
