#include "core/reader/words/vocabulary.h"

#include "core/base/json_field.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/vocabulary.json.h"

namespace scaling {
namespace {

Vocabulary read_vocabulary() {
  const JsonField file = JsonField::parse(kVocabularyJson);
  return {
      .hedges = word_list(file, "hedges"),
      .expression_hedges = word_list(file, "expression_hedges"),
      .labels = word_list(file, "labels"),
      .extremes = word_list(file, "extremes"),
      .copulas = word_list(file, "copulas"),
      .consequences = word_list(file, "consequences"),
      .roundings = word_list(file, "roundings"),
      .rounding_directions = word_list(file, "rounding_directions"),
      .conditions = word_list(file, "conditions"),
      .opening_conditions = word_list(file, "opening_conditions"),
      .dividing_conditions = word_list(file, "dividing_conditions"),
      .shares = word_list(file, "shares"),
      .afterthoughts = word_list(file, "afterthoughts"),
      .comparatives = word_list(file, "comparatives"),
      .separators = word_list(file, "separators"),
      .articles = word_list(file, "articles"),
      .distributives = word_list(file, "distributives"),
      .conversions = word_list(file, "conversions"),
      .arithmetic = word_list(file, "arithmetic"),
      .nouns = word_list(file, "nouns"),
      .not_nouns = word_list(file, "not_nouns"),
  };
}

}  // namespace

const Vocabulary& vocabulary() {
  static const Vocabulary kWords = read_vocabulary();
  return kWords;
}

bool is_noun(std::string_view word) {
  const WordList& nouns = vocabulary().nouns;
  return nouns.contains(word) || (word.ends_with('s') && nouns.contains(without_plural(word)));
}

bool is_arithmetic(std::string_view word) { return scale_word(word) || vocabulary().arithmetic.contains(word); }

bool has_meaning(std::string_view word) {
  const Vocabulary& words = vocabulary();
  const std::string_view singular = without_plural(word);
  return words.hedges.contains(word) || words.hedges.contains(singular) || words.copulas.contains(word) ||
         words.conditions.contains(word) || words.afterthoughts.contains(word) || words.not_nouns.contains(word) ||
         is_arithmetic(word) || is_arithmetic(singular) || small_number(singular);
}

}  // namespace scaling
