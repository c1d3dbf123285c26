#include "core/reader/tokens/lexer.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/builtins/functions.h"
#include "core/language/syntax/tree.h"
#include "core/reader/tokens/markup.h"
#include "core/reader/tokens/numeral.h"
#include "core/reader/tokens/unclear_numerals.h"
#include "core/reader/words/function_words.h"
#include "core/units/unit_names.h"

namespace scaling {
namespace {

constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

/// What an open bracket is for.
enum class Bracket : std::uint8_t { kGroup, kCall, kWrapper, kFirstWrapper };

class Lexer {
 public:
  Lexer(std::string_view source, Dialect dialect, FoldedText& folded, std::vector<Token>& tokens)
      : source_(source), dialect_(dialect), folded_(folded), text_(folded.text), tokens_(tokens) {}

  void run() {
    while (at_ < text_.size()) {
      start_ = at_;
      const char c = text_[at_];
      if (is_space(c)) {
        new_line_ = new_line_ || c == '\n';
        skip(1, true);
      } else if (is_digit(c) || (c == '.' && is_digit(ahead(1)) && (spaced_ || !after_operand()))) {
        numeral();
      } else if (is_letter(c)) {
        word(false);
      } else if (c == ',' && is_digit(ahead(1)) && !in_call() && (!after_operand() || (spaced_ && brackets_.empty()))) {
        refuse_leading_comma(rest(), span().start);
      } else if ((c == '"' || c == '\'') && text_may_start()) {
        quoted(c);
      } else if (!typographic(c)) {
        punctuation(c);
      }
    }
    start_ = at_;
    new_line_ = false;
    add(Token::Kind::kEnd);
  }

 private:
  [[nodiscard]] char ahead(std::size_t n) const { return at_ + n < text_.size() ? text_[at_ + n] : '\0'; }
  [[nodiscard]] std::string_view rest() const { return between(at_, text_.size()); }
  [[nodiscard]] std::string_view between(std::size_t first, std::size_t end) const {
    return {text_.data() + first, end - first};
  }
  [[nodiscard]] Span span() const { return {folded_.origin(start_), folded_.origin(at_)}; }
  [[nodiscard]] bool in_call() const { return !brackets_.empty() && brackets_.back() == Bracket::kCall; }

  [[nodiscard]] const Token& last() const {
    static constexpr Token kNone;
    return tokens_.empty() ? kNone : tokens_.back();
  }
  [[nodiscard]] bool after_operand() const {
    return last().is_number() || last().is_word() || last().closes() || last().sign == Sign::kPercent;
  }

  void skip(std::size_t length, bool as_space = false) {
    at_ += static_cast<std::uint32_t>(length);
    spaced_ = spaced_ || as_space;
  }

  Token& add(Token::Kind kind, Sign sign = Sign::kNone) {
    // A new line starts a new statement, unless a sign carries the old one on.
    if (new_line_ && kind != Token::Kind::kSign && after_operand() && brackets_.empty()) {
      tokens_.push_back({.kind = Token::Kind::kSign, .sign = Sign::kSemicolon, .spaced = true, .span = last().span});
    }
    tokens_.push_back({.kind = kind, .sign = sign, .spaced = spaced_, .span = span()});
    spaced_ = new_line_ = false;
    if (kind != Token::Kind::kNumber) single_digits_ = 0;
    return tokens_.back();
  }

  void numeral() {
    if (ahead(0) == '0' && is_among(ahead(1), 'x', 'X')) refuse_hexadecimal(rest(), span().start);
    if (in_call() && (spaced_ || last().sign != Sign::kComma)) refuse_grouped_argument(rest(), source_, span().start);
    const Separators separators = in_call() ? Separators::kNoCommas : Separators::kAll;
    const Numeral found = scan_numeral(single_digits_ > 0 ? rest().substr(0, 1) : rest(), separators);
    if (single_digits_ > 0) --single_digits_;
    const bool split_group =
        ahead(0) == '0' && is_digit(ahead(1)) && !spaced_ && last().sign == Sign::kComma && in_call();
    skip(found.length);
    if (found.malformed) {
      refuse(ErrorCode::kAmbiguous, "These digits are not one number. Digits are grouped in threes.", span());
    }
    if (split_group) {
      refuse(ErrorCode::kAmbiguous, "Inside a call a comma separates arguments. Leave it out of the number.",
             {last().span.start, span().end}, source_.substr(span().start, span().end - span().start));
    }
    if (!std::isfinite(found.value)) refuse_too_large(span());
    Token& token = add(Token::Kind::kNumber);
    token.number = found.value;
    token.whole = found.whole;
  }

