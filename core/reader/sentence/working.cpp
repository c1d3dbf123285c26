#include "core/reader/sentence/working.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/base/text.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/sentence/runs.h"
#include "core/reader/words/agreement.h"
#include "core/reader/words/function_words.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/vocabulary.h"

namespace scaling {
namespace {

// Working is often done with figures that are themselves rounded.
constexpr double kWorkingShare = 0.1;

/// "128 * 16 = 2TB" is worked in GB, and "0.2 * 100 = 20%" in percent.
bool differs_by_prefix(const Line& line, const Written& working) {
  const Written& answer = line.written;
  if (answer.unit == 1 || (working.value.dimension == line.expected && line.expected != kCount)) return false;
  const double ratio = working.value.value / (answer.value.value / answer.unit);
  return ratio > 0 && std::ranges::any_of(std::initializer_list<double>{1000, 1024}, [&](double step) {
           const double rest = ratio / std::pow(step, std::round(std::log(ratio) / std::log(step)));
           return std::abs(rest - 1) <= std::max(kWorkingShare, answer.rounding);
         });
}

/// What undoes the arithmetic on the unknown of "2T", "T/4" or "B - 100", or "".
std::string undoing(const Line& line, TokenRange run) {
  const Token& first = line[run.first];
  const Token& sign = line[run.first + 1];
  const std::size_t length = run.last - run.first;
  if (first.is_number() && line[run.last - 1].is_word() && (length == 2 || (length == 3 && is_times(sign)))) {
    return concat({"/ ", line.typed(only(run.first))});
  }
  if (!first.is_word() || length < 3) return {};
  if (function_spelling(first.text) == "frac" && line[run.first + 2].is_word() && line[run.first + 3].closes()) {
    return operation_for(line, Sign::kStar, {run.first + 4, run.last});
  }
  const TokenRange rest{run.first + 2, run.last};
  const bool is_one_operand =
      length == 3 || (length == 4 && line[rest.first].is_number() && line[rest.first + 1].is_word());
  if (!is_one_operand) return {};
  if (sign.sign == Sign::kCaret) {
    return line.expected == kCount && line[rest.first].number > 0 ? concat({"^ (1/", line.typed(rest), ")"}) : "";
  }
  if (is_times(sign)) return operation_for(line, Sign::kSlash, rest);
  if (sign.sign == Sign::kSlash) return operation_for(line, Sign::kStar, rest);
  if (!sign.is_any(Sign::kPlus, Sign::kMinus)) return {};
  return operation_for(line, sign.sign == Sign::kPlus ? Sign::kMinus : Sign::kPlus, rest);
}

/// "B/X > 850" bounds the batch on each chip.
bool is_share_of_symbols(const Line& line, TokenRange run) {
  const bool is_quotient = run.last == run.first + 3 && line[run.first + 1].sign == Sign::kSlash;
  return is_quotient && (line.subject().is_unknown || !line.subject().per.empty() || line.is_formula());
}

/// Whether a side of several symbols has the time or the batch that is asked for among them: "T/X".
bool names_the_unknown(const Line& line, TokenRange run) {
  const bool may_be_time = line.expected == kSeconds || line.is_formula();
  const bool may_be_batch = line.expected == kCount && line.subject().bound != Subject::Bound::kNone &&
                            !line.subject().is_unknown && !is_share_of_symbols(line, run);
  for (std::size_t at = run.first; at < run.last; ++at) {
    const std::string_view word = line.word(at);
    const bool in_product = (at > run.first && line[at - 1].is_word()) || (at + 1 < run.last && line[at + 1].is_word());
    if (in_product || (at > run.first + 1 && line[at - 1].is_number())) continue;  // the B of 2 * 70B
    const bool is_name = (may_be_time && vocabulary().time_names.contains(word)) ||
                         (may_be_batch && vocabulary().batch_names.contains(word));
    if (is_name && !line.names.knows(word)) return true;
  }
  return false;
}

/// The N of "6N = 420 GFLOPs" is the count of parameters, whatever the problem calls N, and so is not the unknown.
bool is_rule_of_thumb(const Line& line, TokenRange run) {
  const bool has_two_factors = run.last - run.first == (is_times(line[run.first + 1]) ? 3 : 2);
  return (line.expected == kFlops || line.expected == kBytes) && has_two_factors && line[run.first].is_number() &&
         vocabulary().parameter_names.contains(line.word(run.last - 1));
}

}  // namespace

bool rounds_to_answer(const Line& line, const Written& working, double share) {
  const double answer = line.written.value.value;
  const double value = working.value.value;
  if (std::abs(value - answer) <= std::max({share, line.written.rounding, working.rounding}) * std::abs(answer)) {
    return true;
  }
  // A count of chips is rounded to a whole number, or up to a power of two.
  if (line.expected != kCount || answer != std::floor(answer) || value == std::floor(value)) return false;
  return std::abs(value - answer) < 1 || (value > 1 && answer == std::exp2(std::ceil(std::log2(value))));
}

void check_side(const Line& line, TokenRange run, const Token& link, bool is_outermost) {
  const int symbols = symbols_in(line, run);
  // Between two signs, symbols are a formula, in which the reader's letters need not be ours.
  if ((symbols > 0 && !is_outermost) || is_rule_of_thumb(line, run)) return;
  const std::optional<Written> value = link.is_inequality() || !line.has_value ? std::nullopt : line.value_of(run);
  if (value) {
    const bool may_be_rough = line.is_formula() && symbols > 1 && link.is_roughly();
    if (may_be_rough || rounds_to_answer(line, *value, kWorkingShare) || differs_by_prefix(line, *value)) return;
    if (symbols != 1 || undoing(line, run).empty()) {
      line.ask(run, "does not come to the figure that it is said to equal. Give the one that you mean.");
    }
  }
  const bool scales = symbols == 1 || names_the_unknown(line, run) ||
                      (symbols > 1 && link.is_inequality() && !is_share_of_symbols(line, run));
  if (scales) line.ask(run, "is not the unknown by itself. Solve for it.", undoing(line, run));
}

void check_name(const Line& line, std::size_t at) {
  const std::string_view name = line.word(at);
  const bool is_multiple_of_time = line.expected == kSeconds && name.size() == 2 && !line.names.knows(name) &&
                                   line.names.dimension(name.substr(0, 1)) &&
                                   vocabulary().time_names.contains(name.substr(1));
  if (is_multiple_of_time)
    line.ask(only(at), "is not the unknown by itself. Solve for it.", concat({"/ ", name.substr(0, 1)}));
  bool divides = false;
  for (const std::string& piece : split(name, '_')) {
    const bool changes = is_changer(piece) || scale_word(piece) || number_words().doubles.contains(piece);
    if (changes || (divides && is_countable(piece) && !is_per(line.subject(), piece))) {
      line.ask(only(at), "seems to name something other than what is asked for.");
    }
    divides = piece == "per";
  }
}

}  // namespace scaling
