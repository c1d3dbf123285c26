#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/import/quantization_pattern.h"
#include "core/model/import/quantization_recipe.h"

namespace scaling {

/// Finds the rule that holds for a matrix. A config does not say what its modules are called, so each is tried under
/// its family's usual name, and under any other spelling of it that the rules use.
class ModuleRules {
 public:
  using Names = std::vector<std::string>;

  /// `rules` must outlive this.
  ModuleRules(const std::vector<ModuleRule>& rules, std::string_view model_type);

  /// Each of `outer`, followed by each spelling of `part`. With no `outer`, those spellings.
  [[nodiscard]] Names within(const Names& outer, std::string_view part) const;

  /// The first of each run of experts that no rule tells apart, and then `experts`.
  [[nodiscard]] std::vector<double> expert_runs(double experts) const;

  /// Null when no rule matches. Refuses once the rules have taken too long.
  const Scheme* scheme_of(const Names& names);

  /// Once every matrix has been tried: the rules that may be about a matrix, but matched none.
  [[nodiscard]] std::vector<const ModuleRule*> not_understood() const;

 private:
  struct ReadRule {
    const ModuleRule* rule = nullptr;
    std::optional<ModulePattern> pattern;
    bool matched = false;
  };

  void add_spellings(const JsonField& part, const std::set<std::string>& used_words);

  std::vector<ReadRule> rules_;
  std::map<std::string, Names, std::less<>> spellings_;
  std::set<std::string> known_words_;
  std::set<double> expert_cuts_ = {0};
  double work_ = 0;
};

}  // namespace scaling
