#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/hardware/chip.h"
#include "core/language/eval/evaluator.h"

// The language's built-in functions. Each group has a file of its own, functions_<group>.cpp.
namespace scaling {

template <>
struct ValueTraits<Chip> {
  static constexpr std::string_view kDescription = "a chip";
  static Value member(const Chip& chip, std::string_view name);
  static std::string text(const Chip& chip) { return std::string(chip.name); }
};

/// What a function was called with, already checked against its `parameters`.
class Arguments {
 public:
  Arguments(std::span<const Value> values, Scope& scope) : values_(values), scope_(scope) {}

  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] const Value& value(std::size_t i) const { return values_[i]; }
  [[nodiscard]] Scope& scope() const { return scope_; }

  const Term& operator[](std::size_t i) const { return values_[i].number(); }
  template <Boxable T>
  [[nodiscard]] const T& as(std::size_t i) const {
    return values_[i].as<T>();
  }
  [[nodiscard]] const Chip& chip(std::size_t i) const;
  [[nodiscard]] const std::string& text(std::size_t i) const;

  // For optional and repeated parameters.
  [[nodiscard]] Dtype dtype(std::size_t i, Dtype fallback = Dtype::kBf16) const;
  [[nodiscard]] Term number_or(std::size_t i, const Term& fallback) const;
  [[nodiscard]] std::vector<Term> numbers_from(std::size_t first) const;

 private:
  std::span<const Value> values_;
  Scope& scope_;
};

/// The `///` comment above an entry in a group's table is its summary for readers. The build publishes those as a file
/// of their own, since a first answer should not have to download them.
struct Function {
  const char* name;
  /// Such as "size: B, slice, axes: whole...". After the colon comes a base unit (the argument has that unit, or is a
  /// plain number that is given it, and is not negative), `count` (a plain number above zero) or `whole` (a whole
  /// one). A parameter that ends in `?` may be left out, and the last may end in `...` to take any number.
  const char* parameters;
  /// Null for the few forms that the evaluator runs itself, because they do not evaluate every argument once.
  Value (*call)(const Arguments&);
};

struct FunctionGroup {
  const char* title;
  std::span<const Function> functions;
};

std::span<const FunctionGroup> function_groups();

const Function* find_function(std::string_view name);
inline bool is_function(std::string_view name) { return find_function(name) != nullptr; }
std::vector<std::string> function_names();

/// Refuses the wrong number of arguments.
void check_arity(const Function& function, std::size_t count);

/// Checks the arguments against the function's parameters, and calls it.
Value call(const Function& function, std::span<Value> arguments, Scope& scope);

/// The result of `compare(a, b)`, recorded so that the working behind a choice shows it.
Term recorded_comparison(const Term& a, const Term& b);

/// The label of the longer time; the first on a tie.
Value longer_of(std::string_view first_label, const Term& first, std::string_view second_label, const Term& second);

std::span<const Function> basic_functions();
std::span<const Function> roofline_functions();
std::span<const Function> sharding_functions();
std::span<const Function> collective_functions();
std::span<const Function> gpu_functions();
std::span<const Function> transformer_functions();
std::span<const Function> training_functions();
std::span<const Function> serving_functions();

}  // namespace scaling
