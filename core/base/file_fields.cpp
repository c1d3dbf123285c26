#include "core/base/file_fields.h"

#include <algorithm>

#include "core/base/text.h"

namespace scaling {

std::string read_word(const JsonField& field, std::string_view others) {
  constexpr std::size_t kLongest = 80;
  const std::string& word = field.text();
  const auto allowed = [&](char c) { return is_letter(c) || is_digit(c) || others.contains(c); };
  if (word.empty() || word.size() > kLongest || !std::ranges::all_of(word, allowed) ||
      !(is_letter(word[0]) || (others != "_" && is_digit(word[0])))) {
    field.refuse(concat({"Use up to 80 letters, digits and ", others, ", starting with a letter."}));
  }
  return word;
}

void refuse_repeat(const JsonField& name) { name.refuse(concat({in_quotes(name.text()), " is used twice."})); }

std::vector<JsonField> bounded(std::vector<JsonField> items, std::size_t most) {
  if (items.size() > most) {
    items[most].refuse(concat({"This list is past its limit of ", std::to_string(most), " items."}), ErrorCode::kLimit);
  }
  return items;
}

}  // namespace scaling
