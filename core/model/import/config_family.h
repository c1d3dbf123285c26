#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_field.h"

namespace scaling {

/// A config.json, read by the rules that config_families.json gives for its family.
class FamilyConfig {
 public:
  /// Refuses, by name, a model that is not a decoder-only Transformer.
  explicit FamilyConfig(const JsonField& file);

  /// "Gemma 3"; empty when the family is unknown.
  [[nodiscard]] std::string family() const { return lineage_.front().at("name").text(); }
  /// The file's own word for what it is, such as "gemma3_text"; may be empty.
  [[nodiscard]] const std::string& type() const { return type_; }
  /// Whether the text model's keys stood in a section such as `text_config`, which leaves out whatever has its default
  /// value.
  [[nodiscard]] bool nested() const { return nested_; }

  /// What the family's rule for one of our fields gives, if anything.
  std::optional<JsonField> find(std::string_view field);
  /// Refuses, naming the key that is missing, where `find` would give nothing.
  JsonField at(std::string_view field);
  /// As `at`, but a default will not do.
  JsonField stated(std::string_view field);

  /// The family's defaults that have stood in for absent keys so far.
  [[nodiscard]] std::span<const JsonField> defaults_used() const { return defaults_used_; }

 private:
  void add_if_absent(const JsonField& key);
  [[nodiscard]] bool is_default(const JsonField& value) const;
  [[nodiscard]] std::optional<JsonField> inherited(std::string_view section, std::string_view name) const;
  [[nodiscard]] std::optional<JsonField> rule_for(std::string_view field) const;
  [[noreturn]] void refuse_missing(std::string_view field) const;
  std::optional<JsonField> apply(const std::optional<JsonField>& rule);
  std::optional<JsonField> value_of_key(std::string_view key);

  JsonField section_;            // the text model's: the file itself, unless it is nested
  std::vector<JsonField> keys_;  // its members, and those that other sections of the file lend it
  std::string type_;
  bool nested_ = false;
  std::vector<JsonField> lineage_;  // the family, the one that it is `like`, and so on
  std::vector<JsonField> defaults_used_;
};

}  // namespace scaling
