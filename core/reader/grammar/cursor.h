#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/reader/grammar/names.h"
#include "core/reader/tokens/lexer.h"
#include "core/reader/words/word_list.h"

namespace scaling {

/// Later doubts take their usual reading, so that no text is parsed more than 2^4 times.
inline constexpr int kDoubtsTried = 4;

/// Which of a text's first doubts are to take their less usual reading.
using OtherReadings = std::bitset<kDoubtsTried>;

/// What a parse met on its way, besides the expression.
struct Findings {
  int doubts = 0;                  // places that had two readings
  std::optional<Span> billions;    // the first B that could be bytes or billions
  std::optional<Span> shadowed;    // a suffix or unit that is also a name, as in 2K where K is given
  std::optional<Span> plain_mark;  // a word or sign that says a number is plain: "chips", %, ×
  bool has_unit = false;
  bool has_scale = false;
  bool has_name = false;
  bool has_scientific = false;  // as 2.6 × 10^11
};

/// A place in some tokens, and all else that the parts of the parser share.
class Cursor {
 public:
  /// Reads tokens `first` up to `last`.
  Cursor(const Tokens& tokens, std::size_t first, std::size_t last, const Names& names);

  [[nodiscard]] Dialect dialect() const { return dialect_; }
  [[nodiscard]] const Names& names() const { return *names_; }
  [[nodiscard]] std::string_view typed(Span span) const { return source_->typed(span); }

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return at + ahead < tokens_.size() ? tokens_[at + ahead] : end_;
  }
  [[nodiscard]] const Token& back(std::size_t behind) const { return at >= behind ? tokens_[at - behind] : end_; }
  [[nodiscard]] const Token& previous() const { return back(1); }
  [[nodiscard]] const Token& before_previous() const { return back(2); }
  /// From `start` to the end of the previous token.
  [[nodiscard]] Span since(std::uint32_t start) const { return {start, previous().span.end}; }

  const Token& next() { return tokens_[at++]; }
  bool take(Sign sign);
  // To these two, letter case does not matter.
  bool take_word(std::string_view word);
  bool take_word(const WordList& words);

  /// Notes a place with two readings, and says whether this parse is to take the less usual one.
  bool takes_other_reading();

  /// Refuses the next token, saying what is wrong with it.
  [[noreturn]] void unexpected() const;

  std::size_t at = 0;
  std::optional<Dimension> expected;
  OtherReadings other_readings;
  Findings found;

 private:
  const Tokens* source_;
  const Names* names_;
  Dialect dialect_;
  std::span<const Token> tokens_;
  Token end_;
};

}  // namespace scaling
