// The grammar of what readers type. Problem files have a strict one of their own, in core/language/syntax.
//
//   expression = either
//   either     = both { "or" both }                    an answer or a formula starts at `shift`; the line of working
//   both       = denial { "and" denial }               around it is sentence.h's
//   denial     = "not" denial | comparison
//   comparison = shift { ("<" | "<=" | ">" | ">=" | "==" | "!=") shift }
//   shift      = sum { "<<" sum }
//   sum        = product { ("+" | "-") product }
//   product    = factor { ("*" | "/" | times | "//" | per | "over" | "divided by" | "of") factor }
//   per        = "per" | "every"
//   times      = "×" | "·" | "x" | "multiplied by"
//   factor     = ("-" | "+" | "~" | "$") factor | term { term }                juxtaposition binds tighter than /
//   term       = power [ units { number units } ] [ times ]                    4 min 10 s; 2.4×
//   power      = primary { "." name } [ "^" exponent ]
//   exponent   = [ "-" | "+" ] power
//   primary    = number | text | name | names | function "(" [ expression { "," expression } ] ")"
//              | "(" expression ")" | other brackets, ⌈ ⌉, ⌊ ⌋ or | | around an expression
//              | "frac" primary primary | "sqrt" [ "[" number "]" ] primary | unit
//   number     = numeral [ "e" whole | [ times ] "10^" whole ] | number words                numeral.h, numbers.h
//   units      = { scale | "%" | noun } [ unit ] { ("/" | "per") (unit | noun) | noun }             unit_phrase.h
//   names      = names written together, as BDF                                                           names.h
//
// A plain product or quotient followed by one unit is that much of the unit: 1/16 FLOP/byte. Only a base unit may
// stand for a whole sum: BD + DF bytes.
// Where a spelling has two readings (70B, TFLOPs, 1/7 ms), the parser takes the one that its Cursor asks for, and
// best_reading.cpp tries each against what is expected.
#include "core/reader/grammar/parser.h"

#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/syntax/tree.h"
#include "core/reader/grammar/cursor.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/grammar/operands.h"
#include "core/reader/grammar/operators.h"
#include "core/reader/grammar/unit_phrase.h"
#include "core/reader/grammar/unit_reach.h"
#include "core/reader/words/function_words.h"
#include "core/reader/words/vocabulary.h"

namespace scaling {
namespace {

using Kind = Expression::Kind;

class Parser {
 public:
  explicit Parser(Cursor& in) : in_(in) {}

  Expression expression() { return operation(has_logic() ? Level::kEither : Level::kShift); }

 private:
  [[nodiscard]] bool formula() const { return in_.dialect() == Dialect::kFormula; }
  [[nodiscard]] bool has_logic() const { return in_.dialect() == Dialect::kExpression || calls_ > 0; }
  [[nodiscard]] bool inside_word() const { return !names_.empty(); }

  void descend() {
    if (++depth_ > limits::kExpressionDepth + 1) refuse_nesting(in_.peek().span);
  }

  Expression operation(Level loosest) {
    const int marks = marks_;
    const std::uint32_t start = in_.peek().span.start;
    const bool denied = loosest <= Level::kDenial && in_.peek().is("not");
    if (denied) {
      ++in_.at;
      descend();
    }
    Expression tree = denied ? operation(Level::kDenial) : factor(nullptr);
    if (denied) {
      wrap(tree, Kind::kNot, in_.since(start));
      --depth_;
    }
    for (Infix infix = next_infix(in_); infix.level >= loosest; infix = next_infix(in_)) chain(tree, infix, marks);
    return tree;
  }

  /// Takes every operator of one level. `marks` is what `marks_` was before `tree` was read.
  void chain(Expression& tree, Infix infix, int marks) {
    const Level level = infix.level;
    Chain chain(tree);
    for (; infix.level == level; infix = next_infix(in_)) {
      const Sign sign = in_.peek().sign;
      in_.at += infix.tokens;
      const bool plain = marks_ == marks;
      std::optional<UnitPhrase> unit;
      Expression right = level == Level::kProduct ? factor(plain && infix.kind == Kind::kDivide ? &unit : nullptr)
                                                  : operation(next_tighter(level));
      const Span span = in_.since(tree.span.start);
      const bool one_unit_at_end = plain && marks_ == marks + 1 && units_end_ == in_.at && last_units_.has_unit;
      const bool regroups = sign == Sign::kFloorDivide || level == Level::kComparison || level == Level::kShift;
      if (level == Level::kSum && one_unit_at_end && next_infix(in_).level != level) {
        chain.finish();
        if (last_units_.factor != 1) refuse_unit_of_sum(in_, tree, right, last_units_);
        apply(tree, last_units_, tree.span);
      } else if (!unit && !regroups) {
        chain.add(infix.kind, std::move(right));
        continue;
      }
      if (level == Level::kShift) {
        Expression two = number_node(2, kCount, right.span);
        combine(two, Kind::kPower, std::move(right));
        right = std::move(two);
      }
      chain.restart();
      combine(tree, infix.kind, std::move(right));
      if (sign == Sign::kFloorDivide) wrap(tree, Kind::kCall, span, "floor");
      if (unit) apply(tree, *unit, span);
    }
    chain.finish();
  }

