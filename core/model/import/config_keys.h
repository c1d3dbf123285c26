#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/json_field.h"

namespace scaling {

/// The library's own key for whatever some layers set differently: {"05": {"head_dim": 512}}.
inline constexpr std::string_view kPerLayerKey = "per_layer_config";

/// Finds the text model's keys in a config.json. Unlike JsonField, it tells a null from an absent key, since
/// `"q_lora_rank": null` overrides a family's default.
class ConfigKeys {
 public:
  explicit ConfigKeys(const JsonField& file);

  [[nodiscard]] const JsonField& file() const { return file_; }
  /// The text model's part: the file itself, unless it is nested.
  [[nodiscard]] const JsonField& section() const { return section_; }
  /// Whether that part is a section such as `text_config`, which leaves out whatever has its default value.
  [[nodiscard]] bool nested() const { return !section_.path().empty(); }

  /// A key of an object in the section has a name such as "moe.num_experts".
  [[nodiscard]] std::optional<JsonField> find(std::string_view name) const;
  [[nodiscard]] bool differs_by_layer() const { return !layers_.empty(); }
  /// What one layer sets for itself.
  [[nodiscard]] std::optional<JsonField> find_in_layer(std::size_t layer, std::string_view name) const;

 private:
  void add_keys();
  void add_layers();

  JsonField file_;
  JsonField section_;
  std::map<std::string, JsonField, std::less<>> keys_;
  std::map<std::string, JsonField, std::less<>> layers_;  // by number, with no leading zeros
};

/// False or 0.
bool is_switched_off(const JsonField& value);

}  // namespace scaling
