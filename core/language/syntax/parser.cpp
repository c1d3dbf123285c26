// The grammar of problem files. What readers type has a looser one, in core/reader.
//
//   expression = both { "or" both }
//   both       = denial { "and" denial }
//   denial     = "not" denial | comparison
//   comparison = sum { ("<" | "<=" | ">" | ">=" | "==" | "!=") sum }
//   sum        = product { ("+" | "-") product }
//   product    = factor { ("*" | "/") factor }
//   factor     = "-" factor | power [ units ]                    units only where the power ends in a numeral
//   power      = primary { "." word } [ "^" [ "-" | "+" ] power ]                      a number has no members
//   primary    = numeral | text | word [ "(" [ expression { "," expression } ] ")" ] | "(" expression ")"
//   units      = [ "%" ] [ unit | " /" unit of time ] { "/" unit }                 no space after a slash, nor
//   unit       = word [ "^" ( whole | "(" whole ")" ) ]                            between a unit and a slash
//   whole      = [ "-" | "+" ] digits
//
//   numeral    = digits [ "." digits ] [ ("e" | "E") [ "-" | "+" ] digits ]
//   word       = letter { letter | digit | "_" }
//   text       = anything between two ' or two ", with no escapes
//
// No word is reserved: where an operand must stand, `and`, `or`, `not` and units are names like any other.
#include "core/language/syntax/parser.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/syntax/faults.h"
#include "core/language/syntax/lexer.h"
#include "core/language/syntax/tree.h"
#include "core/units/unit_names.h"

namespace scaling::strict {
namespace {

using Kind = Expression::Kind;

std::optional<Kind> either_operator(const Token& token) {
  return token.is_word("or") ? std::optional(Kind::kOr) : std::nullopt;
}

std::optional<Kind> both_operator(const Token& token) {
  return token.is_word("and") ? std::optional(Kind::kAnd) : std::nullopt;
}

std::optional<Kind> comparison_operator(const Token& token) {
  if (token.kind == TokenKind::kLess) return Kind::kLess;
  if (token.kind == TokenKind::kLessOrEqual) return Kind::kLessOrEqual;
  if (token.kind == TokenKind::kGreater) return Kind::kGreater;
  if (token.kind == TokenKind::kGreaterOrEqual) return Kind::kGreaterOrEqual;
  if (token.kind == TokenKind::kEqual) return Kind::kEqual;
  if (token.kind == TokenKind::kNotEqual) return Kind::kNotEqual;
  return std::nullopt;
}

std::optional<Kind> sum_operator(const Token& token) {
  if (token.kind == TokenKind::kPlus) return Kind::kAdd;
  if (token.kind == TokenKind::kMinus) return Kind::kSubtract;
  return std::nullopt;
}

std::optional<Kind> product_operator(const Token& token) {
  if (token.kind == TokenKind::kStar) return Kind::kMultiply;
  if (token.kind == TokenKind::kSlash) return Kind::kDivide;
  return std::nullopt;
}

/// The unit that a token names. One that could be bits or bytes, such as "gb", is none.
std::optional<Unit> unit_named_by(const Token& token) {
  const std::optional<Unit> unit = token.kind == TokenKind::kWord ? find_unit(token.typed) : std::nullopt;
  return unit && unit->doubt != Unit::Doubt::kBytesOrBits ? unit : std::nullopt;
}

/// Whether a unit after a slash is more likely a given: "2 bytes/B" divides by the batch, unlike "240 FLOP/B".
bool is_likely_name(std::string_view word, Dimension dividend) {
  constexpr auto kInAnyCase = std::to_array<std::string_view>({"d", "y", "tf", "pf", "ef"});
  if (word == "B") return dividend != kFlops;
  return word == "S" || word == "flops" || std::ranges::count(kInAnyCase, lower_case(word)) > 0;
}

bool is_digits(const Token& token) {
  return token.kind == TokenKind::kNumeral && std::ranges::all_of(token.typed, is_digit);
}

/// Released problem files may close the round bracket of a unit's exponent with any kind.
bool closes_exponent(const Token& token) {
  return token.kind == TokenKind::kClose || token.typed == "]" || token.typed == "}";
}

/// One level of nesting, for as long as it lives.
class Nested {
 public:
  Nested(int& depth, int limit, Span span) : depth_(depth) {
    if (depth_ >= limit) refuse_nesting(span);
    ++depth_;
  }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() { --depth_; }

 private:
  int& depth_;
};

class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(tokenize(text)) {}

  Expression whole_text() {
    Expression tree = expression();
    if (peek().kind != TokenKind::kEnd) refuse_as_operator(tokens_, at_);
    return tree;
  }

 private:
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] const Token& previous() const { return tokens_[at_ - 1]; }
  /// From `start` to the end of the previous token.
  [[nodiscard]] Span since(Span start) const { return {start.start, previous().span.end}; }

  const Token& next() { return tokens_[at_++]; }

  bool take(TokenKind kind) {
    if (peek().kind != kind) return false;
    ++at_;
    return true;
  }

  /// Takes any sign before an exponent, and says whether it was a minus.
  bool take_sign() { return !take(TokenKind::kPlus) && take(TokenKind::kMinus); }

  /// The level beyond the limit is for a sign or an exponent inside the deepest brackets.
  Nested descend() { return {depth_, limits::kExpressionDepth + 1, peek().span}; }

  Expression chain(Expression (Parser::*operand)(), std::optional<Kind> (*operator_of)(const Token&)) {
    Expression tree = (this->*operand)();
    Chain links(tree);
    while (const std::optional<Kind> kind = operator_of(peek())) {
      ++at_;
      links.add(*kind, (this->*operand)());
    }
    links.finish();
    return tree;
  }