  void apply(Expression& tree, const UnitPhrase& units, Span span) const {
    multiply_by_unit(tree, units.factor, formula() ? kCount : units.dimension, span);
  }

  /// Given `withheld`, may leave its last unit there, for the quotient that it is the divisor of.
  Expression factor(std::optional<UnitPhrase>* withheld) {
    const Token& first = in_.peek();
    if (first.is_any(Sign::kMinus, Sign::kPlus, Sign::kDollar) || first.is_roughly()) {
      ++in_.at;
      descend();
      Expression tree = factor(withheld);
      --depth_;
      if (first.sign == Sign::kMinus) wrap(tree, Kind::kNegate, in_.since(first.span.start));
      if (first.sign == Sign::kDollar)
        apply(tree, note_units({.dimension = kDollars, .has_unit = true}), in_.since(first.span.start));
      return tree;
    }
    const int marks = marks_;
    const bool divides = in_.previous().sign == Sign::kSlash;
    Expression tree = power();
    for (Chain chain(tree);; chain.add(Kind::kMultiply, power())) {
      if (inside_word()) continue;
      const bool plain = marks_ == marks;
      const std::optional<UnitPhrase> units = take_units(in_);
      if (units) {
        chain.restart();
        note_units(*units);
        if (withheld != nullptr && plain && unit_takes_quotient(in_, *units)) {
          *withheld = units;
          return tree;
        }
        apply(tree, *units, in_.since(first.span.start));
        if (tree.kind == Kind::kNumber && units->dimension == kSeconds) {
          const double rest = take_shorter_times(in_, units->factor);
          tree = number_node(tree.number + rest, tree.dimension, in_.since(tree.span.start));
        }
      }
      const bool ends = in_.peek().is_end() ||
                        in_.peek().is_any(Sign::kPlus, Sign::kStar, Sign::kSlash, Sign::kCloseRound, Sign::kComma);
      const Surroundings where{.after_units = units.has_value(), .outermost = depth_ == 0, .in_bars = in_bars_};
      if (ends || take_ratio_mark(in_) || !is_juxtaposed(in_, where)) {
        chain.finish();
        return tree;
      }
      if (divides) refuse_unclear_divisor(in_, first);
    }
  }

  UnitPhrase note_units(const UnitPhrase& units) {
    if (units.has_unit || units.has_noun) {
      ++marks_;
      units_end_ = in_.at;
      last_units_ = units;
    }
    in_.found.has_unit = in_.found.has_unit || units.has_unit;
    return units;
  }

  Expression power() {
    Expression tree = primary();
    while (!inside_word() && tree.kind != Kind::kNumber && is_member(in_)) {
      in_.at += 2;
      wrap(tree, Kind::kMember, in_.since(tree.span.start), in_.previous().text);
      ++marks_;
    }
    if (inside_word()) return tree;
    if (in_.peek().is("squared")) {
      ++in_.at;
      combine(tree, Kind::kPower, number_node(2, kCount, in_.previous().span));
    } else if (in_.take(Sign::kCaret)) {
      const std::uint32_t start = in_.peek().span.start;
      const bool negative = in_.take(Sign::kMinus);
      if (!negative) in_.take(Sign::kPlus);
      descend();
      Expression exponent = power();
      --depth_;
      if (negative) wrap(exponent, Kind::kNegate, in_.since(start));
      combine(tree, Kind::kPower, std::move(exponent));
    }
    return tree;
  }

  Expression primary() {
    const Token& token = in_.peek();
    if (token.is_word()) return word();
    if (const std::optional<double> number = take_number(in_)) {
      return number_node(*number, kCount, in_.since(token.span.start));
    }
    if (token.kind == Token::Kind::kText) return named_node(Kind::kText, in_.next().text, token.span);
    const bool bar = token.sign == Sign::kBar;
    if (!token.opens() && !bar) in_.unexpected();
    ++in_.at;
    const bool outer_bars = std::exchange(in_bars_, bar);
    descend();
    Expression tree = expression();
    close(token);
    in_bars_ = outer_bars;
    const Span span = in_.since(token.span.start);
    if (token.sign == Sign::kOpenCeiling) wrap(tree, Kind::kCall, span, "ceil");
    if (token.sign == Sign::kOpenFloor) wrap(tree, Kind::kCall, span, "floor");
    if (bar && tree.kind != Kind::kName) wrap(tree, Kind::kCall, span, "abs");  // |X| is the length of the axis X
    if (tree.kind != Kind::kCall && tree.kind != Kind::kName) tree.span = span;
    return tree;
  }

  void close(const Token& opener) {
    --depth_;
    if (in_.take(opener.sign == Sign::kBar ? Sign::kBar : closer_of(opener.sign))) return;
    if (!in_.peek().is_end() && !in_.peek().closes()) in_.unexpected();
    refuse(ErrorCode::kSyntax, "This bracket is never closed.", opener.span);
  }

