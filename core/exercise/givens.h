#pragma once

#include <string>
#include <vector>

#include "core/exercise/problem.h"
#include "core/language/eval/evaluator.h"

namespace scaling {

/// A problem at one set of givens.
class Instance {
 public:
  /// `changes` is null, or an object of givens. Refuses an unknown given, one out of range, or a broken constraint.
  Instance(const Problem& problem, const Json& changes);

  [[nodiscard]] const Problem& problem() const { return *problem_; }
  /// Both are in the order of the problem's givens.
  [[nodiscard]] const Value& value(std::size_t i) const { return values_[i]; }
  [[nodiscard]] bool is_changed(std::size_t i) const { return changed_[i] != 0; }
  [[nodiscard]] bool is_usual() const;

  /// Every given, as the public interface writes them.
  [[nodiscard]] const Json& as_json() const { return json_; }

 private:
  const Problem* problem_;
  std::vector<Value> values_;
  std::vector<char> changed_;
  Json json_ = Json::object();
};

/// From a number in base units, text as a reader would type it, a dtype's name or a chip.
Value read_given(const Given& given, const Json& written);

/// The value in full, as a reader sees it.
std::string given_text(const Given& given, const Value& value);

bool is_whole(const Given& given);

}  // namespace scaling
