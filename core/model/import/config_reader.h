#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/import/config_family.h"
#include "core/model/import/config_keys.h"
#include "core/model/import/rule_value.h"

namespace scaling {

/// A config.json, read by the rules of its family. It remembers which keys and defaults that took.
class ConfigReader : public RuleScope {
 public:
  explicit ConfigReader(const JsonField& file) : keys_(file), family_(keys_) {}

  [[nodiscard]] const ConfigKeys& keys() const { return keys_; }
  [[nodiscard]] const ConfigFamily& family() const { return family_; }
  [[nodiscard]] bool guessing() const { return family_.name().empty(); }

  /// Rules now speak of this layer. With none, they speak of the whole model.
  void go_to(std::optional<std::size_t> layer) { layer_ = layer; }

  /// Null where the family has no such rule.
  RuleValue rule(std::string_view name) override;
  /// Refuses a null, naming the key that is missing.
  RuleValue required(std::string_view name);
  /// As `required`, but a default will not do.
  RuleValue stated(std::string_view name);
  double size_or(std::string_view name, double fallback, double least = 1);
  bool flag(std::string_view name) { return rule(name).is_on(); }
  bool holds_in_every_layer(const JsonField& condition);

  /// The family's defaults that have stood in for absent keys so far.
  [[nodiscard]] std::span<const JsonField> defaults_used() const { return defaults_used_; }
  [[nodiscard]] bool has_used(const JsonField& key) const { return used_.contains(&key.json()); }
  /// Whether it lost to another spelling of the same key, which has another value.
  [[nodiscard]] bool has_overruled(const JsonField& key) const { return overruled_.contains(&key.json()); }

 private:
  struct KnownRule {
    Rule rule;
    std::optional<RuleValue> value;  // once it is found to be the same in every layer
  };

  RuleValue key(std::span<const std::string> spellings) override;
  std::size_t layer() override;
  std::optional<JsonField> written(std::string_view name);
  RuleValue default_of(std::span<const std::string> spellings);
  [[noreturn]] void refuse_missing(std::string_view name);

  ConfigKeys keys_;
  ConfigFamily family_;
  std::optional<std::size_t> layer_;
  std::size_t layer_readings_ = 0;  // how often a value has depended on the layer
  std::map<std::string, KnownRule, std::less<>> rules_;
  std::vector<JsonField> defaults_used_;
  std::set<const Json*> used_;
  std::set<const Json*> overruled_;
  std::string latest_absent_;
};

}  // namespace scaling
