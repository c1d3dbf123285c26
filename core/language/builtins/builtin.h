#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/builtins/chip_value.h"
#include "core/language/eval/evaluator.h"
#include "core/language/eval/parameter.h"

// Functions that are written in C++. Each group is a table in a file of its own, in this folder.
namespace scaling {

/// What a built-in was called with, already checked against its `parameters`.
class Arguments {
 public:
  Arguments(std::span<const Value> values, std::span<const Expression> operands, Scope& scope)
      : values_(values), operands_(operands), scope_(scope) {}

  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] const Value& value(std::size_t i) const { return values_[i]; }
  /// The argument as it was written, for a refusal to point at.
  [[nodiscard]] const Expression& operand(std::size_t i) const { return operands_[i]; }
  [[nodiscard]] Scope& scope() const { return scope_; }

  const Term& operator[](std::size_t i) const { return values_[i].number(); }
  template <Boxable T>
  [[nodiscard]] const T& as(std::size_t i) const {
    return values_[i].as<T>();
  }
  [[nodiscard]] const Chip& chip(std::size_t i) const { return as<Chip>(i); }
  [[nodiscard]] const std::string& text(std::size_t i) const { return as<std::string>(i); }

  // For optional and repeated parameters.
  [[nodiscard]] Dtype dtype(std::size_t i, Dtype fallback = Dtype::kBf16) const;
  [[nodiscard]] Term number_or(std::size_t i, const Term& fallback) const;
  [[nodiscard]] std::vector<Term> numbers_from(std::size_t first) const;

 private:
  std::span<const Value> values_;
  std::span<const Expression> operands_;
  Scope& scope_;
};

/// A row of a group's table. It has either `call` or `form`.
struct Builtin {
  std::string_view name;
  std::initializer_list<Parameter> parameters;
  std::string_view summary;
  Value (*call)(const Arguments&) = nullptr;
  std::string_view gives;  // this and `names_an_item` are as in Function
  /// For the few, such as `if`, that do not evaluate every operand once.
  Value (*form)(std::span<const Expression> operands, Scope& scope) = nullptr;
  bool names_an_item = false;
};

/// Unlike an array's, its rows keep their lists of parameters alive. Declare one `const`: GCC 12 refuses `constexpr`.
using BuiltinTable = std::initializer_list<Builtin>;

/// The label of the longer time; the first on a tie.
Value longer_of(std::string_view first_label, const Term& first, std::string_view second_label, const Term& second);

std::span<const Builtin> basic_functions();
std::span<const Builtin> roofline_functions();
std::span<const Builtin> sharding_functions();
std::span<const Builtin> collective_functions();
std::span<const Builtin> gpu_functions();
std::span<const Builtin> transformer_functions();
std::span<const Builtin> training_functions();
std::span<const Builtin> serving_functions();

}  // namespace scaling
