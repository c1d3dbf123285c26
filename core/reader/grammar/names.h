#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/eval/evaluator.h"
#include "core/reader/subject.h"

namespace scaling {

/// The names that a text may use. The grammar asks, since 2BD is a product only where B and D mean something.
class Names {
 public:
  Names() = default;
  explicit Names(Scope& scope, const Subject& subject = kUnknownSubject) : scope_(&scope), subject_(&subject) {}
  /// A formula's symbols, which may be typed in either case and without the underscore of their subscript.
  Names(std::span<const std::string> symbols, const Subject& subject);

  [[nodiscard]] const Subject& subject() const { return *subject_; }
  /// The symbol of a known subject's only bandwidth, for which "BW" and the like may stand; or "".
  [[nodiscard]] std::string_view bandwidth() const { return bandwidth_; }

  /// The names that `word` is a product of, in our spelling: itself, or B, D and F for "BDF". Empty if it is neither.
  [[nodiscard]] std::vector<std::string_view> split(std::string_view word) const;
  [[nodiscard]] bool knows(std::string_view word) const { return !split(word).empty(); }

  /// The dimension of a name that stands for a number.
  [[nodiscard]] std::optional<Dimension> dimension(std::string_view name) const;

  /// Refuses `word` as a symbol, naming those that there are.
  [[noreturn]] void refuse_symbol(std::string_view word, Span span) const;

 private:
  [[nodiscard]] std::vector<std::string_view> split_symbols(std::string_view word) const;
  [[nodiscard]] std::string_view as_bandwidth(std::string_view word) const;

  Scope* scope_ = nullptr;
  const Subject* subject_ = &kUnknownSubject;
  std::span<const std::string> symbols_;
  std::string_view bandwidth_;
};

/// Stands among split names for the x of "BxD".
inline constexpr std::string_view kTimesLetter = "*";

}  // namespace scaling
