#include "core/reader/words/agreement.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "core/base/text.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/unit_names.h"

namespace scaling {
namespace {

using Words = std::vector<std::string_view>;

// A number and its noun are no further apart than in "32 TPU v5e chips".
constexpr std::size_t kNounReach = 3;

/// The words and numerals of a text. A full stop stands among them as "", since no phrase goes past it.
Words words_of(std::string_view text) {
  Words words;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : ' ';
    const bool decimal = c == '.' && at + 1 < text.size() && is_digit(text[at + 1]);
    if (is_letter(c) || is_digit(c) || decimal) continue;
    if (at > start) words.push_back(text.substr(start, at - start));
    if (c == '.') words.emplace_back();
    start = at + 1;
  }
  return words;
}

bool has_noun(std::string_view text, std::string_view noun) {
  return std::ranges::any_of(words_of(text), [&](std::string_view word) { return is_same_noun(word, noun); });
}

bool lists_noun(const std::vector<std::string>& nouns, std::string_view noun) {
  return std::ranges::any_of(nouns, [&](const std::string& own) { return is_same_noun(own, noun); });
}

/// A batch is counted in tokens.
bool is_counted_in(std::string_view measure, std::string_view noun) {
  const auto known = vocabulary().counted_in.find(without_plural(measure));
  return known != vocabulary().counted_in.end() &&
         std::ranges::any_of(known->second, [&](const std::string& counted) { return is_same_noun(counted, noun); });
}

/// What a question counts, where nobody has said.
bool seems_to_count(const Subject& subject, std::string_view noun) {
  bool names_another = false;
  for (const std::string_view word : words_of(subject.question)) {
    if (is_counted_in(word, noun) || (is_plural(word) && is_same_noun(word, noun))) return true;
    names_another = names_another || (is_plural(word) && is_countable(word));
  }
  return !names_another && (asks_about(subject, noun) || has_noun(subject.setting, noun));
}

/// Whether `text` names this member of a family; nothing if it names none of the family.
std::optional<bool> names_member(std::string_view text, Rival rival) {
  std::optional<bool> named;
  for (const std::string_view word : words_of(text)) {
    const auto other = vocabulary().rivals.find(word);
    if (other == vocabulary().rivals.end() || other->second.family != rival.family) continue;
    if (other->second.member == rival.member) return true;
    named = false;
  }
  return named;
}

bool has_count(std::string_view text, double count, std::string_view noun) {
  const Words words = words_of(text);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const double number = small_number(words[at]).value_or(std::strtod(std::string(words[at]).c_str(), nullptr));
    if (number == 0 || !is_same_setting(number, count)) continue;
    for (std::size_t i = at + 1; i <= at + kNounReach && i < words.size() && !words[i].empty(); ++i) {
      if (is_same_noun(words[i], noun) || (is_plural(words[i]) && is_counted_in(noun, words[i]))) return true;
    }
    for (std::size_t i = at; i > 0 && at - i < kNounReach && !words[i - 1].empty(); --i) {
      if (!is_plural(words[i - 1]) && is_same_noun(words[i - 1], noun)) return true;  // a batch of 32
    }
  }
  return false;
}

}  // namespace

bool is_per(const Subject& subject, std::string_view noun) {
  return subject.is_unknown ? is_descriptive(noun) : lists_noun(subject.per, noun);
}

bool is_count_of(const Subject& subject, std::string_view noun) {
  if (subject.is_unknown) return is_noun(noun);
  return subject.counts.empty() ? seems_to_count(subject, noun) : lists_noun(subject.counts, noun);
}

bool is_share(const Subject& subject) {
  const auto divides = [](std::string_view word) { return word == "each" || word == "per" || word == "one"; };
  return !subject.per.empty() && (subject.question.empty() || std::ranges::any_of(words_of(subject.question), divides));
}

bool asks_about(const Subject& subject, std::string_view word) { return has_noun(subject.question, word); }

bool speaks_of(const Subject& subject, std::string_view noun) {
  return subject.is_unknown || asks_about(subject, noun) || lists_noun(subject.per, noun) ||
         lists_noun(subject.counts, noun) || has_noun(subject.setting, noun);
}

bool is_own_word(const Subject& subject, std::string_view word) {
  // The short words of a statement are its grammar, and may mean anything beside a number.
  constexpr std::size_t kShortestTerm = 6;
  const bool is_term = word.size() >= kShortestTerm || std::ranges::any_of(word.substr(1), is_upper);
  return !subject.is_unknown && !is_changer(word) &&
         (is_term ? speaks_of(subject, word) : asks_about(subject, word) || lists_noun(subject.counts, word));
}

bool is_contradicted(const Subject& subject, std::string_view word) {
  const auto rival = vocabulary().rivals.find(is_plural(word) ? without_plural(word) : word);
  if (rival == vocabulary().rivals.end()) return false;
  const std::optional<bool> in_question = names_member(subject.question, rival->second);
  return !in_question.value_or(names_member(subject.setting, rival->second).value_or(true));
}

bool asks_about_another(const Subject& subject, Rival kind) {
  bool names_another = false;
  for (const std::string_view word : words_of(subject.question)) {
    const std::optional<Rival> named = kind_of(word);
    if (!named || named->family != kind.family) continue;
    if (named->member == kind.member) return false;
    names_another = true;
  }
  return names_another;
}

std::optional<Rival> counted_kind(const Subject& subject) {
  const Words words = words_of(subject.question);
  const auto many = std::ranges::find(words, "many");
  return words.end() - many > 1 ? kind_of(many[1]) : std::nullopt;
}

bool is_stated(const Subject& subject, double count, std::string_view noun) {
  return has_count(subject.question, count, noun) || has_count(subject.setting, count, noun);
}

bool is_given(const Subject& subject, const Term& number) {
  return std::ranges::any_of(subject.givens, [&](const Subject::Number& given) {
    return (number.dimension == kCount || number.dimension == given.value.dimension) &&
           is_same_setting(number.value, given.value.value);
  });
}

bool is_same_setting(double one, double other) {
  const bool small_counts = one < 1000 && one == std::floor(one) && other == std::floor(other);
  return std::abs(one - other) <= (small_counts ? 0 : 0.05 * std::abs(other));
}

std::vector<std::string> guess_per(std::string_view question) {
  std::vector<std::string> nouns;
  bool open = false;
  for (const std::string_view word : words_of(question)) {
    const bool leads_to_noun =
        !is_countable(word) &&
        (is_descriptive(word) || vocabulary().determiners.contains(word) || (!word.empty() && is_digit(word[0])));
    if (open && !leads_to_noun) {
      if ((is_countable(word) && (!is_plural(word) || nouns.empty())) ||
          (!word.empty() && !is_connective(word) && !find_unit(word) && nouns.empty()))
        nouns.emplace_back(word);
      open = is_countable(word) && !is_plural(word);  // a TPU pod
    }
    open = open || word == "per" || vocabulary().distributives.contains(word) || vocabulary().singles.contains(word);
  }
  return nouns;
}

Subject::Bound guess_bound(std::string_view question) {
  std::string_view previous;
  for (const std::string_view word : words_of(question)) {
    const WordList& cues = vocabulary().bound_cues;
    if (cues.contains(word) || cues.contains(concat({previous, " ", word}))) return Subject::Bound::kEither;
    previous = word;
  }
  return Subject::Bound::kNone;
}

}  // namespace scaling
