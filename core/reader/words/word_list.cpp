#include "core/reader/words/word_list.h"

#include <algorithm>

#include "core/base/json_field.h"
#include "core/base/text.h"

namespace scaling {

bool same_in_any_case(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, to_lower, to_lower);
}

bool AnyCaseOrder::operator()(std::string_view one, std::string_view other) const {
  if (one.size() != other.size()) return one.size() < other.size();
  for (std::size_t i = 0; i < one.size(); ++i) {
    const int difference = to_lower(one[i]) - to_lower(other[i]);
    if (difference != 0) return difference < 0;
  }
  return false;
}

WordList word_list(const JsonField& list) {
  WordList words;
  for (const JsonField& word : list.items()) words.insert(word.text());
  return words;
}

WordList word_list(const JsonField& file, std::string_view key) { return word_list(file.at(key)); }

std::string_view without_plural(std::string_view word) {
  return word.size() > 2 && word.back() == 's' ? word.substr(0, word.size() - 1) : word;
}

}  // namespace scaling
