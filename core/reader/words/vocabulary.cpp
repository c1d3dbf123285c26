#include "core/reader/words/vocabulary.h"

#include <algorithm>
#include <array>

#include "core/base/json_field.h"
#include "core/base/named.h"
#include "core/reader/words/harmless_words.json.h"
#include "core/reader/words/noun_words.json.h"
#include "core/reader/words/vocabulary.json.h"

namespace scaling {
namespace {

constexpr auto kVocabularyLists = std::to_array<Named<WordList Vocabulary::*>>({
    {&Vocabulary::hedges, "hedges"},
    {&Vocabulary::expression_hedges, "expression_hedges"},
    {&Vocabulary::topics, "topics"},
    {&Vocabulary::modifiers, "modifiers"},
    {&Vocabulary::headings, "headings"},
    {&Vocabulary::nouns, "nouns"},
    {&Vocabulary::near_bounds, "near_bounds"},
    {&Vocabulary::lower_bounds, "lower_bounds"},
    {&Vocabulary::upper_bounds, "upper_bounds"},
    {&Vocabulary::extremes, "extremes"},
    {&Vocabulary::totals, "totals"},
    {&Vocabulary::comparatives, "comparatives"},
    {&Vocabulary::multipliers, "multipliers"},
    {&Vocabulary::negations, "negations"},
    {&Vocabulary::copulas, "copulas"},
    {&Vocabulary::consequences, "consequences"},
    {&Vocabulary::roundings, "roundings"},
    {&Vocabulary::rounding_directions, "rounding_directions"},
    {&Vocabulary::conditions, "conditions"},
    {&Vocabulary::opening_conditions, "opening_conditions"},
    {&Vocabulary::dividing_conditions, "dividing_conditions"},
    {&Vocabulary::reasons, "reasons"},
    {&Vocabulary::spreads, "spreads"},
    {&Vocabulary::exclusions, "exclusions"},
    {&Vocabulary::separators, "separators"},
    {&Vocabulary::articles, "articles"},
    {&Vocabulary::singles, "singles"},
    {&Vocabulary::distributives, "distributives"},
    {&Vocabulary::determiners, "determiners"},
    {&Vocabulary::conversions, "conversions"},
    {&Vocabulary::changers, "changers"},
    {&Vocabulary::corrections, "corrections"},
    {&Vocabulary::decreases, "decreases"},
    {&Vocabulary::batch_names, "batch_names"},
    {&Vocabulary::wholes, "wholes"},
    {&Vocabulary::bound_cues, "bound_cues"},
    {&Vocabulary::time_names, "time_names"},
    {&Vocabulary::bandwidth_names, "bandwidth_names"},
    {&Vocabulary::strict_bounds, "strict_bounds"},
    {&Vocabulary::quickenings, "quickenings"},
    {&Vocabulary::parameter_names, "parameter_names"},
    {&Vocabulary::regime_endings, "regime_endings"},
    {&Vocabulary::compute_regimes, "compute_regimes"},
    {&Vocabulary::traffic_regimes, "traffic_regimes"},
    {&Vocabulary::broad_kinds, "broad_kinds"},
});

WordTable<Rival> read_rivals(const JsonField& families) {
  WordTable<Rival> rivals;
  Rival rival;
  for (const JsonField& family : families.items()) {
    for (const JsonField& member : family.items()) {
      for (const JsonField& spelling : member.items()) rivals.emplace(spelling.text(), rival);
      ++rival.member;
    }
    ++rival.family;
  }
  return rivals;
}

Vocabulary read_vocabulary() {
  const JsonField file = JsonField::parse(kVocabularyJson);
  const JsonField harmless = JsonField::parse(kHarmlessWordsJson);
  const JsonField nouns = JsonField::parse(kNounWordsJson);
  Vocabulary words;
  for (const auto& [list, key] : kVocabularyLists) {
    words.*list = word_list(harmless.find(key) ? harmless : (nouns.find(key) ? nouns : file), key);
  }
  for (const JsonField& word : file.at("operations").members()) words.operations.emplace(word.key(), word.text());
  for (const JsonField& group : nouns.at("synonyms").items()) words.synonyms.push_back(word_list(group));
  for (const JsonField& word : nouns.at("counted_in").members()) words.counted_in.emplace(word.key(), word_list(word));
  words.rivals = read_rivals(nouns.at("rivals"));
  words.kinds = read_rivals(nouns.at("kinds"));
  return words;
}

}  // namespace

const Vocabulary& vocabulary() {
  static const Vocabulary kWords = read_vocabulary();
  return kWords;
}

bool has_singular(const WordList& words, std::string_view word) {
  return words.contains(word) || (word.ends_with('s') && words.contains(without_plural(word)));
}

bool is_countable(std::string_view word) { return has_singular(vocabulary().nouns, word); }

bool is_plural(std::string_view word) {
  return word.size() > 2 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("is");
}

bool is_noun(std::string_view word) { return is_countable(word) || has_singular(vocabulary().modifiers, word); }

bool is_descriptive(std::string_view word) { return is_noun(word) || has_singular(vocabulary().topics, word); }

bool is_connective(std::string_view word) {
  const Vocabulary& words = vocabulary();
  return has_singular(words.hedges, word) || words.copulas.contains(word) || words.conditions.contains(word) ||
         words.consequences.contains(word) || words.separators.contains(word);
}

std::optional<Rival> kind_of(std::string_view word) {
  const auto known = vocabulary().kinds.find(is_plural(word) ? without_plural(word) : word);
  return known == vocabulary().kinds.end() ? std::nullopt : std::optional(known->second);
}

bool is_changer(std::string_view word) {
  return has_singular(vocabulary().changers, word) || vocabulary().operations.contains(word) ||
         vocabulary().corrections.contains(word);
}

bool is_same_noun(std::string_view one, std::string_view other) {
  const auto has_both = [&](const WordList& group) { return has_singular(group, one) && has_singular(group, other); };
  return same_in_any_case(without_plural(one), without_plural(other)) ||
         std::ranges::any_of(vocabulary().synonyms, has_both);
}

}  // namespace scaling
