#include "core/reader/words/number_words.h"

#include "core/base/json_field.h"
#include "core/reader/words/number_words.json.h"

namespace scaling {
namespace {

WordTable<double> number_table(const JsonField& file, std::string_view key) {
  WordTable<double> table;
  for (const JsonField& word : file.at(key).members()) table.emplace(word.key(), word.number());
  return table;
}

std::optional<double> number_in(const WordTable<double>& table, std::string_view word) {
  const auto known = table.find(word);
  return known == table.end() ? std::nullopt : std::optional(known->second);
}

NumberWords read_number_words() {
  const JsonField file = JsonField::parse(kNumberWordsJson);
  return {
      .doubles = word_list(file, "doubles"),
      .ordinal_endings = word_list(file, "ordinal_endings"),
      .small_numbers = number_table(file, "small_numbers"),
      .scales = number_table(file, "scales"),
      .denominators = number_table(file, "denominators"),
  };
}

}  // namespace

const NumberWords& number_words() {
  static const NumberWords kWords = read_number_words();
  return kWords;
}

std::optional<double> small_number(std::string_view word) { return number_in(number_words().small_numbers, word); }

std::optional<double> scale_word(std::string_view word) {
  const std::string_view singular = without_plural(word);
  if (const std::optional<double> parts = number_in(number_words().denominators, singular)) return 1 / *parts;
  return number_in(number_words().scales, singular);
}

}  // namespace scaling
