#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/sheet/definition.h"

namespace scaling {

struct GivenChange {
  std::string name;
  WrittenGiven written;
};

/// A sheet's givens, each at its usual value or at another.
class GivenValues {
 public:
  /// Refuses an unknown given, one out of range, or a broken constraint. `definition` must outlive it.
  explicit GivenValues(const SheetDefinition& definition, std::span<const GivenChange> changes = {});

  [[nodiscard]] const SheetDefinition& definition() const { return *definition_; }
  /// Each of these takes one of the definition's own givens.
  [[nodiscard]] const Value& value(const Given& given) const;
  [[nodiscard]] bool is_changed(const Given& given) const;
  /// A number in base units, however it was written; anything else as it was written.
  [[nodiscard]] WrittenGiven written(const Given& given) const;

  [[nodiscard]] bool is_usual() const;

 private:
  struct Stated {
    const Given* given;
    WrittenGiven written;
    Value value;
  };

  [[nodiscard]] const Stated* find_stated(const Given& given) const;

  const SheetDefinition* definition_;
  std::vector<Stated> stated_;
};

/// Refuses an unknown name.
const Given& given_named(const SheetDefinition& definition, std::string_view name);

/// Refuses, under the given's name, what it does not take.
Value given_value(const Given& given, const WrittenGiven& written);

/// Throws the error again as the fault of this given.
[[noreturn]] void blame_given(const Given& given, InputError error);

/// The value in full, as a reader sees it.
std::string given_text(const Given& given, const Value& value);

}  // namespace scaling
