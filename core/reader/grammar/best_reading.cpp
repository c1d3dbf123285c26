#include "core/reader/grammar/best_reading.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/reader/grammar/parser.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

using Kind = Expression::Kind;

// No count of chips or layers is this large, and no bandwidth or FLOP rate smaller.
constexpr double kSlowestRate = 1e9;

/// Whether a product has a divisor with no unit that can only be a rate, as 16 GB / 8.2e11 does.
bool divides_by_bare_rate(const Expression& tree, bool below = false) {
  if (tree.kind == Kind::kNumber) return below && tree.dimension == kCount && tree.number >= kSlowestRate;
  if (tree.kind != Kind::kMultiply && tree.kind != Kind::kDivide) return false;
  return divides_by_bare_rate(tree.operands[0], below) ||
         divides_by_bare_rate(tree.operands[1], below != (tree.kind == Kind::kDivide));
}

bool is_usual(Dimension dimension) {
  return std::ranges::count(std::array{kCount, kSeconds, kBytes, kFlops, kFlopRate, kBandwidth, kIntensity, kPerSecond,
                                       kDollars, kDollarRate},
                            dimension) > 0;
}

/// Whether what is left could be words about the expression, which are for the sentence to judge.
bool may_start_remark(const Cursor& in) {
  const Token& next = in.peek();
  if (in.dialect() == Dialect::kExpression) return false;
  return next.is_word() || next.ends_clause() || next.is_relation() || (next.is_number() && in.previous().is_word()) ||
         next.is_any(Sign::kOpenRound, Sign::kOpenSquare, Sign::kMinus, Sign::kPlus, Sign::kLongDash);
}

}  // namespace

Parsed Readings::parse(OtherReadings other_readings) const {
  Cursor in(tokens_, range_.first, range_.last, names_);
  in.expected = expected_;
  in.other_readings = other_readings;
  Expression tree = parse_expression(in);
  const TokenRange range{range_.first, range_.first + in.at};
  if (!in.peek().is_end() && !may_start_remark(in)) in.unexpected();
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

Parsed Readings::best(Scope& scope) const {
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

Fit Readings::fit_of(const Parsed& parsed, Dimension dimension) const {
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

std::pair<Fit, double> Readings::tried(const Parsed& parsed, Scope& scope) const {
  try {
    const Value value = evaluate(parsed.tree, scope);
    if (!value.is_number()) return {expected_ ? Fit::kNone : Fit::kExact, 0};
    return {fit_of(parsed, value.number().dimension), value.number().value};
  } catch (const InputError& error) {
    if (error.code == ErrorCode::kLimit) throw;
    return {Fit::kNone, 0};
  }
}

}  // namespace scaling
