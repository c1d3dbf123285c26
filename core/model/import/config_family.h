#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_field.h"

namespace scaling {

class ConfigKeys;

/// What config_families.json knows of one family, with all that it inherits.
class ConfigFamily {
 public:
  /// Refuses, by name, a kind of model that we cannot count.
  explicit ConfigFamily(const ConfigKeys& keys);

  /// "Gemma 3"; empty when the family is unknown.
  [[nodiscard]] std::string name() const { return lineage_.front().text_or("name"); }
  /// The file's own word for what it is, such as "gemma3_text"; may be empty.
  [[nodiscard]] const std::string& type() const { return type_; }

  /// An entry of a section, such as "rules" or "defaults". A null hides what would be inherited.
  [[nodiscard]] std::optional<JsonField> find(std::string_view section, std::string_view name) const;
  /// Each entry of a section that is not hidden.
  [[nodiscard]] std::vector<JsonField> all(std::string_view section) const;
  /// Whether a list of keys, such as "harmless", has this one. A * at either end of an entry stands for any text.
  [[nodiscard]] bool lists(std::string_view list, std::string_view key) const;

 private:
  void inherit(const JsonField& family);

  std::string type_;
  std::vector<JsonField>
      lineage_;  // the family and its traits, then the one that it is `like`, and last what is common
};

/// config_rules.json: whatever holds for more than one family.
const JsonField& config_rules();

}  // namespace scaling
