#include "core/exercise/marking/written_lines.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "core/exercise/formula.h"
#include "core/exercise/margin.h"
#include "core/exercise/marking/figures.h"
#include "core/reader/reading.h"
#include "core/reader/scratchpad.h"
#include "core/reader/sentence/sentence.h"
#include "core/reader/words/function_words.h"
#include "core/sheet/sheet.h"

namespace scaling::marking {
namespace {

/// "- V = ..." and "2. V = ..." are items of a list.
std::string_view without_bullet(std::string_view line) {
  line = trimmed(line);
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  if (digits > 2 || line.size() < digits + 3 || line[digits + 1] != ' ') return line;
  const bool bullet = digits > 0 ? is_among(line[digits], '.', ')') : is_among(line[0], '-', '*');
  return bullet && is_letter(line[digits + 2]) ? line.substr(digits + 2) : line;
}

bool parts_sides(std::span<const Token> tokens, std::size_t at) {
  const Token& token = tokens[at];
  if (token.sign == Sign::kArrow) return tokens[at + 1].is_number();
  if (token.is_roughly()) return !tokens[at - 1].is_operator();
  return token.sign == Sign::kEquals || (token.sign == Sign::kColon && !tokens[at - 1].is_number());
}

std::vector<TokenRange> sides_of(std::span<const Token> tokens) {
  std::vector<TokenRange> sides = {{0, 0}};
  int depth = tokens[0].nesting();
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    depth += tokens[i].nesting();
    const bool bounds = i == 1 && tokens[0].is_word() && tokens[i].is_inequality() && !tokens[0].text.contains('_');
    if (depth != 0 || i + 2 == tokens.size() || !(bounds || parts_sides(tokens, i))) continue;
    sides.back().last = i;
    if (sides.back().first == i) sides.pop_back();  // "= ~5"
    sides.push_back({i + 1, 0});
  }
  sides.back().last = tokens.size() - 1;
  return sides;
}

/// The value with every unit left out, for a line such as max(a, b) where only `a` was given its units.
Term without_units(const Expression& expression, Scope& scope) {
  const bool chooses = expression.text == "max" || expression.text == "min";
  Term value;
  if (expression.operands.empty() || !(expression.text.empty() || chooses)) {
    value = evaluate(expression, scope).number();
  } else {
    Variables operands;
    Expression shallow{.kind = expression.kind, .span = expression.span, .text = expression.text};
    for (const Expression& operand : expression.operands) {
      const std::string name = std::to_string(shallow.operands.size());
      operands.set(name, without_units(operand, scope));
      shallow.operands.push_back({.kind = Expression::Kind::kName, .text = name});
    }
    value = evaluate(shallow, operands).number();
  }
  return {value.value, kCount, value.node};
}

bool has_units_in_full(const Term& value, const Arithmetic& arithmetic) {
  // No count of chips or layers is this large, so a divisor such as 8.2e11 is a rate.
  constexpr double kSlowestRate = 1e9;
  const auto divides_by_bare_rate = [&](const Piece& piece) {
    const Piece& divisor = arithmetic[piece.right];
    return piece.operation == Operation::kDivide && divisor.dimension == kCount && divisor.value >= kSlowestRate;
  };
  constexpr std::array kUsual = {kSeconds,   kBytes,     kFlops,   kFlopRate,  kBandwidth,
                                 kIntensity, kPerSecond, kDollars, kDollarRate};
  return std::ranges::count(kUsual, value.dimension) > 0 && std::ranges::none_of(arithmetic, divides_by_bare_rate);
}

/// A side that could be read.
struct ReadSide {
  TokenRange range;
  Value value;
  std::string fault = {};
  Arithmetic arithmetic = {};
  Side side = {};
};

class LineReader {
 public:
  LineReader(const Instance& instance, const Part& part)
      : givens_(instance, {}, Sheet::Sight::kGivensOnly), symbols_(&givens_), own_names_(&symbols_) {
    if (part.kind == PartKind::kFormula) bring_in_symbols(instance, part);
  }