  Expression expression() { return chain(&Parser::both, either_operator); }
  Expression both() { return chain(&Parser::denial, both_operator); }

  Expression denial() {
    if (!peek().is_word("not")) return comparison();
    const Span start = next().span;
    const Nested level = descend();
    Expression tree = denial();
    wrap(tree, Kind::kNot, since(start));
    return tree;
  }

  /// Not a chain, which may regroup its operands.
  Expression comparison() {
    Expression tree = sum();
    while (const std::optional<Kind> kind = comparison_operator(peek())) {
      ++at_;
      combine(tree, *kind, sum());
    }
    return tree;
  }

  Expression sum() { return chain(&Parser::product, sum_operator); }
  Expression product() { return chain(&Parser::factor, product_operator); }

  Expression factor() {
    const Span start = peek().span;
    if (take(TokenKind::kMinus)) {
      const Nested level = descend();
      Expression tree = factor();
      wrap(tree, Kind::kNegate, since(start));
      return tree;
    }
    Expression tree = power();
    if (previous().kind == TokenKind::kNumeral) {
      const Unit unit = units();
      multiply_by_unit(tree, unit.factor, unit.dimension, since(start));
    }
    return tree;
  }

  Expression power() {
    Expression tree = primary();
    while (tree.kind != Kind::kNumber && peek().kind == TokenKind::kPoint && peek(1).kind == TokenKind::kWord) {
      at_ += 2;
      wrap(tree, Kind::kMember, since(tree.span), previous().typed);
    }
    if (!take(TokenKind::kCaret)) return tree;
    const Span start = peek().span;
    const bool negative = take_sign();
    const Nested level = descend();
    Expression exponent = power();
    if (negative) wrap(exponent, Kind::kNegate, since(start));
    combine(tree, Kind::kPower, std::move(exponent));
    return tree;
  }

  Expression primary() {
    const Token& token = peek();
    if (take(TokenKind::kNumeral)) return number_node(token.number, kCount, token.span);
    if (take(TokenKind::kText)) {
      return named_node(Kind::kText, token.typed.substr(1, token.typed.size() - 2), token.span);
    }
    if (take(TokenKind::kWord)) {
      return peek().kind == TokenKind::kOpen ? call(token) : named_node(Kind::kName, token.typed, token.span);
    }
    if (token.kind != TokenKind::kOpen) refuse_as_operand(tokens_, at_);
    return bracketed();
  }

  Expression bracketed() {
    const Token& opener = next();
    const Nested bracket(brackets_, limits::kExpressionDepth, opener.span);
    const Nested level = descend();
    Expression tree = expression();
    close(opener);
    // An error about a name or a function marks it from the start of its span.
    if (tree.kind != Kind::kCall && tree.kind != Kind::kName) tree.span = since(opener.span);
    return tree;
  }

  Expression call(const Token& name) {
    const Nested level = descend();
    const Token& opener = next();
    const Nested bracket(brackets_, limits::kExpressionDepth, opener.span);
    Expression tree = named_node(Kind::kCall, name.typed, name.span);
    if (peek().kind != TokenKind::kClose) {
      do {
        add_operand(tree, expression());
      } while (take(TokenKind::kComma));
    }
    close(opener);
    tree.span = since(name.span);
    return tree;
  }

  void close(const Token& opener) {
    if (peek().kind == TokenKind::kEnd) refuse(ErrorCode::kSyntax, "This bracket is never closed.", opener.span);
    if (!take(TokenKind::kClose)) refuse_as_operator(tokens_, at_);
  }

  /// All the units after a numeral, as one. With none, that is a plain 1.
  Unit units() {
    Unit all;
    if (take(TokenKind::kPercent)) all.factor = 0.01;
    if (const std::optional<Unit> first = unit_named_by(peek())) {
      ++at_;
      all = times_power(all, *first, unit_exponent());
    } else {
      // "5 /s" is a rate, as it is printed. "5/s" and "5 / s" divide by a name.
      const std::optional<Unit> time = peek().spaced ? unit_after_slash(all) : std::nullopt;
      if (!time || time->dimension != kSeconds) return all;
      at_ += 2;
      all = times_power(all, *time, -unit_exponent());
    }
    while (const std::optional<Unit> divisor = peek().spaced ? std::nullopt : unit_after_slash(all)) {
      at_ += 2;
      all = times_power(all, *divisor, -unit_exponent());
    }
    return all;
  }

  [[nodiscard]] std::optional<Unit> unit_after_slash(const Unit& dividend) const {
    const Token& word = peek(1);
    if (peek().kind != TokenKind::kSlash || word.spaced || is_likely_name(word.typed, dividend.dimension)) return {};
    return unit_named_by(word);
  }

  /// 1 where none is written.
  double unit_exponent() {
    if (!take(TokenKind::kCaret)) return 1;
    const Span caret = previous().span;
    const bool in_brackets = take(TokenKind::kOpen);
    const bool negative = take_sign();
    if (!is_digits(peek()) || (in_brackets && !closes_exponent(peek(1)))) {
      refuse(ErrorCode::kSyntax,
             "The exponent of a unit must be a whole number. To raise a quantity, put it in brackets.",
             {caret.start, peek().span.end});
    }
    const double exponent = next().number;
    if (in_brackets) ++at_;
    return negative ? -exponent : exponent;
  }

  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int depth_ = 0;
  int brackets_ = 0;
};

}  // namespace
}  // namespace scaling::strict

namespace scaling {

Expression parse_strict(std::string_view text) { return strict::Parser(text).whole_text(); }

}  // namespace scaling
