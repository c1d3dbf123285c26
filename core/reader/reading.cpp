#include "core/reader/reading.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/reader/grammar/parser.h"
#include "core/reader/grammar/questions.h"
#include "core/reader/sentence/remark.h"
#include "core/reader/sentence/sentence.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

using Kind = Expression::Kind;

constexpr double kRestatedWithin = 0.05;

/// One reading of a text.
struct Parsed {
  Expression tree;
  Findings found;
  TokenRange range;  // without the remark
};

// No count of chips or layers is this large, and no bandwidth or FLOP rate smaller.
constexpr double kSlowestRate = 1e9;

/// Whether a product has a divisor with no unit that can only be a rate, as 16 GB / 8.2e11 does.
bool divides_by_bare_rate(const Expression& tree, bool below = false) {
  if (tree.kind == Kind::kNumber) return below && tree.dimension == kCount && tree.number >= kSlowestRate;
  if (tree.kind != Kind::kMultiply && tree.kind != Kind::kDivide) return false;
  return divides_by_bare_rate(tree.operands[0], below) ||
         divides_by_bare_rate(tree.operands[1], below != (tree.kind == Kind::kDivide));
}

/// How well a reading suits what is expected, best last.
enum class Fit : std::uint8_t { kNone, kBareDivisor, kBareDividend, kBare, kExact };

class Reader {
 public:
  Reader(const Tokens& tokens, const Names& names, TokenRange range, std::optional<Dimension> expected)
      : tokens_(tokens), names_(names), range_(range), expected_(expected) {}

  [[nodiscard]] Parsed parse(OtherReadings other_readings = {}) const {
    Cursor in(tokens_, range_.first, range_.last, names_);
    in.expected = expected_;
    in.other_readings = other_readings;
    Expression tree = parse_expression(in);
    const TokenRange range{range_.first, range_.first + in.at};
    check_remark(in);
    // Beside other names, or with nothing expected of it, 2K is as likely to be 2 × K.
    if (const auto& word = in.found.shadowed; word && (in.found.has_name || !expected_)) {
      const std::string_view typed = tokens_.typed(*word);
      refuse(ErrorCode::kAmbiguous,
             concat({in_quotes(typed),
                     " could be a name here, or belong to the number. Write * before it, or write "
                     "the number another way, such as 2e3 or 2 bytes."}),
             *word, concat({" * ", typed}));
    }
    return {std::move(tree), in.found, range};
  }

  /// The reading that suits what is expected. With none, the usual one, whose fault the caller will then meet.
  [[nodiscard]] Parsed best(Scope& scope) const {
    Parsed chosen = parse();
    const unsigned readings = 1U << static_cast<unsigned>(std::min(chosen.found.doubts, kDoubtsTried));
    if (readings == 1) return chosen;
    const Unrecorded quiet;
    auto [fit, value] = tried(chosen, scope);
    const std::optional<Span> billions = chosen.found.billions;
    for (unsigned other = 1; other < readings && (fit != Fit::kExact || (billions && expected_)); ++other) {
      Parsed rival = parse(other);
      const auto [rival_fit, rival_value] = tried(rival, scope);
      // By itself 768B is a size where one is expected, but 2 * 70B could be 140 bytes or 140 GB.
      if (billions && std::min(fit, rival_fit) > Fit::kBareDivisor && value != rival_value &&
          rival.tree.kind != Kind::kNumber) {
        refuse(ErrorCode::kAmbiguous, "This B could be bytes or billions. Write the word, or e9.", *billions, "e9");
      }
      if (rival_fit <= fit) continue;
      chosen = std::move(rival);
      fit = rival_fit;
      value = rival_value;
    }
    return chosen;
  }

  [[nodiscard]] Fit fit_of(const Parsed& parsed, Dimension dimension) const {
    if (!expected_) return is_usual(dimension) ? Fit::kExact : Fit::kNone;
    if (dimension == *expected_) return Fit::kExact;
    if (dimension == kCount) {
      const bool said_plain = parsed.found.plain_mark && parsed.tree.kind == Kind::kNumber;
      return parsed.found.has_unit || said_plain ? Fit::kNone : Fit::kBare;
    }
    // In 2*4096*8192 / 90 GB/s and 16 GB / 8.2e11, the bare side is in its base unit too.
    const auto over = [&](Dimension rate) {
      if (dimension == kCount / rate && parsed.tree.kind != Kind::kNumber) return Fit::kBareDividend;
      return dimension == *expected_ * rate && divides_by_bare_rate(parsed.tree) ? Fit::kBareDivisor : Fit::kNone;
    };
    if (*expected_ == kSeconds) return std::max(over(kBandwidth), over(kFlopRate));
    return *expected_ == kIntensity ? over(kBandwidth) : Fit::kNone;
  }

 private:
  static bool is_usual(Dimension dimension) {
    return std::ranges::count(std::array{kCount, kSeconds, kBytes, kFlops, kFlopRate, kBandwidth, kIntensity,
                                         kPerSecond, kDollars, kDollarRate},
                              dimension) > 0;
  }

  [[nodiscard]] std::pair<Fit, double> tried(const Parsed& parsed, Scope& scope) const {
    try {
      const Value value = evaluate(parsed.tree, scope);
      if (!value.is_number()) return {expected_ ? Fit::kNone : Fit::kExact, 0};
      return {fit_of(parsed, value.number().dimension), value.number().value};
    } catch (const InputError& error) {
      if (error.code == ErrorCode::kLimit) throw;
      return {Fit::kNone, 0};
    }
  }

  const Tokens& tokens_;
  const Names& names_;
  TokenRange range_;
  std::optional<Dimension> expected_;
};

