#include "core/reader/sentence/qualifiers.h"

#include <algorithm>
#include <optional>
#include <string>

#include "core/base/text.h"
#include "core/reader/grammar/numbers.h"
#include "core/reader/sentence/runs.h"
#include "core/reader/words/agreement.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/unit_words.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/format.h"

namespace scaling {
namespace {

bool is_one_thing(std::string_view word) { return is_countable(word) && !is_plural(word); }

/// "each of the 4 ICI hops".
struct PerPhrase {
  std::size_t noun = 0;
  std::optional<double> count;
};

PerPhrase per_phrase_at(const Line& line, std::size_t mark) {
  PerPhrase phrase;
  std::size_t at = mark + 1;
  for (; vocabulary().determiners.contains(line.word(at)) || starts_number(line[at]) || line[at].opens(); ++at) {
    if (starts_number(line[at])) phrase.count = small_number(line.word(at)).value_or(line[at].number);
  }
  phrase.noun = at;
  while (is_descriptive(line.word(at)) && !is_countable(line.word(at))) at += is_hyphen(line, at + 1) ? 2 : 1;
  if (!is_countable(line.word(at))) return phrase;
  // The noun of "GPU node" is its last.
  while (!is_plural(line.word(at)) &&
         (is_one_thing(line.word(at + 1)) || (phrase.count && is_countable(line.word(at + 1))))) {
    ++at;
  }
  phrase.noun = at;
  return phrase;
}

/// In "on a v5e" and "for a batch of 32" the noun only sets the scene.
bool sets_scene(const Line& line, std::size_t noun) {
  const std::string_view word = line.word(noun);
  return asks_about(line.subject(), word) || vocabulary().rivals.contains(word) ||
         vocabulary().rivals.contains(line.word(noun - 1)) || line.word(noun + 1) == "of" ||
         is_descriptive(line.word(noun + 1));
}

/// In "80 layers * 3 ms per layer" and "70e9 * 2 bytes/param" the "per" is one factor's, and another cancels it.
bool is_cancelled(const Line& line, TokenRange figure, std::size_t noun) {
  const Token& next = line[noun + 1];
  if (noun + 1 < figure.last && (is_times(next) || (next.sign == Sign::kSlash && !is_per_mark(line, noun + 1)))) {
    return true;
  }
  const std::string_view word = line.word(noun);
  const Subject& subject = line.subject();
  bool has_factors = false;
  bool is_counted = !subject.is_unknown && line.expected == kCount && is_count_of(subject, word);
  for (std::size_t at = figure.first; at < noun; ++at) {
    const Token& token = line[at];
    has_factors = has_factors || (token.is_sure_operator() && line[at + 1].is_number() && line[at + 1].number != 10 &&
                                  token.sign != Sign::kCaret);
    const double amount = token.number * (line[at + 1].is("B") ? 1e9 : find_suffix(line.word(at + 1)).value_or(1));
    is_counted = is_counted || (is_plural(token.word()) && is_same_noun(token.text, word)) ||
                 (token.is_number() && is_stated(subject, amount, word));
  }
  return has_factors && is_counted;
}

/// "45 TPU-days" is not 45 days.
void check_noun_before_time(const Line& line, std::size_t at) {
  const std::string_view unit = line.word(at + (is_hyphen(line, at + 1) ? 2 : 1));
  if (!is_one_thing(line.word(at)) || !is_time_word(unit) || line.subject().is_unknown) return;
  if (line.expected != kSeconds || line.subject().question.contains(concat({"-", without_plural(unit)}))) return;
  line.ask(only(at), "multiplies the time, but the time itself is asked for.");
}

/// The nouns after the last number of a count or a rate.
void check_counted(const Line& line, TokenRange figure) {
  std::size_t number = figure.last - 1;
  while (number > figure.first && !line[number].is_number()) --number;
  // In "256 / 8 chips" they are the divisor's.
  const bool is_operand = number > figure.first && line[number].is_number();
  if (is_operand && (line[number - 1].sign == Sign::kSlash || is_per_mark(line, number - 1))) return;
  const Subject& subject = line.subject();
  bool agreed = false;
  std::optional<std::size_t> singular;
  for (std::size_t at = number + 1; !is_per_mark(line, at); ++at) {
    const std::string_view word = line.word(at);
    const bool goes_on = at < figure.last || is_hyphen(line, at) || line[at].sign == Sign::kPlus ||
                         (line[at].opens() && is_plural(line.word(at + 1)) && line[at + 2].closes());
    if (!goes_on && (word.empty() || is_connective(word))) break;
    if (is_descriptive(word)) singular.reset();
    if (!is_countable(word) ||
        (line.names.dimension(word) && (line[at - 1].is_operator() || !line[number].is_number())))
      continue;
    if (is_count_of(subject, word) || (is_operand && is_stated(subject, line[number].number, word))) {
      agreed = true;
    } else if (is_plural(word)) {
      const TokenRange each = run_at(line, at + 2, line.word(at + 1) == "of" ? line.whole.last : 0);
      line.ask(only(at), "is not what is counted here.", operation_for(line, Sign::kStar, each));
    } else if (!asks_about(subject, word)) {
      singular = at;
    }
  }
  if (singular && !agreed) line.ask(only(*singular), "is not what is counted here.");
}

/// A line that names two of a family sets them side by side: "forward and backward".
bool names_another_kind(const Line& line, Rival kind) {
  return std::ranges::any_of(line.tokens.all(), [&](const Token& token) {
    const std::optional<Rival> other = kind_of(token.word());
    return other && other->family == kind.family && other->member != kind.member;
  });
}

/// After "because", "without" or "than", a line may speak of anything.
bool turns_to_other_things(std::string_view word) {
  const Vocabulary& words = vocabulary();
  return words.reasons.contains(word) || words.exclusions.contains(word) || words.negations.contains(word) ||
         word == "than";
}

/// Whether the kind at `at` is what a ratio counts: "3 decode servers", "decode:prefill".
bool is_numerator(const Line& line, std::size_t at) {
  return at == line.answer.first + 1 || (line[at + 1].is_any(Sign::kColon, Sign::kSlash) && kind_of(line.word(at + 2)));
}

}  // namespace

bool is_per_mark(const Line& line, std::size_t at) {
  const std::string_view word = line.word(at);
  const std::string_view next = line.word(at + 1);
  if (line[at].sign == Sign::kSlash) {
    if (line.is_formula() ? line.names.knows(next) : line.names.dimension(next).has_value()) return false;
    return is_noun(next) || find_unit(next) || (line[at + 1].opens() && find_unit(line.word(at + 2)));
  }
  if (vocabulary().singles.contains(word)) {
    const auto [noun, count] = per_phrase_at(line, at);
    return at != line.answer.first && !is_hyphen(line, at + 1) && !count && !is_link(line, at - 1) &&
           (is_one_thing(line.word(noun)) || is_time_word(next));
  }
  return (same_in_any_case(word, "per") && next != "cent") || word == "apiece" ||
         vocabulary().distributives.contains(word);
}

std::size_t check_per(const Line& line, std::size_t mark) {
  const Subject& subject = line.subject();
  const auto [noun, count] = per_phrase_at(line, mark);
  const std::string_view word = line.word(noun);
  const TokenRange phrase{mark, word.empty() ? noun : noun + 1};
  if (const std::optional<Unit> unit = find_unit(word); unit && !count) {
    const bool divides = unit->dimension == kSeconds ? line.expected.seconds < 0 : line.expected.bytes < 0;
    if ((!divides || unit->factor != 1) && !line.written.is_ratio) line.ask_if_arithmetic(phrase, "");
    return phrase.last;
  }
  if (!count && (word.empty() || (is_connective(word) && !is_per(subject, word)))) {
    if (!subject.is_unknown && !is_share(subject)) line.ask(only(mark), "may make this one of several. Each of what?");
    return mark + 1;
  }
  for (std::size_t at = mark; at <= noun; ++at) check_rival(line, at);
  const bool agrees = is_per(subject, word) || is_per(subject, concat({line.word(noun - 1), " ", word}));
  const bool holds = agrees && (!count || is_stated(subject, *count, word));
  if (holds || (vocabulary().singles.contains(line.word(mark)) && sets_scene(line, noun))) return phrase.last;
  if (count) line.ask_if_arithmetic(phrase, concat({"* ", format_plain(*count)}));
  line.ask(phrase, subject.per.empty() ? "makes this a part, but the whole is asked for."
                                       : concat({"is not what is asked for, which is per ", subject.per[0], "."}));
}

void check_rival(const Line& line, std::size_t at) {
  if (is_contradicted(line.subject(), line.word(at))) line.ask(only(at), "is not what this question is about.");
}

void check_kinds(const Line& line) {
  const Vocabulary& words = vocabulary();
  for (std::size_t at = line.whole.first; at < line.whole.last; ++at) {
    const std::string_view word = line.word(at);
    if (at >= line.answer.last && turns_to_other_things(word)) return;
    const std::optional<Rival> kind = kind_of(word);
    if (!kind || has_singular(words.broad_kinds, word) || line.names.knows(word)) continue;
    const std::optional<Rival> counted = counted_kind(line.subject());
    if (counted && counted->family == kind->family && counted->member != kind->member && is_numerator(line, at)) {
      line.ask_offering(only(at), "is not what is counted here. Is this the other way up?", "");
    }
    if (asks_about_another(line.subject(), *kind) && !names_another_kind(line, *kind)) {
      line.ask(only(at), "is not what this part asks about.");
    }
  }
}

void check_named_thing(const Line& line, std::size_t at) {
  const std::string_view word = line.word(at);
  if (!is_one_thing(word) || vocabulary().topics.contains(word) || line.names.knows(word)) return;
  if (!speaks_of(line.subject(), word)) line.ask(only(at), "is not what this question is about.");
}

void check_total(const Line& line, TokenRange words, std::string_view noun) {
  const Subject& subject = line.subject();
  // Chips work side by side, so their times do not add up.
  if (line.expected == kSeconds || !is_share(subject) || !is_per(subject, is_countable(noun) ? noun : "chip")) return;
  for (std::size_t at = line.whole.first; at < line.whole.last; ++at) {
    if (is_per_mark(line, at) && is_per(subject, line.word(per_phrase_at(line, at).noun))) return;
  }
  const Token& count = line[words.first];
  line.ask(words, concat({"may make this a total, but what is asked for is per ", subject.per[0], "."}),
           count.is_number() ? concat({"/ ", format_plain(count.number)}) : "");
}

void check_qualifiers(const Line& line, TokenRange figure) {
  int depth = 0;
  for (std::size_t at = figure.first; at < figure.last; ++at) {
    depth += line[at].nesting();
    if (is_per_mark(line, at)) {
      // The grammar has divided by any number or unit.
      const auto [noun, count] = per_phrase_at(line, at);
      if (count || find_unit(line.word(noun)) || is_cancelled(line, figure, noun)) continue;
      if (is_noun(line.word(noun)) || !line.names.knows(line.word(noun))) at = check_per(line, at) - 1;
    } else if (depth == 0 || (line[at - 1].opens() && line[at + 1].closes())) {
      if (!line[at + 1].is_operator() || is_hyphen(line, at + 1)) check_rival(line, at);
      check_noun_before_time(line, at);
      if (at + 1 == figure.last && line.expected != kCount) check_named_thing(line, at);
    }
  }
  const bool is_count = line.expected == kCount || line.expected == kPerSecond;
  if (is_count && !(line.is_formula() && line.subject().counts.empty())) check_counted(line, figure);
}

}  // namespace scaling
