#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/reader/tokens/characters.h"
#include "core/reader/tokens/token.h"

namespace scaling {

/// What a text is written as, which decides how much the grammar takes.
enum class Dialect : std::uint8_t {
  kExpression,  // the scratchpad, where nothing is expected
  kAnswer,      // a quantity of a known dimension
  kFormula,     // letters are symbols, and numbers have no dimension
};

/// Some of a text's tokens, `first` up to `last`.
struct TokenRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// A text as tokens. LaTeX, Typst, Markdown and Python markup ends here: it is dropped, or becomes the plain sign.
class Tokens {
 public:
  /// `text` must outlive this. Refuses a malformed numeral, and text past the limit on length.
  Tokens(std::string_view text, Dialect dialect);
  Tokens(const Tokens&) = delete;
  Tokens& operator=(const Tokens&) = delete;
  ~Tokens() = default;

  /// The last is kEnd.
  [[nodiscard]] std::span<const Token> all() const { return tokens_; }
  [[nodiscard]] Dialect dialect() const { return dialect_; }
  [[nodiscard]] std::string_view source() const { return source_; }
  /// What was typed there.
  [[nodiscard]] std::string_view typed(Span span) const { return source_.substr(span.start, span.end - span.start); }

 private:
  std::string_view source_;
  Dialect dialect_;
  FoldedText folded_;  // words point into this
  std::vector<Token> tokens_;
};

}  // namespace scaling