/// "14-18us" is a range, since no answer here is negative, and "- 14 ms" an item of a list.
void refuse_dashes(const Tokens& tokens, const Parsed& parsed, double value) {
  const std::span<const Token> all = tokens.all().subspan(parsed.range.first, parsed.range.last - parsed.range.first);
  const Expression& tree = parsed.tree;
  if (all[0].sign == Sign::kMinus && all[1].spaced) {
    refuse(ErrorCode::kAmbiguous, "Is this a minus sign? If not, leave it out.", all[0].span);
  }
  const auto is_figure = [](const Expression& side) { return side.kind == Kind::kNumber || side.kind == Kind::kPower; };
  if (tree.kind != Kind::kSubtract || !std::ranges::all_of(tree.operands, is_figure)) return;
  const bool rising = all[0].is_number() && all[1].sign == Sign::kMinus && all[2].number > all[0].number &&
                      (all[0].number != 1 || all.back().sign != Sign::kPercent);  // not 1 - 40%
  if (value < 0 || rising) refuse_range(tree.span);
}

/// "8192 (2^13)" says one thing twice. If the two differ, the bracket could be a factor or a second answer.
void check_restatement(const Tokens& tokens, const Names& names, const Parsed& parsed, double value, Scope& scope) {
  if (!parsed.found.restatement) return;
  const TokenRange range{parsed.range.first + parsed.found.restatement->first,
                         parsed.range.first + parsed.found.restatement->last};
  const Expression again = Reader(tokens, names, range, std::nullopt).parse().tree;
  const Unrecorded quiet;
  if (std::abs(evaluate(again, scope).number().value - value) <= kRestatedWithin * std::abs(value)) return;
  const Span span{tokens.all()[range.first].span.start, tokens.all()[range.last - 1].span.end};
  refuse(ErrorCode::kAmbiguous, "Does this multiply, or only explain? Write * before it, or leave it out.", span,
         concat({"* ", tokens.typed(span)}));
}

/// For an answer that is one figure, such as 0.02 ms or 2 × 10^-5.
Digits digits_typed(const Tokens& tokens, const Parsed& parsed, double value) {
  const Expression& tree = parsed.tree;
  const bool scientific = tree.kind == Kind::kMultiply && tree.operands[1].kind == Kind::kPower;
  if ((scientific ? tree.operands[0] : tree).kind != Kind::kNumber) return {};
  const std::span<const Token> all = tokens.all().subspan(parsed.range.first, parsed.range.last - parsed.range.first);
  const auto numeral = std::ranges::find_if(all, &Token::is_number);
  if (numeral == all.end()) return {};
  const std::string_view typed = tokens.typed(numeral->span);
  double digits = 0;  // as one whole number: 0.020 has 20
  for (const char c : typed.substr(0, typed.find_first_of("eE"))) {
    if (is_digit(c)) digits = 10 * digits + (c - '0');
  }
  if (digits == 0) return {};
  return {.last_is_worth = std::abs(value) / digits, .whole = digits == numeral->number};
}

[[noreturn]] void refuse_dimension(const Tokens& tokens, const Parsed& parsed, Dimension got, Dimension expected) {
  const std::optional<Span> mark = got == kCount ? parsed.found.plain_mark : std::nullopt;
  const bool inverted = got != kCount && got * expected == kCount;
  refuse(ErrorCode::kDimension,
         concat({mark ? concat({in_quotes(tokens.typed(*mark)), " makes this "}) : "This is ", describe(got),
                 ", where ", describe(expected), " is expected.", inverted ? " It is upside down." : ""}),
         parsed.tree.span);
}

}  // namespace

Reading read_quantity(std::string_view text, Dimension expected, Scope& scope, const Subject& /*subject*/) {
  const Tokens tokens(text, Dialect::kAnswer);
  const Names names(scope);
  const Reader reader(tokens, names, find_answer(tokens, names), expected);
  const Parsed parsed = reader.best(scope);
  const Value result = evaluate(parsed.tree, scope);
  if (!result.is_number()) {
    refuse(ErrorCode::kDimension, concat({"This is ", result.description(), ", not a number."}), parsed.tree.span);
  }
  Term value = result.number();
  refuse_dashes(tokens, parsed, value.value);
  check_restatement(tokens, names, parsed, value.value, scope);
  if (reader.fit_of(parsed, value.dimension) == Fit::kNone) refuse_dimension(tokens, parsed, value.dimension, expected);
  const Findings& found = parsed.found;
  const bool has_unit = value.dimension != kCount || found.has_unit;
  // In "MFU (%) = 20%" and "70B (in billions)", a plain number has said all that it can.
  if (!has_unit && (!found.has_scale || expected != kCount)) refuse_stray_unit(tokens, parsed.range);
  value.dimension = expected;
  return {value, !has_unit && !found.has_scale, digits_typed(tokens, parsed, value.value)};
}

Expression read_expression(const Tokens& tokens, TokenRange range, Scope& scope) {
  const Names names(scope);
  return Reader(tokens, names, range, std::nullopt).best(scope).tree;
}

Expression read_expression(std::string_view text, Scope& scope) {
  const Tokens tokens(text, Dialect::kExpression);
  return read_expression(tokens, find_answer(tokens, Names(scope)), scope);
}

Expression read_formula(std::string_view text, std::span<const std::string> symbols) {
  if (symbols.size() > limits::kFormulaSymbols) {
    refuse(ErrorCode::kLimit, "This is past the limit on the symbols of a formula, 20.");
  }
  const Tokens tokens(text, Dialect::kFormula);
  const Names names(symbols);
  return Reader(tokens, names, find_answer(tokens, names), kCount).parse().tree;
}

}  // namespace scaling
