#include "core/exercise/marking/labels.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/exercise/marking/label_words.json.h"
#include "core/reader/words/word_list.h"

namespace scaling::marking {
namespace {

struct LabelWords {
  WordList answer;      // say no more than that this is the result
  WordList measure;     // say what kind of quantity it is, and not which
  WordList count;       // say that it is a number of things
  WordList share;       // one of many
  WordList whole;       // all of them together
  WordList unfinished;  // a value that a small factor is still to be applied to
};

const LabelWords& label_words() {
  static const LabelWords kWords = [] {
    const JsonField file = JsonField::parse(kLabelWordsJson);
    return LabelWords{word_list(file, "answer"), word_list(file, "measure"), word_list(file, "count"),
                      word_list(file, "share"),  word_list(file, "whole"),   word_list(file, "unfinished")};
  }();
  return kWords;
}

/// "kvBytes_per chip" is kv, byte, per and chip. A share keeps its plural: `chips` is no chip's share.
WordList words_in(std::string_view text) {
  std::string spaced;
  for (const char letter : text) {
    if (is_upper(letter) && !spaced.empty() && !is_upper(spaced.back())) spaced += ' ';
    spaced += is_letter(letter) || is_digit(letter) ? letter : ' ';
  }
  WordList words;
  for (const std::string& word : split(spaced, ' ')) {
    const std::string_view singular = without_plural(word);
    words.emplace(label_words().share.contains(singular) ? word : singular);
  }
  return words;
}

}  // namespace

Intent intent_of(std::string_view label, const Misstep& misstep) {
  // A share or a total is off by a count of chips or layers. A factor of 2 is more often a dtype.
  constexpr double kLeastCount = 2.5;
  const WordList words = words_in(label);
  const WordList names = words_in(misstep.names);
  const WordList described = words_in(concat({misstep.names, " ", misstep.means}));
  const auto has = [&](const WordList& list, bool as_the_step_does) {
    return std::ranges::any_of(words, [&](const std::string& word) {
      return list.contains(word) && described.contains(word) == as_the_step_does;
    });
  };
  const double ratio = std::abs(misstep.wrong / misstep.right);
  const WordList& explains = ratio < 1 ? label_words().share : label_words().whole;
  const WordList& belies = ratio < 1 ? label_words().whole : label_words().share;
  const bool by_a_count = misstep.lost_constant == 0 && (misstep.omits || std::max(ratio, 1 / ratio) > kLeastCount);
  if (has(label_words().unfinished, false) || (by_a_count && has(explains, false))) return Intent::kSomethingElse;
  const auto has_any = [&](const WordList& list) { return has(list, true) || has(list, false); };
  const auto all_among = [&](const WordList& list) {
    return !words.empty() && std::ranges::all_of(words, [&](const std::string& word) { return list.contains(word); });
  };
  // Plain "flops" is a true name for all the work, though our step of that name may be one chip's.
  if (misstep.dimension == kFlops && by_a_count && ratio > 1 && all_among(label_words().measure))
    return Intent::kSomethingElse;
  if (all_among(names) || (misstep.is_step && has(belies, true))) return Intent::kTheStep;
  if (misstep.dimension != kCount && has_any(label_words().count) && !has_any(label_words().measure)) {
    return Intent::kSomethingElse;
  }
  const bool says_which = label.size() > 2 && !all_among(label_words().measure);
  return says_which && all_among(described) ? Intent::kLikeTheStep : Intent::kUnstated;
}

bool calls_itself_the_answer(std::string_view label, const Part& part) {
  const WordList names = words_in(concat({part.id, " ", part.answer.expression.text}));
  return std::ranges::all_of(words_in(label), [&](const std::string& word) {
    return names.contains(word) || label_words().answer.contains(word);
  });
}

}  // namespace scaling::marking
