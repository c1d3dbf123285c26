#include "core/reader/grammar/operands.h"

#include "core/base/text.h"
#include "core/language/builtins/functions.h"
#include "core/language/builtins/reserved_names.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/words/function_words.h"
#include "core/reader/words/vocabulary.h"

namespace scaling {

std::string_view called_function(const Cursor& in, std::size_t ahead) {
  const std::string_view word = in.peek(ahead).word();
  const Token& next = in.peek(ahead + 1);
  if (function_words().unbracketed.contains(word)) return function_spelling(word);
  if (word.empty() || !next.opens_group()) return {};
  if (in.names().knows(word) && is_function(word) && !is_reserved(word)) return {};
  // In "2.4 GB max (bf16)" and "5 min (or so)" nothing is called.
  const std::string_view inside = in.peek(ahead + 2).word();
  const bool prose = next.spaced && in.dialect() != Dialect::kExpression && inside.size() > 1 &&
                     !in.names().knows(inside) && !in.peek(ahead + 3).opens() && !is_member(in, ahead + 3);
  const std::string_view name = function_spelling(word);
  return !prose && is_callable(name) ? name : "";
}

bool is_member(const Cursor& in, std::size_t ahead) {
  const Token& name = in.peek(ahead + 1);
  return in.peek(ahead).sign == Sign::kPoint && name.is_word() && !name.spaced && in.dialect() != Dialect::kFormula;
}

bool is_value_word(const Cursor& in, std::size_t ahead) {
  const Token& word = in.peek(ahead);
  if (!word.is_word()) return false;
  if (!called_function(in, ahead).empty()) return true;
  if (is_member(in, ahead + 1) && find_global(word.text)) return true;
  // "2IJK in total" has no second I and no N, even where those are symbols.
  const bool prose = word.spaced && !is_upper(word.text[0]) && !in.previous().is_number() &&
                     in.peek(ahead + 1).word().size() > 2 && vocabulary().conditions.contains(word.text);
  return !prose && in.names().knows(word.text);
}

bool starts_operand(const Cursor& in, std::size_t ahead) {
  const Token& token = in.peek(ahead);
  return token.opens() || token.is_any(Sign::kBar, Sign::kDollar, Sign::kTilde) || starts_number(token) ||
         is_value_word(in, ahead);
}

}  // namespace scaling
