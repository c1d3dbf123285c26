#include "core/language/syntax/lexer.h"

#include <array>
#include <cmath>
#include <cstdlib>
#include <string>

#include "core/base/text.h"
#include "core/language/syntax/tree.h"

namespace scaling::strict {
namespace {

struct Spelling {
  std::string_view typed;
  TokenKind kind;
};

// A sign comes before any that it starts with. Python's and C's are one token, so that an error can mark them whole.
constexpr auto kSpellings = std::to_array<Spelling>({
    {"<=", TokenKind::kLessOrEqual}, {">=", TokenKind::kGreaterOrEqual},
    {"==", TokenKind::kEqual},       {"!=", TokenKind::kNotEqual},
    {"**", TokenKind::kForeign},     {"//", TokenKind::kForeign},
    {"&&", TokenKind::kForeign},     {"||", TokenKind::kForeign},
    {"(", TokenKind::kOpen},         {")", TokenKind::kClose},
    {",", TokenKind::kComma},        {"*", TokenKind::kStar},
    {"/", TokenKind::kSlash},        {"+", TokenKind::kPlus},
    {"-", TokenKind::kMinus},        {"^", TokenKind::kCaret},
    {"%", TokenKind::kPercent},      {".", TokenKind::kPoint},
    {"<", TokenKind::kLess},         {">", TokenKind::kGreater},
});

constexpr bool is_utf8_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Token next() {
    const std::uint32_t previous_end = at_;
    while (is_space(ahead(0))) ++at_;
    start_ = at_;
    const TokenKind kind = scan();
    return {.kind = kind,
            .spaced = start_ > previous_end,
            .span = span(),
            .typed = typed(),
            .number = kind == TokenKind::kNumeral ? numeral_value() : 0};
  }

 private:
  [[nodiscard]] char ahead(std::size_t n) const { return at_ + n < text_.size() ? text_[at_ + n] : '\0'; }
  [[nodiscard]] Span span() const { return {start_, at_}; }
  [[nodiscard]] std::string_view typed() const { return text_.substr(start_, at_ - start_); }

  TokenKind scan() {
    if (at_ == text_.size()) return TokenKind::kEnd;
    const char first = ahead(0);
    if (is_digit(first)) return numeral();
    if (is_letter(first)) return word();
    if (first == '\'' || first == '"') return quoted(first);
    return sign();
  }

  /// Takes a lead of `length` characters and the digits after it, if there are any.
  bool take_digits_after(std::uint32_t length) {
    if (!is_digit(ahead(length))) return false;
    at_ += length;
    while (is_digit(ahead(0))) ++at_;
    return true;
  }

  TokenKind numeral() {
    take_digits_after(0);
    if (ahead(0) == '.') take_digits_after(1);
    if (ahead(0) == '.' && take_digits_after(1)) {
      refuse(ErrorCode::kAmbiguous, "These digits are not one number: it has a second point.", span());
    }
    if (ahead(0) == 'e' || ahead(0) == 'E') take_digits_after(ahead(1) == '+' || ahead(1) == '-' ? 2 : 1);
    return TokenKind::kNumeral;
  }

  [[nodiscard]] double numeral_value() const {
    const double value = std::strtod(std::string(typed()).c_str(), nullptr);
    if (!std::isfinite(value)) refuse_too_large(span());
    return value;
  }

  TokenKind word() {
    while (is_letter(ahead(0)) || is_digit(ahead(0)) || ahead(0) == '_') ++at_;
    return TokenKind::kWord;
  }

  TokenKind quoted(char mark) {
    const std::size_t close = text_.find(mark, ++at_);
    if (close == std::string_view::npos) refuse(ErrorCode::kSyntax, "This quotation mark is never closed.", span());
    at_ = static_cast<std::uint32_t>(close + 1);
    return TokenKind::kText;
  }

  TokenKind sign() {
    for (const Spelling& spelling : kSpellings) {
      if (ahead(0) != spelling.typed.front() || !text_.substr(at_).starts_with(spelling.typed)) continue;
      at_ += static_cast<std::uint32_t>(spelling.typed.size());
      return spelling.kind;
    }
    ++at_;
    while (is_utf8_continuation(ahead(0))) ++at_;
    return TokenKind::kForeign;
  }

  std::string_view text_;
  std::uint32_t start_ = 0;
  std::uint32_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  check_length(text);
  Lexer lexer(text);
  std::vector<Token> tokens;
  do {
    tokens.push_back(lexer.next());
  } while (tokens.back().kind != TokenKind::kEnd);
  return tokens;
}

}  // namespace scaling::strict
