#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/language/eval/value.h"
#include "core/units/dimension.h"

namespace scaling {

/// What a function takes in one place. Make one with the functions below: `counted("chips").optional()`.
struct Parameter {
  enum class Type : std::uint8_t {
    kAnything,
    kCount,     // a plain number above zero
    kWhole,     // a whole number above zero
    kMeasured,  // a number of `dimension` that is not negative; a plain number is given that dimension
    kObject,    // a value of this `description`
  };
  enum class Occurs : std::uint8_t { kOnce, kOptional, kRepeated };

  std::string_view name;
  Type type = Type::kAnything;
  Occurs occurs = Occurs::kOnce;
  Dimension dimension;
  std::string_view unit;  // how a signature spells the dimension, if not as its base unit
  std::string_view description;

  [[nodiscard]] constexpr Parameter optional() const { return occurring(Occurs::kOptional); }
  /// Takes any number of arguments, even none. Only for the last parameter.
  [[nodiscard]] constexpr Parameter repeated() const { return occurring(Occurs::kRepeated); }

 private:
  [[nodiscard]] constexpr Parameter occurring(Occurs times) const {
    Parameter changed = *this;
    changed.occurs = times;
    return changed;
  }
};

constexpr Parameter anything(std::string_view name) { return {.name = name}; }
constexpr Parameter counted(std::string_view name) { return {.name = name, .type = Parameter::Type::kCount}; }
constexpr Parameter integral(std::string_view name) { return {.name = name, .type = Parameter::Type::kWhole}; }
constexpr Parameter measured(std::string_view name, Dimension dimension, std::string_view unit = {}) {
  return {.name = name, .type = Parameter::Type::kMeasured, .dimension = dimension, .unit = unit};
}

/// As a reader sees them: "size: B, network, axes: whole...".
std::string parameters_text(std::span<const Parameter> parameters);

/// Refuses an argument that the parameter does not take, and gives a plain number the parameter's dimension.
void fit_argument(std::string_view function_name, const Parameter& parameter, Value& argument);

}  // namespace scaling