  void word(bool command) {
    const std::uint32_t first = at_;
    const auto so_far = [&] { return between(first, at_); };
    while (is_letter(ahead(0))) ++at_;
    if (!command && (!is_digit(ahead(0)) || !stands_between_numbers(so_far()))) {
      while (is_alphanumeric(ahead(0)) || (ahead(0) == '_' && is_alphanumeric(ahead(1)))) ++at_;
    }
    if (!command) at_ = first + static_cast<std::uint32_t>(first_of_glued(so_far()).size());
    if (marked_up(find_markup(so_far(), command), command)) return;
    // "isn't" stays whole, and the end of "I'd" says nothing.
    if (so_far().ends_with('n') && rest().starts_with("'t")) at_ += 2;
    Token& token = add(Token::Kind::kWord);
    token.text = command && so_far().ends_with("mu") ? so_far().substr(so_far().size() - 2) : so_far();  // \textmu
    token.upright =
        (first > 0 && text_[first - 1] == '"') || (!brackets_.empty() && brackets_.back() == Bracket::kWrapper);
    if (ahead(0) == '\'' && is_among(ahead(1), 'd', 'l', 'm', 'r', 'v')) {
      for (++at_; is_letter(ahead(0));) ++at_;
    }
    if (ahead(0) == '-' && last().is("per")) skip(1, true);
    if (command && so_far().ends_with("frac")) single_digits_ = 2;  // \frac12
  }

  /// The first of two words that were typed as one: Bsqrt(N), 2xBxD.
  [[nodiscard]] std::string_view first_of_glued(std::string_view word) const {
    if (word.size() > 4 && word.ends_with("sqrt")) return word.substr(0, word.size() - 4);
    const bool times =
        word.size() > 1 && word[0] == 'x' && is_upper(word[1]) && (last().is_number() || last().closes());
    return times ? word.substr(0, 1) : word;
  }

  /// Whether these letters end before the digits that follow them: 4x8, 1.4 e12, 1h15min.
  [[nodiscard]] bool stands_between_numbers(std::string_view letters) const {
    if (dialect_ == Dialect::kAnswer && letters == "x") return true;  // x2, 5 ms x2
    if (!(last().is_number() || last().closes())) return false;
    if (letters.size() == 1 && is_among(letters[0], 'x', 'X', 'e', 'E')) return true;
    const std::optional<Unit> unit = find_unit(letters);
    return !spaced_ && (letters == "m" || (unit && unit->dimension == kSeconds));
  }

  /// Acts on a word that is markup; false if it is an ordinary word after all.
  bool marked_up(Markup markup, bool command) {
    switch (markup.role) {
      case Markup::Role::kWord:
        return false;
      case Markup::Role::kModule:
        if (ahead(0) != '.' || !is_letter(ahead(1))) return false;
        ++at_;
        break;
      case Markup::Role::kWrapper:
      case Markup::Role::kTwoWrappers:
        while (command && ahead(0) == ' ') ++at_;
        if (ahead(0) != (command ? '{' : '(')) return command;
        ++at_;
        open(markup.role == Markup::Role::kWrapper ? Bracket::kWrapper : Bracket::kFirstWrapper);
        break;
      case Markup::Role::kWithArgument:
        if (ahead(0) == '{') skip(std::min(rest().find('}'), rest().size() - 1) + 1);
        break;
      case Markup::Role::kSpace:
        spaced_ = true;
        break;
      case Markup::Role::kSign:
        spelt_sign(markup.sign, command);
        break;
      case Markup::Role::kNothing:
        break;
    }
    return true;
  }

  /// A sign that was written as a word, with any of Typst's variants after it: dot.c, gt.eq, plus.minus.
  void spelt_sign(Sign sign, bool command) {
    if (rest().starts_with(".minus")) sign = Sign::kPlusOrMinus;
    if (rest().starts_with(".eq") && sign != Sign::kTilde) {
      sign = sign == Sign::kLess ? Sign::kLessOrEqual : Sign::kGreaterOrEqual;
    }
    while (!command && ahead(0) == '.' && is_letter(ahead(1))) {
      for (++at_; is_letter(ahead(0));) ++at_;
    }
    add_sign(sign);
  }

