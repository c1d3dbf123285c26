#include "core/sheet/article.h"

#include <algorithm>

#include "core/base/text.h"

namespace scaling {
namespace {

/// Eight, eleven and eighteen, alone or as so many thousands or millions.
bool number_starts_with_vowel(std::string_view text) {
  const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  return text[0] == '8' || (digits % 3 == 2 && (text.starts_with("11") || text.starts_with("18")));
}

bool starts_with_vowel(std::string_view text) {
  if (is_digit(text[0])) return number_starts_with_vowel(text);
  // H100 and fp8 are spelt out, and the names of these letters start with a vowel.
  const bool spelt_out = text.size() == 1 || !is_letter(text[1]) || is_upper(text[1]) || text.starts_with("fp");
  return std::string_view(spelt_out ? "aefhilmnorsx" : "aeiou").contains(to_lower(text[0]));
}

}  // namespace

void suit_article(std::string& prose, std::string_view next) {
  if (next.empty() || !prose.ends_with(' ')) return;
  const std::size_t start = prose.find_last_of(" >(", prose.size() - 2) + 1;
  const std::string_view word = std::string_view(prose).substr(start);
  // Within a sentence, a capital A is the name of an array.
  const bool opens_sentence = start < 2 || prose[start - 1] == '>' || is_among(prose[start - 2], '.', '?', '!');
  if (word != "a " && word != "an " && word != "An " && (word != "A " || !opens_sentence)) return;
  prose.resize(start + 1);
  prose += starts_with_vowel(next) ? "n " : " ";
}

}  // namespace scaling
