#pragma once

#include <cstddef>
#include <span>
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

  /// Refuses the wrong number of arguments.
  void check_arity(std::size_t count) const;

  std::string_view name;
  std::vector<Parameter> parameters;
  std::string_view summary;  // a sentence for readers on what it gives

 protected:
  /// The call's operands, evaluated and fitted to the parameters.
  std::vector<Value> arguments_of(const Expression& call, Scope& scope) const;
};

}  // namespace scaling