  void add(std::string_view text) {
    WrittenLine line;
    try {
      read(without_bullet(text), line);
    } catch (const InputError& error) {
      line.value.reset();
      line.arithmetic.clear();
      line.fault = error.message;
    }
    std::optional<Value> result = line.value;
    if (line.is_number()) {
      result = symbol(line.label, line.number());
      by_node_[result->node()] = lines.size();
    }
    if (result || !line.fault.empty()) own_names_.assign("ans", result);
    if (line.names) own_names_.assign(line.label, result);
    lines.push_back(std::move(line));
  }

  std::vector<WrittenLine> lines;

 private:
  void bring_in_symbols(const Instance& instance, const Part& part) {
    const Overrides typical = typical_symbols(instance, part);
    Sheet sheet(instance, typical);
    const auto bring_in = [&](std::string_view name, const Term& value) { symbols_.set(name, symbol(name, value)); };
    for (const std::string_view rate : {"C", "W"}) {
      const std::optional<Value> value = sheet.find(rate);
      if (value && value->is_number()) bring_in(rate, value->number());
    }
    for (const Assignment& constant : part.formula.constants) bring_in(constant.name, sheet.number(constant.value));
    for (const auto& [name, value] : typical) bring_in(name, value.number());
  }

  void read(std::string_view text, WrittenLine& line) {
    if (text.starts_with("//")) return;
    const Tokens tokens(text, Dialect::kExpression);
    if (tokens.all()[0].is_end()) return;
    std::vector<TokenRange> ranges = sides_of(tokens.all());
    if (ranges.size() > 1 && is_label(tokens, ranges[0])) {
      const bool one_word = ranges[0].last == 1;
      line.label = one_word ? tokens.all()[0].text : typed(tokens, ranges[0]);
      line.names = one_word && !tokens.all()[1].is_inequality();
      ranges.erase(ranges.begin());
    }
    std::vector<ReadSide> sides;
    for (const TokenRange& range : std::span(ranges).first(ranges.size() - 1)) {
      // One in the book's symbols, which are not all in scope, says nothing that can be checked.
      try {
        sides.push_back(read_side(tokens, range));
      } catch (const InputError&) {
        if (range.first == 0) throw;
      }
    }
    sides.push_back(read_last_side(tokens, ranges.back().first, text));
    settle(tokens, sides, line);
  }

  /// Words such as "bytes per chip", as against the "2 * T" of an equation.
  bool is_label(const Tokens& tokens, TokenRange range) {
    const std::span<const Token> side = tokens.all().subspan(range.first, range.last - range.first);
    if (side.size() == 1) return side[0].is_word();
    if (std::ranges::any_of(side, &Token::is_number)) return tokens.all()[range.last].sign == Sign::kColon;
    if (std::ranges::none_of(side, &Token::is_operator) && !is_callable(side[0].word())) return true;
    const Names names(own_names_);
    return std::ranges::any_of(side, [&](const Token& token) {
      return token.is_word() && !is_callable(token.text) && !names.dimension(token.text);
    });
  }

  static std::string_view typed(const Tokens& tokens, TokenRange range) {
    const std::uint32_t start = tokens.all()[range.first].span.start;
    return tokens.typed({start, std::max(start, tokens.all()[range.last - 1].span.end)});
  }

  ReadSide read_side(const Tokens& tokens, TokenRange range) {
    const Expression expression = read_without_conversion(tokens, range, own_names_);
    try {
      return described(tokens, {range, as_time_if_meant(evaluate(expression, own_names_), typed(tokens, range))});
    } catch (const InputError& error) {
      if (error.code != ErrorCode::kDimension) throw;
      return described(tokens, {range, without_units(expression, own_names_), error.message});
    }
  }

  /// A unit at the end scales a whole quotient, as in 900 / 2 GB/s. But 2*B*D / 90 GB/s is a time.
  Value as_time_if_meant(const Value& value, std::string_view text) {
    constexpr double kLargestRateFigure = 2'000;
    if (!value.is_number() || (value.number().dimension != kBandwidth && value.number().dimension != kFlopRate)) {
      return value;
    }
    const std::optional<Term> time = as_answer(text, kSeconds);
    if (!time) return value;
    if (within(time->value, value.number().value, 0)) return Term(time->value, kCount, time->node);
    return std::sqrt(time->value * value.number().value) > kLargestRateFigure ? *time : value;
  }

