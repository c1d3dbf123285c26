#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"

namespace scaling {

/// A config.json, read by the rules that config_families.json gives for its family.
class FamilyConfig {
 public:
  /// Refuses, by name, a model that is not a decoder-only Transformer.
  explicit FamilyConfig(const Json& file);

  /// "Gemma 3"; empty when the family is unknown.
  [[nodiscard]] const std::string& family() const { return lineage_.front()->at("name").text(); }
  /// The file's own word for what it is, such as "gemma3_text"; may be empty.
  [[nodiscard]] const std::string& type() const { return type_; }
  /// The keys of the text model.
  [[nodiscard]] const Json& keys() const { return keys_; }
  /// Whether they stood in a section such as `text_config`, which leaves out whatever has its default value.
  [[nodiscard]] bool nested() const { return nested_; }

  /// What the family's rule for one of our fields gives; null when it gives nothing.
  const Json* find(std::string_view field);
  /// Refuses, naming the key that is missing, where `find` would give null.
  const Json& at(std::string_view field);
  /// As `at`, but a default will not do.
  const Json& stated(std::string_view field);

  /// The family's defaults that have stood in for absent keys so far.
  [[nodiscard]] std::span<const Json* const> defaults_used() const { return defaults_used_; }

 private:
  [[nodiscard]] const Json* inherited(std::string_view section, std::string_view name) const;
  [[nodiscard]] const Json* rule_for(std::string_view field) const;
  [[noreturn]] void refuse_missing(std::string_view field) const;
  const Json* apply(const Json* rule);
  const Json* value_of_key(std::string_view key);

  Json keys_;
  std::string type_;
  bool nested_ = false;
  std::vector<const Json*> lineage_;  // the family, the one that it is `like`, and so on
  std::vector<const Json*> defaults_used_;
};

}  // namespace scaling
