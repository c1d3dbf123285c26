#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/eval/evaluator.h"
#include "core/language/eval/parameter.h"

namespace scaling {

/// Something that an expression can call.
class Function {
 public:
  Function() = default;
  Function(const Function&) = delete;
  Function& operator=(const Function&) = delete;
  virtual ~Function() = default;

  /// The value of `call`, whose operands are evaluated in `scope`.
  virtual Value apply(const Expression& call, Scope& scope) const = 0;

  /// Refuses an example that does not hold, if it has one.
  virtual void check_example() const {}

  // How a function that is written in the language works out its value. Each is null where it has no such formula.
  [[nodiscard]] virtual const Expression* single_result() const { return nullptr; }
  [[nodiscard]] virtual const Expression* step_named(std::string_view /*name*/) const { return nullptr; }

  /// Refuses the wrong number of arguments.
  void check_arity(std::size_t count) const;

  std::string_view name;
  std::vector<Parameter> parameters;
  std::string_view summary;    // a sentence for readers on what it gives
  std::string_view gives;      // such as "a slice", if other functions take what it makes
  bool names_an_item = false;  // its operands are a name, a list, and an expression in which that name is an item

 protected:
  /// The call's operands, evaluated and fitted to the parameters.
  std::vector<Value> arguments_of(const Expression& call, Scope& scope) const;
};

/// Functions by name, in front of an optional outer table.
class FunctionTable {
 public:
  explicit FunctionTable(const FunctionTable* outer = nullptr) : outer_(outer) {}

  const Function& add(std::unique_ptr<const Function> function);

  /// Null when neither it nor an outer table has the name.
  [[nodiscard]] const Function* find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;

  // These leave out the outer table.
  [[nodiscard]] bool holds(std::string_view name) const { return by_name_.contains(name); }
  void check_examples() const;

 private:
  const FunctionTable* outer_;
  std::vector<std::unique_ptr<const Function>> functions_;
  std::map<std::string_view, const Function*> by_name_;
};

}  // namespace scaling
