#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/model/import/rule.h"

namespace scaling {

/// Null stands for what the file does not say. Arithmetic on it gives null, and as a condition it is false.
struct RuleValue {
  JsonField value;
  std::string origin;  // the path of the key that it came from or was worked out of; empty for a constant

  [[nodiscard]] bool is_null() const { return value.is_null(); }
  /// True, or a number other than 0. Refuses text, which may well say "false".
  [[nodiscard]] bool is_on() const;
  /// As `read_model_size`.
  [[nodiscard]] double size(double least = 1) const;
  /// Refuses with "origin: message".
  [[noreturn]] void refuse(std::string_view message, ErrorCode code = ErrorCode::kFormat) const;
};

/// What the names in a rule stand for.
class RuleScope {
 public:
  RuleScope() = default;
  RuleScope(const RuleScope&) = delete;
  RuleScope(RuleScope&&) = delete;
  RuleScope& operator=(const RuleScope&) = delete;
  RuleScope& operator=(RuleScope&&) = delete;
  virtual ~RuleScope() = default;

  virtual RuleValue key(std::span<const std::string> spellings) = 0;
  virtual RuleValue rule(std::string_view name) = 0;
  /// Counted from 0.
  virtual std::size_t layer() = 0;
};

/// Looks up only what decides the result: `a ?? b` leaves `b` alone where there is an `a`.
RuleValue evaluate_rule(const Rule& rule, RuleScope& scope);

}  // namespace scaling