  /// Joins _{ici}, _\text{ici}, _"ici" or _(ici) to the word before it. The result is never longer than its markup,
  /// so it is written in place.
  void subscript() {
    Token& base = tokens_.back();
    const auto first = static_cast<std::size_t>(base.text.data() - text_.data());
    std::size_t end = first + base.text.size();
    const std::size_t bare = end + 1;
    text_[end++] = '_';
    ++at_;
    int depth = 0;
    bool in_quotes = false;
    for (char c = ahead(0); c != 0; c = ahead(0)) {
      const bool enclosed = depth > 0 || in_quotes;
      if (!enclosed && !is_alphanumeric(c) && (end > bare || !is_among(c, '\\', '{', '(', '"'))) break;
      ++at_;
      while (c == '\\' && is_letter(ahead(0))) ++at_;
      if (c == '{' || c == '(') ++depth;
      if (c == '}' || c == ')') --depth;
      if (c == '"') in_quotes = !in_quotes;
      if (is_alphanumeric(c)) text_[end++] = c;
      if (enclosed && depth <= 0 && !in_quotes) break;
    }
    base.text = between(first, end > bare ? end : end - 1);
    base.span.end = span().end;
  }

  /// Elsewhere, quotation marks are Typst's way to write a unit, or stand around the whole answer.
  [[nodiscard]] bool text_may_start() const {
    if (in_call() && last().is_any(Sign::kOpenRound, Sign::kComma)) return dialect_ != Dialect::kFormula;
    const bool compared = last().is_any(Sign::kEquals, Sign::kDoubleEquals, Sign::kNotEqual) || last().is("or");
    return dialect_ == Dialect::kExpression && (tokens_.empty() || last().sign == Sign::kOpenRound || compared);
  }

  void quoted(char mark) {
    const std::size_t close = between(0, text_.size()).find(mark, ++at_);
    if (close == std::string::npos) refuse(ErrorCode::kSyntax, "This quotation mark is never closed.", span());
    const std::uint32_t first = folded_.origin(at_);
    at_ = static_cast<std::uint32_t>(close + 1);
    add(Token::Kind::kText).text = source_.substr(first, folded_.origin(at_ - 1) - first);
  }

  /// Deals with a character that is, or may be, markup; false if it is a plain sign.
  bool typographic(char c) {
    if (c == FoldedText::kSignMark) {
      const Sign sign = folded_.signs[at_++];
      if (sign != Sign::kNone) add_sign(sign);
      return true;
    }
    if (c == '\\') return backslash();
    if (c == '*') return emphasis();
    if (c == '$') return math_delimiter();
    if (c == '_' && last().is_word() && !spaced_) {
      subscript();
    } else if (c == '#' && dialect_ == Dialect::kExpression) {
      text_ = text_.first(at_);  // a comment
    } else if (c == '#' && (last().is_number() || (spaced_ && after_operand() && !is_letter(ahead(1))))) {
      skip(1);
      add_sign(Sign::kSemicolon);  // in an answer, a comment is a remark like any other
    } else if (c == '~' && !spaced_ && after_operand() && (is_letter(ahead(1)) || ahead(1) == '\\')) {
      skip(1, true);  // LaTeX's tie: 14~ms
    } else if (c == '\'' && last().is_word() && !spaced_ && ahead(1) == 's' && !is_letter(ahead(2))) {
      skip(2);
      add_sign(Sign::kEquals);  // "it's"
    } else if ((c == '>' && rest().starts_with(">>>")) || is_among(c, '_', '`', '"', '\'', '&', '#')) {
      skip(c == '>' ? 3 : 1, c == '"' || c == '&');
    } else {
      return false;
    }
    return true;
  }

  bool backslash() {
    const char c = ahead(1);
    ++at_;
    if (is_letter(c)) {
      word(true);
    } else if (c == '{' || c == '}' || c == '$') {
      ++at_;
      add_sign(c == '$' ? Sign::kDollar : (c == '{' ? Sign::kOpenRound : Sign::kCloseRound));
    } else if (is_among(c, ',', ';', ':', '!', ' ', '\\', '(', ')', '[', ']')) {  // spaces, and math's delimiters
      new_line_ = new_line_ || c == '\\';
      skip(1, true);
    }  // before any other character it is an escape: \%, \_, \*
    return true;
  }

  /// Markdown's stars. Those that multiply or raise have an operand on either side.
  bool emphasis() {
    if (emphasis_ == 0 && (last().is_number() || last().closes())) return false;
    const std::size_t stars = std::min({rest().substr(0, 3).find_first_not_of('*'), rest().size(), std::size_t{3}});
    const char next = ahead(stars);
    if (tokens_.empty() && next == ' ' && stars == 1) {  // a bullet
      ++at_;
      return true;
    }
    const bool operand_follows = is_alphanumeric(next) || next == '(' || next == '-' || next == '\\';
    const bool closing = emphasis_ > 0 && stars == emphasis_ && !spaced_ && !operand_follows;
    const bool in_prose = last().is_word() && spaced_ && next != ' ' && dialect_ == Dialect::kAnswer && stars == 2;
    if (!closing) {
      const bool starts_side = tokens_.empty() || last().is_any(Sign::kColon, Sign::kEquals, Sign::kArrow) ||
                               last().is_roughly() || last().is_inequality();
      if (emphasis_ > 0 || !(starts_side || in_prose)) return false;
      if (rest().find('*', stars) == std::string_view::npos) return false;
    }
    emphasis_ = closing ? 0 : stars;
    skip(stars);
    return true;
  }

