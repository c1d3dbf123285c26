#include "core/language/syntax/faults.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "core/base/first_use.h"
#include "core/base/text.h"
#include "core/units/unit_names.h"

namespace scaling::strict {
namespace {

struct Respelling {
  std::string_view typed;
  std::string_view ours;
};

// Signs from print, Python and C.
constexpr auto kRespellings = std::to_array<Respelling>({
    {"×", "*"},  {"·", "*"},  {"÷", "/"}, {"−", "-"}, {"–", "-"},  {"**", "^"}, {"≤", "<="},   {"≥", ">="},
    {"≠", "!="}, {"=", "=="}, {"[", "("}, {"]", ")"}, {"{", "("},  {"}", ")"},  {"‘", "'"},    {"’", "'"},
    {"“", "'"},  {"”", "'"},  {"µ", "u"}, {"μ", "u"}, {"²", "^2"}, {"³", "^3"}, {"&&", "and"}, {"||", "or"},
});

// Suffixes that readers may type. T and P are left out, being the book's symbols too.
constexpr auto kSuffixes = std::to_array<Respelling>({{"k", "e3"}, {"M", "e6"}, {"G", "e9"}});

std::string_view our_spelling(std::span<const Respelling> table, std::string_view typed) {
  const auto row = std::ranges::find(table, typed, &Respelling::typed);
  return row == table.end() ? std::string_view() : row->ours;
}

[[noreturn]] void refuse_respelt(const Token& token, std::string_view ours) {
  refuse(ErrorCode::kSyntax,
         concat({"A problem file has no sign ", in_quotes(token.typed), ". Write ", trimmed(ours), " for it."}),
         token.span, ours);
}

[[noreturn]] void refuse_misfit(const Token& token) {
  if (const std::string_view ours = our_spelling(kRespellings, token.typed); !ours.empty()) refuse_respelt(token, ours);
  if (token.typed == "//")
    refuse(ErrorCode::kSyntax, "A problem file has no sign “//”. Write floor(a / b).", token.span);
  refuse(ErrorCode::kSyntax, concat({in_quotes(token.typed), " does not fit here."}), token.span);
}

/// Refuses 1,024, 1 024, 1_024 and 2,5, if what follows the numeral before `at` is the rest of one.
void check_digit_groups(std::span<const Token> tokens, std::size_t at) {
  const Token& first = tokens[at - 1];
  const auto is_mark = [](const Token& token) { return token.kind == TokenKind::kComma || token.typed == "_"; };
  std::string digits(first.typed);
  Span span = first.span;
  for (;; ++at) {
    const bool comma = tokens[at].kind == TokenKind::kComma;
    const bool marked = is_mark(tokens[at]) && !tokens[at + 1].spaced;
    if (marked) ++at;
    const Token& group = tokens[at];
    const bool thousands = group.typed.size() == 3;
    if (group.kind != TokenKind::kNumeral || (!marked && !thousands)) break;
    digits += concat({comma && !thousands ? "." : "", group.typed});
    span.end = group.span.end;
  }
  if (span.end == first.span.end) return;
  refuse(ErrorCode::kSyntax, concat({"A problem file has no digit groups or decimal commas. Write ", digits, "."}),
         span, digits);
}

/// Refuses a word after an operand if it seems to be meant as a unit, a suffix or a times sign.
void check_word(const Token& before, const Token& word, const Token& after) {
  const bool after_numeral = before.kind == TokenKind::kNumeral;
  if (word.typed == "x" && (after.kind == TokenKind::kNumeral || after.kind == TokenKind::kWord)) {
    refuse_respelt(word, "*");
  }
  const std::string_view power = our_spelling(kSuffixes, word.typed);
  if (after_numeral && !word.spaced && !power.empty()) {
    refuse(ErrorCode::kSyntax,
           concat({"A problem file has no suffixes. Write ", before.typed, power, ", or ", before.typed, " * ",
                   word.typed, " for a product."}),
           word.span, power);
  }
  // A single letter is more likely one of the book's symbols.
  const std::optional<Unit> unit = word.typed.size() > 1 ? find_unit(word.typed) : std::nullopt;
  if (!unit) return;
  if (unit->doubt == Unit::Doubt::kBytesOrBits) {
    refuse(ErrorCode::kSyntax, concat({in_quotes(word.typed), " could be bits or bytes. Write as GB or Gbit."}),
           word.span, spelt_as_bytes(word.typed));
  }
  const std::string product = concat({"* 1 ", word.typed});
  refuse(ErrorCode::kSyntax, concat({"A unit stands only straight after a number. Write ", product, "."}), word.span,
         product);
}

[[noreturn]] void explain_operand(std::span<const Token> tokens, std::size_t at) {
  const Token& token = tokens[at];
  if (token.kind == TokenKind::kEnd) {
    if (at == 0) refuse(ErrorCode::kSyntax, "There is nothing here to read.", token.span);
    const Token& last = tokens[at - 1];
    if (last.kind == TokenKind::kCaret) refuse(ErrorCode::kSyntax, "The exponent is missing after this.", last.span);
    refuse(ErrorCode::kSyntax, concat({"This ends too soon: something must follow ", in_quotes(last.typed), "."}),
           last.span);
  }
  const Token& next = tokens[at + 1];
  if (token.kind == TokenKind::kPoint && next.kind == TokenKind::kNumeral && !next.spaced) {
    const std::string numeral = concat({"0.", next.typed});
    refuse(ErrorCode::kSyntax, concat({"A number starts with a digit. Write ", numeral, "."}),
           {token.span.start, next.span.end}, numeral);
  }
  if (token.typed == "!") refuse_respelt(token, "not ");
  refuse_misfit(token);
}

[[noreturn]] void explain_operator(std::span<const Token> tokens, std::size_t at) {
  const Token& before = tokens[at - 1];
  const Token& token = tokens[at];
  if (before.kind == TokenKind::kNumeral) check_digit_groups(tokens, at);
  if (token.kind == TokenKind::kWord) check_word(before, token, tokens[at + 1]);
  if (token.kind == TokenKind::kWord || token.kind == TokenKind::kNumeral || token.kind == TokenKind::kOpen) {
    refuse(ErrorCode::kSyntax, concat({"A sign is missing before ", in_quotes(token.typed), ". To multiply, write *."}),
           token.span, concat({"* ", token.typed}));
  }
  if (token.kind == TokenKind::kClose) refuse(ErrorCode::kSyntax, "“)” closes nothing.", token.span);
  refuse_misfit(token);
}

}  // namespace

void refuse_as_operand(std::span<const Token> tokens, std::size_t at) {
  on_first_use([&] { explain_operand(tokens, at); });
  std::unreachable();
}

void refuse_as_operator(std::span<const Token> tokens, std::size_t at) {
  on_first_use([&] { explain_operator(tokens, at); });
  std::unreachable();
}

}  // namespace scaling::strict
