#include <gtest/gtest.h>

#include "core/reader/words/function_words.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/unit_words.h"
#include "core/reader/words/vocabulary.h"

// What the reader takes for granted about its lists of words, so that an edit to one cannot quietly break it.
namespace scaling {
namespace {

void expect_among(const WordList& some, const WordList& all) {
  for (const std::string& word : some) EXPECT_TRUE(all.contains(word)) << word;
}

TEST(Words, AreFoundWholeAndInAnyCase) {
  const WordList words = {"about", "at"};
  for (const char* word : {"about", "About", "AT"}) EXPECT_TRUE(words.contains(word)) << word;
  for (const char* word : {"", "a", "abouts", "about at"}) EXPECT_FALSE(words.contains(word)) << word;
}

TEST(Words, NarrowerListsArePartsOfWiderOnes) {
  const Vocabulary& words = vocabulary();
  expect_among(words.expression_hedges, words.hedges);
  for (const WordList* list : {&words.opening_conditions, &words.dividing_conditions, &words.reasons, &words.spreads}) {
    expect_among(*list, words.conditions);
  }
  for (const auto& [word, nouns] : words.counted_in) expect_among(nouns, words.nouns);
}

TEST(Words, ThatArePassedOverCannotChangeANumber) {
  const Vocabulary& words = vocabulary();
  for (const WordList* list : {&words.hedges, &words.topics, &words.modifiers, &words.nouns, &words.conditions}) {
    for (const std::string& word : *list) {
      EXPECT_FALSE(is_changer(word) || scale_word(word) || small_number(word) || words.negations.contains(word) ||
                   words.comparatives.contains(word))
          << word;
    }
  }
}

TEST(Words, EverySuffixIsAPrefixOfUnits) {
  for (const std::string& suffix : unit_words().suffixes) EXPECT_TRUE(find_large_prefix(suffix)) << suffix;
}

TEST(Words, EverySuggestionCanBeRead) {
  for (const std::string& word : unit_words().suggestions) {
    EXPECT_TRUE(find_unit(word) || scale_word(word) || is_noun(word) || unit_words().percents.contains(word)) << word;
  }
}

TEST(Words, EveryListedFunctionCanBeCalled) {
  const FunctionWords& words = function_words();
  for (const auto& [spelling, name] : words.our_names) EXPECT_TRUE(is_callable(name)) << spelling;
  for (const WordList* list : {&words.latex, &words.unbracketed, &words.plain, &words.binding}) {
    for (const std::string& word : *list) EXPECT_TRUE(is_callable(function_spelling(word))) << word;
  }
}

}  // namespace
}  // namespace scaling
