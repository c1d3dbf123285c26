#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/language/eval/value.h"
#include "core/language/syntax/expression.h"

namespace scaling {

class FunctionTable;

/// Where names get their values. The base class holds none.
class Scope {
 public:
  Scope() = default;
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  virtual ~Scope() = default;

  virtual std::optional<Value> find(std::string_view /*name*/) { return std::nullopt; }
  [[nodiscard]] virtual std::vector<std::string> names() const { return {}; }
  /// Null where only the functions that every expression has can be called.
  [[nodiscard]] virtual const FunctionTable* own_functions() const { return nullptr; }
};

/// Named values, in front of an optional outer scope.
class Variables : public Scope {
 public:
  explicit Variables(Scope* outer = nullptr) : outer_(outer) {}

  void set(std::string_view name, Value value);
  std::optional<Value> find(std::string_view name) override;
  [[nodiscard]] std::vector<std::string> names() const override;
  [[nodiscard]] const FunctionTable* own_functions() const override;

 private:
  Scope* outer_;
  std::vector<std::pair<std::string, Value>> values_;
};

/// The names that every scope sees after its own: dtypes, chips as `tpu_v5e`, `true` and `false`.
std::optional<Value> find_global(std::string_view name);
std::vector<std::string> global_names();

/// The value of a name in `scope`, or a global one. Refuses an unknown name, with a suggestion.
Value look_up(std::string_view name, Scope& scope);

/// While one is alive, all evaluation shares one allowance of work, however many expressions it is spread over.
class WorkBudget {
 public:
  WorkBudget();
  ~WorkBudget();
  WorkBudget(const WorkBudget&) = delete;
  WorkBudget& operator=(const WorkBudget&) = delete;

  /// Refuses once the allowance is used up.
  static void spend(std::size_t steps);
  [[nodiscard]] static bool is_half_spent();
};

/// The result of `compare(a, b)`, recorded so that the working behind a choice shows it.
Term recorded_comparison(const Term& a, const Term& b);

/// An error carries the span of the innermost expression at fault.
Value evaluate(const Expression& expression, Scope& scope);

}  // namespace scaling