  Expression word() {
    const Token& token = in_.peek();
    if (!inside_word()) {
      if (const std::string_view function = called_function(in_); !function.empty()) return call(in_.next(), function);
      const bool per = in_.previous().is("per") && token.text.size() > 1;
      if (!per || is_upper(token.text[0])) names_ = in_.names().split(token.text);
      if (token.text == bound_) names_ = {token.text};
      if (!formula() && in_.previous().sign == Sign::kSlash && names_.size() == 1 &&
          !in_.names().dimension(token.text) && !is_member(in_, 1) && is_noun(token.text)) {
        names_.clear();  // "185 / chip", where the problem has a chip
      }
      next_name_ = 0;
      if (!inside_word()) return other_word();
    }
    if (names_[next_name_] == kTimesLetter) ++next_name_;
    const std::string_view name = names_[next_name_++];
    if (next_name_ == names_.size()) {
      names_.clear();
      ++in_.at;
    }
    in_.found.has_name = true;
    if (!formula() && in_.names().dimension(name) != kCount) ++marks_;
    return named_node(Kind::kName, name, token.span);
  }

  /// A word that is neither a function nor a name in scope.
  Expression other_word() {
    const Token& token = in_.peek();
    if (const std::optional<UnitPhrase> unit = take_lone_unit(in_)) {
      note_units(*unit);
      return number_node(unit->factor, formula() ? kCount : unit->dimension, in_.since(token.span.start));
    }
    if (const std::optional<double> number = take_number(in_)) {
      return number_node(*number, kCount, in_.since(token.span.start));
    }
    if (formula()) in_.names().refuse_symbol(token.text, token.span);
    // A chip, a dtype, or something for the evaluator to refuse, with its suggestion.
    ++in_.at;
    ++marks_;
    if (in_.peek().sign == Sign::kOpenRound && !in_.peek().spaced) return call(token, token.text);
    return named_node(Kind::kName, token.text, token.span);
  }

  Expression call(const Token& name, std::string_view function) {
    Expression tree = named_node(Kind::kCall, function, name.span);
    const Token& opener = in_.peek();
    const bool latex = opener.sign != Sign::kOpenRound && function_words().latex.contains(function);
    descend();
    if (latex) {
      latex_arguments(tree);
    } else {
      arguments(tree);
    }
    tree.span = in_.since(name.span.start);
    if (!function_words().plain.contains(function)) ++marks_;
    if (function == "float" && tree.operands.size() == 1) return std::move(tree.operands[0]);
    if (tree.text == "frac" || tree.text == "pow") {
      if (tree.operands.size() != 2) refuse(ErrorCode::kSyntax, "This takes two arguments.", tree.span);
      tree.kind = tree.text == "frac" ? Kind::kDivide : Kind::kPower;
    }
    return tree;
  }

  void arguments(Expression& call) {
    const Token& opener = in_.next();
    // Python's max([a, b]).
    const bool listed = in_.peek().sign == Sign::kOpenSquare && (call.text == "max" || call.text == "min");
    const Token& inner = listed ? in_.next() : opener;
    const std::string_view outer_bound = bound_;
    if (function_words().binding.contains(call.text)) bound_ = in_.peek().text;
    const bool outer_bars = std::exchange(in_bars_, false);
    ++calls_;
    if (!in_.peek().closes()) {
      do {
        add_operand(call, expression());
      } while (in_.take(Sign::kComma));
    }
    --calls_;
    in_bars_ = outer_bars;
    bound_ = outer_bound;
    if (listed) {
      ++depth_;
      close(inner);
    }
    close(opener);
  }

  /// \frac{a}{b}, \frac12, \sqrt{a}, \sqrt[3]{a} and √N.
  void latex_arguments(Expression& call) {
    std::optional<Expression> degree;
    if (call.text == "sqrt" && in_.peek().sign == Sign::kOpenSquare) degree = primary();
    const bool bare = !in_.peek().opens();
    add_operand(call, primary());
    if (call.text == "frac") {
      add_operand(call, primary());
    } else if (bare && (inside_word() || (in_.peek().is_word() && !in_.peek().spaced))) {
      refuse(ErrorCode::kAmbiguous, "How much of this is the argument? Brackets will say.", in_.peek().span);
    } else if (degree) {
      Expression exponent = number_node(1, kCount, degree->span);
      combine(exponent, Kind::kDivide, std::move(*degree));
      add_operand(call, std::move(exponent));
      call.text = "pow";
    }
    --depth_;
  }

  Cursor& in_;
  int depth_ = 0;
  int calls_ = 0;
  bool in_bars_ = false;  // directly inside | |
  int marks_ = 0;         // how many units, and names that may have one, were read; arithmetic without any is plain
  std::size_t units_end_ = 0;
  UnitPhrase last_units_;
  std::vector<std::string_view> names_;  // those in the word being read
  std::size_t next_name_ = 0;
  std::string_view bound_;  // the name for the item in first(n, ...)
};

}  // namespace

Expression parse_expression(Cursor& in) { return Parser(in).expression(); }

}  // namespace scaling
