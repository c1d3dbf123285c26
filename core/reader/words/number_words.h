#pragma once

#include <optional>
#include <string_view>

#include "core/reader/words/word_list.h"

namespace scaling {

/// Numbers that are written as words. The lists are in number_words.json.
struct NumberWords {
  WordList doubles;          // "twice"
  WordList ordinal_endings;  // of "1/4th"
  WordTable<double> small_numbers;
  WordTable<double> scales;
  WordTable<double> denominators;  // 3 for "third"
};

const NumberWords& number_words();

/// "zero" to "nineteen", and the tens.
std::optional<double> small_number(std::string_view word);

/// "million", "bn", "dozen", "giga", "half", "thirds".
std::optional<double> scale_word(std::string_view word);

}  // namespace scaling