  /// As in Pandoc, a dollar sign opens math if a later one, with no digit after it, can close it. One that cannot
  /// start a price, as in $\sim$14, is closed by any other.
  bool math_delimiter() {
    if (!in_math_ && closing_dollar_ <= at_) {
      const bool may_be_price = !is_among(ahead(1), '\\', '=', '<', '>', '~');
      closing_dollar_ = at_ + (ahead(1) == '$' ? 1 : 0);
      do {
        closing_dollar_ = between(0, text_.size()).find('$', closing_dollar_ + 1);
      } while (may_be_price && closing_dollar_ != std::string::npos && is_digit(ahead(closing_dollar_ + 1 - at_)));
    }
    if (!in_math_ && closing_dollar_ == std::string::npos) return false;
    in_math_ = !in_math_;
    skip(ahead(1) == '$' ? 2 : 1);
    return true;
  }

  void punctuation(char c) {
    // The star of "B* = 240" is part of a name.
    if (c == '*' && last().is_word() && !spaced_ && trimmed(rest().substr(1)).find_first_of("=<>") == 0) return skip(1);
    const Sign pair = sign_of_pair(c, ahead(1));
    Sign found = pair == Sign::kNone ? sign_of(c) : pair;
    skip(pair == Sign::kNone ? 1 : 2);
    if (c == '<' && ahead(0) == '<' && last().is_number()) {
      found = Sign::kShift;
      ++at_;
    } else if (c == '-' && ahead(0) == '-' && (after_operand() || ahead(1) == '>')) {
      while (ahead(0) == '-') ++at_;
      found = ahead(0) == '>' ? Sign::kArrow : Sign::kLongDash;
      if (found == Sign::kArrow) ++at_;
    } else if (c == '+' && (rest().starts_with("/-") || (ahead(0) == '-' && dialect_ == Dialect::kAnswer))) {
      found = Sign::kPlusOrMinus;
      skip(ahead(0) == '-' ? 1 : 2);
    }
    add_sign(found);
  }

  void open(Bracket bracket) {
    if (std::cmp_greater_equal(brackets_.size(), limits::kExpressionDepth)) refuse_nesting(span());
    brackets_.push_back(bracket);
  }

  void add_sign(Sign found) {
    const Token token{.kind = Token::Kind::kSign, .sign = found};
    if (token.opens()) {
      const std::string_view name = last().is_word() ? function_spelling(last().text) : std::string_view();
      // The braces of \frac{1,024}{2} and \sqrt{1,024} hold one argument each.
      const bool call = found == Sign::kOpenBrace
                            ? name == "max" || name == "min"
                            : !name.empty() && (is_function(name) || name == "frac" || name == "pow");
      open(call ? Bracket::kCall : Bracket::kGroup);
    } else if (token.closes() && !brackets_.empty()) {
      const Bracket bracket = brackets_.back();
      brackets_.pop_back();
      if (bracket == Bracket::kFirstWrapper && ahead(0) == '{') {
        open(Bracket::kWrapper);
        skip(1, true);
      }
      if (bracket == Bracket::kWrapper || bracket == Bracket::kFirstWrapper) return;
      if (last().kind == Token::Kind::kSign && tokens_.size() > 1 && tokens_.end()[-2].sign == Sign::kOpenBrace) {
        tokens_.erase(tokens_.end() - 2);  // {\sim} is only a matter of spacing
        return;
      }
    }
    add(Token::Kind::kSign, found);
  }

  std::string_view source_;
  Dialect dialect_;
  const FoldedText& folded_;
  std::span<char> text_;
  std::vector<Token>& tokens_;
  std::uint32_t start_ = 0;
  std::uint32_t at_ = 0;
  bool spaced_ = false;
  bool new_line_ = false;
  bool in_math_ = false;
  std::size_t closing_dollar_ = 0;
  std::size_t emphasis_ = 0;  // how many stars opened it
  int single_digits_ = 0;
  std::vector<Bracket> brackets_;
};

}  // namespace

Tokens::Tokens(std::string_view text, Dialect dialect) : source_(text), dialect_(dialect) {
  check_length(text);
  folded_ = fold_characters(text);
  tokens_.reserve(text.size() / 2 + 4);
  Lexer(text, dialect, folded_, tokens_).run();
}

}  // namespace scaling
