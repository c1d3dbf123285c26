#include "core/reader/words/unit_words.h"

#include "core/base/json_field.h"
#include "core/base/text.h"
#include "core/reader/words/unit_words.json.h"

namespace scaling {
namespace {

std::vector<std::string> read_suggestions(const JsonField& file) {
  std::vector<std::string> words;
  for (const JsonField& word : file.at("suggestions").items()) words.push_back(word.text());
  return words;
}

UnitWords read_unit_words() {
  const JsonField file = JsonField::parse(kUnitWordsJson);
  return {
      .suffixes = word_list(file, "suffixes"),
      .detached_prefixes = word_list(file, "detached_prefixes"),
      .percents = word_list(file, "percents"),
      .unclear_millions = word_list(file, "unclear_millions"),
      .rate_initials = word_list(file, "rate_initials"),
      .suggestions = read_suggestions(file),
  };
}

}  // namespace

const UnitWords& unit_words() {
  static const UnitWords kWords = read_unit_words();
  return kWords;
}

bool is_time_word(std::string_view word) {
  return word.size() > 2 && find_unit(word).value_or(Unit{}).dimension == kSeconds;
}

std::optional<double> find_suffix(std::string_view word) {
  if (!unit_words().suffixes.contains(word)) return std::nullopt;
  // In lower case, "p" could be pico, and "pi" or "mi" anything.
  if (!is_upper(word[0]) && (word.size() > 1 || word == "p")) return std::nullopt;
  return find_large_prefix(lower_case(word));
}

std::string nearest_unit(std::string_view word) { return nearest(word, unit_words().suggestions); }

}  // namespace scaling
