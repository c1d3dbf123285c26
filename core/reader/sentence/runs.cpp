#include "core/reader/sentence/runs.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/words/function_words.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/unit_words.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/format.h"

namespace scaling {
namespace {

bool is_called(const Line& line, std::size_t at) { return line[at + 1].opens() && !line[at + 1].spaced; }

bool is_function_at(const Line& line, std::size_t at) {
  return line[at + 1].opens() && is_callable(function_spelling(line.word(at)));
}

/// The slash of "FLOPs/token" and "GB/s".
bool is_per_slash(const Line& line, std::size_t at) {
  const std::string_view next = line.word(at + 1);
  const bool is_unit =
      next == "s" || (next.size() > 1 && find_unit(next) && !is_plural(next) && !line.names.knows(next));
  return line[at].sign == Sign::kSlash && (is_unit || (is_countable(next) && !is_plural(next)));
}

bool joins_operands(const Line& line, std::size_t at) {
  if (line[at].sign != Sign::kMinus) return line[at].is_operator();
  // Not the dash of "8 chips - memory bound".
  return !is_hyphen(line, at) && !(is_descriptive(line.word(at + 1)) && line[at - 1].is_word());
}

bool looks_like_symbol(const Line& line, std::size_t at) {
  const std::string_view word = line.word(at);
  if (word.empty() || is_changer(word)) return false;
  if (line.names.knows(word) && line[at + 1].is_relation()) return true;
  if (word == "A" || word == "I") return !line[at + 1].is_word() && !line[at + 1].is_number();
  if (is_connective(word) || is_descriptive(word)) return false;
  if (word.size() > 1 && find_unit(word) && !line.names.knows(word)) return false;
  constexpr std::size_t kLongestProduct = 4;
  return word.size() == 1 || word.contains('_') || line.names.knows(word) ||
         (word.size() <= kLongestProduct && std::ranges::all_of(word, is_upper) &&
          !vocabulary().negations.contains(word));
}

/// Whether the word says how much of what the number before it is.
bool is_measure(std::string_view word) {
  return find_unit(word) || find_suffix(word) || scale_word(word) || is_noun(word) || word == "mu" ||
         unit_words().percents.contains(word);
}

std::size_t after_bracket(const Line& line, std::size_t at, std::size_t limit) {
  for (int depth = 0; at < limit;) {
    depth += line[at++].nesting();
    if (depth == 0) break;
  }
  return at;
}

bool starts_run(const Line& line, std::size_t at, std::size_t limit) {
  const Token& token = line[at];
  if (token.opens()) {
    const std::size_t after = after_bracket(line, at, limit);
    return !token.opens_group() || (after < limit && joins_operands(line, after) && line[after].sign != Sign::kMinus);
  }
  if (!token.is_word()) return token.is_number() || token.is_any(Sign::kDollar, Sign::kBar);
  if (is_changer(token.text) && !is_function_at(line, at)) return false;
  const bool is_operand = line[at + 1].is_sure_operator() && !is_per_slash(line, at + 1) && !is_connective(token.text);
  const bool is_indexed =
      is_called(line, at) && (line[at + 1].sign == Sign::kOpenSquare || line[at + 2].word().size() < 2);
  return starts_number(token) || looks_like_symbol(line, at) || is_operand || is_indexed || is_function_at(line, at) ||
         (is_called(line, at) && joins_operands(line, after_bracket(line, at + 1, limit)));
}

}  // namespace

TokenRange run_at(const Line& line, std::size_t first, std::size_t limit) {
  if (first >= limit || !starts_run(line, first, limit)) return {first, first};
  std::size_t at = first;
  bool has_number = false;
  for (bool needs_operand = true; at < limit;) {
    const Token& token = line[at];
    if (token.opens()) {
      // Before the answer, a bracket of arithmetic is a factor: "2 (B/X) F".
      const bool is_factor = at < line.answer.first &&
                             (line[at + 2].is_sure_operator() || (line[at + 1].is_number() && line[at + 2].closes()));
      if (!needs_operand && token.spaced && !is_factor && !line[at - 1].closes() && !is_function_at(line, at - 1))
        break;
      at = after_bracket(line, at, limit);
      needs_operand = false;
      continue;
    }
    const bool is_member = token.sign == Sign::kPoint && line[at + 1].is_word() && !line[at + 1].spaced;
    const bool divides = has_number ? token.is("per") : false;
    const bool measures = has_number && (is_measure(token.word()) || token.is("x") || is_hyphen(line, at) ||
                                         (token.sign == Sign::kMinus && is_noun(line.word(at + 1)) && !token.spaced));
    if (is_per_slash(line, at) && !has_number) break;
    if (line[at - 1].sign == Sign::kPercent && find_unit(token.word())) break;  // 40% FLOPs utilisation
    const bool multiplies = token.is("x") && at > first && line[at + 1].is_number();
    if (joins_operands(line, at) || multiplies || is_member || divides || token.sign == Sign::kDollar) {
      needs_operand = true;
    } else if (token.is_word() ? needs_operand || measures || starts_number(token) || looks_like_symbol(line, at)
                               : measures || token.is_any(Sign::kPercent, Sign::kBar) ||
                                     (token.is_number() && (needs_operand || !token.spaced || !has_number))) {
      needs_operand = token.sign == Sign::kMinus;
      has_number = has_number || starts_number(token);
    } else {
      break;
    }
    ++at;
  }
  return {first, at};
}

int symbols_in(const Line& line, TokenRange run) {
  WordList symbols;
  bool after_number = false;
  for (std::size_t at = run.first; at < run.last; ++at) {
    const Token& token = line[at];
    const std::string_view word = token.word();
    const bool is_letter_symbol = word.size() == 1 && is_upper(word[0]) && !is_noun(line.word(at + 1));
    const bool measures = after_number && (word == "per" || (is_measure(word) && !is_letter_symbol) ||
                                           is_hyphen(line, at - 1) || line.word(at - 1) == "per");
    after_number =
        starts_number(token) || measures ||
        (after_number && (is_per_slash(line, at) || (token.sign == Sign::kMinus && !token.spaced &&
                                                     line.word(at + 1).size() > 1 && !is_upper(line.word(at + 1)[0]))));
    if (word.empty() || after_number || word == "x" || is_function_at(line, at)) continue;
    if (at > run.first && is_descriptive(word) && is_descriptive(line.word(at - 1))) continue;  // batch size
    const bool is_product = std::ranges::all_of(word, is_upper) && !is_descriptive(word);
    const std::size_t length = is_product ? 1 : word.size();
    for (std::size_t letter = 0; letter < word.size(); letter += length) symbols.emplace(word.substr(letter, length));
  }
  return static_cast<int>(symbols.size());
}

bool is_lone_symbol(const Line& line, TokenRange run) {
  if (!line[run.first].is_word() || starts_number(line[run.first]) || is_function_at(line, run.first)) return false;
  return run.last == run.first + 1 ||
         (is_called(line, run.first) && after_bracket(line, run.first + 1, run.last) == run.last);
}

bool is_shape(const Line& line, TokenRange run) {
  std::size_t at = run.first;
  while (line[at].whole && is_times(line[at + 1]) && line[at + 1].sign != Sign::kStar && line[at + 2].whole) at += 2;
  if (at == run.first) return false;
  while (++at < run.last) {
    if (!is_noun(line.word(at))) return false;
  }
  return true;
}

bool is_hyphen(const Line& line, std::size_t at) {
  return line[at].sign == Sign::kMinus && !line[at].spaced && !line[at + 1].spaced && line.word(at - 1).size() > 1 &&
         line.word(at + 1).size() > 1 && !line.word(at + 1).contains('_') &&
         !(line.names.knows(line.word(at - 1)) && line.names.knows(line.word(at + 1)));
}

bool is_link(const Line& line, std::size_t at) {
  return line[at].is_relation() || vocabulary().copulas.contains(line.word(at));
}

std::string operation_for(const Line& line, Sign sign, TokenRange run) {
  const bool adds = sign == Sign::kPlus || sign == Sign::kMinus;
  while (!adds && run.last > run.first + 1 && (is_noun(line.word(run.last - 1)) || is_times(line[run.last - 1]))) {
    --run.last;
  }
  const std::optional<Written> operand = line.value_of(run);
  if (!operand || operand->value.dimension != (adds ? line.expected : kCount) || operand->value.value == 0) return {};
  const std::string_view mark = sign == Sign::kPlus    ? "+ "
                                : sign == Sign::kMinus ? "- "
                                : sign == Sign::kSlash ? "/ "
                                                       : "* ";
  const bool is_plain = !adds && symbols_in(line, run) == 0;
  const bool needs_brackets = !is_plain && (operand->is_sum || (sign == Sign::kSlash && run.last > run.first + 1));
  return concat({mark, needs_brackets ? "(" : "",
                 is_plain ? format_plain(operand->value.value) : std::string(line.typed(run)),
                 needs_brackets ? ")" : ""});
}

}  // namespace scaling
