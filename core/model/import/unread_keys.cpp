#include "core/model/import/unread_keys.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "core/base/json.h"
#include "core/base/text.h"

namespace scaling {
namespace {

/// Every result repeats the list, so a longer one ends in a count of the rest.
constexpr std::size_t kMostUnreadKeys = 100;

bool says_nothing(const JsonField& key) { return key.is_null() || (key.json().is_structured() && key.json().empty()); }

class KeyAudit {
 public:
  explicit KeyAudit(ConfigReader& config) : config_(&config) {
    for (const JsonField& rule : config.family().all("rules")) {
      for (std::string& key : parse_rule(rule).keys) in_rules_.insert(std::move(key));
    }
  }

  std::vector<std::string> run() && {
    const ConfigKeys& keys = config_->keys();
    for (const JsonField& key : keys.section().members()) add_text_model_key(key);
    if (keys.nested()) {
      for (const JsonField& key : keys.file().members()) add_outer_key(key);
    }
    // Checks come last, since the keys that they look at would otherwise count as used.
    std::vector<std::string> unread;
    for (Doubt& doubt : doubts_) {
      if (!doubt.check || !config_->holds_in_every_layer(*doubt.check)) unread.push_back(std::move(doubt.name));
    }
    if (unread.size() > kMostUnreadKeys) {
      const std::string rest = concat({std::to_string(unread.size() - kMostUnreadKeys), " more"});
      unread.resize(kMostUnreadKeys);
      unread.push_back(rest);
    }
    return unread;
  }

 private:
  struct Doubt {
    std::string name;
    std::optional<JsonField> check;  // which clears it, if it holds
  };

  [[nodiscard]] bool is_harmless(const JsonField& key) const {
    const ConfigFamily& family = config_->family();
    return says_nothing(key) || family.lists("harmless", key.key()) ||
           (is_switched_off(key) && family.lists("harmless_when_off", key.key()));
  }

  [[nodiscard]] bool repeats_text_model(const JsonField& key) const {
    const std::optional<JsonField> same = config_->keys().find(key.key());
    return same && same->json() == key.json();
  }

  [[nodiscard]] bool rules_look_inside(const JsonField& key) const {
    const std::string prefix = concat({key.key(), "."});
    const auto first = in_rules_.lower_bound(prefix);
    return key.is_object() && first != in_rules_.end() && first->starts_with(prefix);
  }

  void add(const JsonField& key, const std::string& name) {
    if (says_nothing(key)) return;
    // A known family's rules pass over a key only where its own code does, as with a window that is switched off.
    const bool understood = config_->has_used(key) || (!config_->guessing() && in_rules_.contains(name));
    const bool overruled = config_->has_overruled(key);
    std::optional<JsonField> check = overruled ? std::nullopt : config_->family().find("checks", name);
    if (overruled || check || (!understood && !is_harmless(key))) {
      doubts_.push_back({.name = name, .check = std::move(check)});
    }
  }

  void add_text_model_key(const JsonField& key) {
    if (key.key() == kPerLayerKey && !key.is_null()) {
      for (const JsonField& layer : key.members()) add_layer_keys(layer);
    } else if (rules_look_inside(key)) {
      for (const JsonField& inner : key.members()) add(inner, concat({key.key(), ".", inner.key()}));
    } else {
      add(key, std::string(key.key()));
    }
  }

  void add_layer_keys(const JsonField& layer) {
    for (const JsonField& key : layer.members()) {
      // Here even a null changes something: it takes away what the other layers have.
      const bool passes =
          config_->has_used(key) || repeats_text_model(key) || config_->family().lists("harmless", key.key());
      if (!passes) doubts_.push_back({.name = concat({kPerLayerKey, ".", layer.key(), ".", key.key()})});
    }
  }

  void add_outer_key(const JsonField& key) {
    const bool is_section = key.key() == config_->keys().section().key();
    const bool passed_down =
        std::ranges::count(config_rules().at("passed_down").items(), key.key(), &JsonField::text) > 0;
    if (is_section || passed_down || is_harmless(key) || repeats_text_model(key)) return;
    doubts_.push_back({.name = std::string(key.key())});
  }

  ConfigReader* config_;
  std::set<std::string, std::less<>> in_rules_;
  std::vector<Doubt> doubts_;
};

}  // namespace

std::vector<std::string> unread_keys(ConfigReader& config) { return KeyAudit(config).run(); }

}  // namespace scaling
