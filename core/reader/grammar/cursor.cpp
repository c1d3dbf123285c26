#include "core/reader/grammar/cursor.h"

#include <string>

#include "core/base/text.h"
#include "core/reader/grammar/questions.h"

namespace scaling {

Cursor::Cursor(const Tokens& tokens, std::size_t first, std::size_t last, const Names& names)
    : source_(&tokens), names_(&names), dialect_(tokens.dialect()), tokens_(tokens.all().subspan(first, last - first)) {
  end_.span = tokens.all()[tokens_.empty() ? last : last - 1].span;
}

bool Cursor::take(Sign sign) {
  if (peek().sign != sign) return false;
  ++at;
  return true;
}

bool Cursor::take_word(std::string_view word) {
  if (!same_in_any_case(peek().word(), word)) return false;
  ++at;
  return true;
}

bool Cursor::take_word(const WordList& words) {
  if (!words.contains(peek().word())) return false;
  ++at;
  return true;
}

bool Cursor::takes_other_reading() {
  const int doubt = found.doubts++;
  return doubt < kDoubtsTried && other_readings[doubt];
}

void Cursor::unexpected() const {
  const Token& token = peek();
  const std::string shown = in_quotes(typed(token.span));
  if (token.is_end()) {
    if (at == 0) refuse(ErrorCode::kSyntax, "There is nothing here to read.", token.span);
    if (previous().sign == Sign::kCaret) refuse(ErrorCode::kSyntax, "The exponent is missing after this.", token.span);
    refuse(ErrorCode::kSyntax, concat({"This ends too soon: something must follow ", shown, "."}), token.span);
  }
  if (token.is_any(Sign::kPlusOrMinus, Sign::kLongDash)) refuse_range(token.span);
  const bool after_operand = at > 0 && (previous().kind != Token::Kind::kSign || previous().closes());
  if (token.is_word() && after_operand && !names().knows(token.text)) {
    if (dialect_ == Dialect::kFormula) names().refuse_symbol(token.text, token.span);
    refuse_unit(token, typed(token.span));
  }
  if (after_operand && (token.is_word() || token.is_number() || token.sign == Sign::kOpenRound)) {
    refuse(ErrorCode::kSyntax, concat({"A sign is missing before ", shown, ". To multiply, write *."}), token.span,
           concat({"* ", typed(token.span)}));
  }
  refuse(ErrorCode::kSyntax,
         concat({shown, token.closes() && after_operand ? " closes nothing." : " does not fit here."}), token.span);
}

}  // namespace scaling