  /// It may also be written as an answer is: "about 12.5 GB on each chip".
  ReadSide read_last_side(const Tokens& tokens, std::size_t first, std::string_view text) {
    try {
      return read_side(tokens, find_answer(tokens, Names(own_names_), first));
    } catch (const InputError&) {
      const std::string_view sentence = text.substr(tokens.all()[first].span.start);
      for (const Dimension dimension : {kCount, kSeconds, kBytes, kFlops, kFlopRate, kBandwidth, kIntensity}) {
        if (const std::optional<Term> value = as_answer(sentence, dimension)) {
          return described(tokens, {{first, tokens.all().size() - 1}, *value});
        }
      }
      throw;
    }
  }

  std::optional<Term> as_answer(std::string_view sentence, Dimension dimension) {
    try {
      return read_quantity(sentence, dimension, own_names_).value;
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  ReadSide described(const Tokens& tokens, ReadSide read) {
    if (!read.value.is_number()) return read;
    Term value = read.value.number();
    read.arithmetic = arithmetic_of(recording_, value, by_node_);
    const Arithmetic& pieces = read.arithmetic;
    // In 2*B*D / 90 GB/s, the bare side is in its base unit.
    if (value.dimension == kCount / kBandwidth || value.dimension == kCount / kFlopRate) value.dimension = kSeconds;
    read.value = value;
    const auto has_odd_units = [&](std::size_t at) {
      return lines[at].loose && lines[at].number().dimension != kCount;
    };
    const bool loose = !has_units_in_full(value, pieces) || std::ranges::any_of(lines_used(pieces), has_odd_units);
    read.side = {.value = value, .loose = loose, .converts = has_change_of_unit(pieces)};
    std::size_t first = pieces.size() - 1;
    while (!is_leaf(pieces[first].operation)) first = pieces[first].left;
    read.side.starts_from = pieces[first].value;
    if (pieces.size() == 1 && pieces[0].operation == Operation::kLiteral) {
      const std::span<const Token> side = tokens.all().subspan(read.range.first, read.range.last - read.range.first);
      const auto numeral = std::ranges::find_if(side, &Token::is_number);
      read.side.numeral = std::ranges::count_if(side, &Token::is_number) == 1 ? numeral->number : value.value;
    }
    return read;
  }

  /// Sets the sides against each other. The line's arithmetic is that of the first one that its value rests on.
  static void settle(const Tokens& tokens, std::vector<ReadSide>& sides, WrittenLine& line) {
    line.formula = typed(tokens, sides[0].range);
    line.value = sides.back().value;
    line.fault = sides.back().fault;
    if (!line.value->is_number()) return;
    std::erase_if(sides, [](const ReadSide& side) { return side.arithmetic.empty(); });
    std::size_t source = 0;
    for (std::size_t i = 1; i < sides.size() && line.differs_from.empty(); ++i) {
      const Token& relation = tokens.all()[sides[i - 1].range.last];
      const bool roughly = relation.sign != Sign::kEquals || sides[i].range.first > sides[i - 1].range.last + 1;
      const Agreement agreement = agreement_of(sides[i - 1].side, sides[i].side, roughly);
      if (agreement == Agreement::kSame) continue;
      if (agreement == Agreement::kDiffers && (relation.sign == Sign::kEquals || relation.is_roughly())) {
        line.differs_from = typed(tokens, sides[i].range);
      } else if (sides[i].side.loose && sides[i].side.numeral != 0 && agreement == Agreement::kCarries) {
        line.value = sides[source].value;  // "= 10.4" leaves out its "ms"
      } else {
        source = i;
      }
    }
    line.loose = sides.back().side.loose;
    line.arithmetic = std::move(sides[source].arithmetic);
  }

  Recording recording_;
  Sheet givens_;
  Variables symbols_;
  LineVariables own_names_;
  LinesByNode by_node_;
};

}  // namespace

std::vector<WrittenLine> read_lines(const Instance& instance, const Part& part, std::string_view text) {
  const WorkBudget one_for_all_lines;
  LineReader reader(instance, part);
  for (const std::string_view line : scratchpad_lines(text)) reader.add(line);
  return std::move(reader.lines);
}

}  // namespace scaling::marking
