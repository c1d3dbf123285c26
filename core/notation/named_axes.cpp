#include "core/notation/named_axes.h"

#include <algorithm>
#include <cstddef>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/notation/plain_notation.h"
#include "core/notation/sharded_array.h"

namespace scaling {
namespace {

struct AxisWord {
  std::size_t start = 0;
  std::string text;
};

bool in_axis_word(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

bool is_usual_axis(char c) { return kUsualAxes.contains(axis_letter(c)); }

/// XY, or XW, where each letter is an axis.
bool is_run_of_axes(std::string_view word) {
  return std::ranges::all_of(word, is_usual_axis) ||
         (std::ranges::all_of(word, is_upper) && std::ranges::any_of(word, is_usual_axis));
}

/// Adds the words of the subscript that starts at `at`, and returns its end.
std::size_t read_subscript(std::string_view text, std::size_t at, std::vector<AxisWord>& words) {
  while (at < text.size() && is_space(text[at])) ++at;
  const bool braced = text.substr(at).starts_with('{');
  if (braced) ++at;
  while (at < text.size()) {
    const std::size_t start = at;
    while (at < text.size() && in_axis_word(text[at])) ++at;
    if (at > start && is_letter(text[start])) {
      const std::string_view word = text.substr(start, at - start);
      const std::size_t size = is_run_of_axes(word) ? 1 : word.size();
      for (std::size_t i = 0; i < word.size(); i += size)
        words.push_back({start + i, std::string(word.substr(i, size))});
    }
    if (!braced || at == text.size() || !(text[at] == ',' || is_space(text[at]))) break;
    ++at;
  }
  return at;
}

/// Every mesh axis as it is written. Subscripts outside brackets belong to arrays' names, but for a partial sum's.
std::vector<AxisWord> axis_words(std::string_view text) {
  std::vector<AxisWord> words;
  bool in_brackets = false;
  std::string before;  // without spaces
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at++];
    if (is_among(c, '[', ']')) in_brackets = c == '[';
    if (c == '_' && (in_brackets || before.ends_with("]{U"))) at = read_subscript(text, at, words);
    if (!is_space(c)) before += c;
  }
  return words;
}

}  // namespace

LetteredText letter_axes(std::string_view written) {
  LetteredText lettered{.text = plain_notation(written).text};
  std::vector<AxisWord> words = axis_words(lettered.text);
  std::string unused(kUsualAxes);
  const auto is_usual = [](const AxisWord& word) { return word.text.size() == 1 && is_usual_axis(word.text[0]); };
  for (const AxisWord& word : words) {
    if (is_usual(word)) std::erase(unused, axis_letter(word.text[0]));
  }
  std::erase_if(words, is_usual);
  if (words.empty()) return {.text = std::string(written)};

  for (const AxisWord& word : words) {
    if (std::ranges::count(lettered.names, word.text, &NamedAxis::name) == 0) {
      if (lettered.names.size() == unused.size()) {
        refuse(ErrorCode::kLimit,
               concat({"A mesh has at most three axes here, and ", in_quotes(word.text), " would be a fourth."}));
      }
      lettered.names.push_back({word.text, unused[lettered.names.size()]});
    }
    lettered.text.replace(word.start, word.text.size(), word.text.size(), ' ');
    lettered.text[word.start] = std::ranges::find(lettered.names, word.text, &NamedAxis::name)->letter;
  }
  return lettered;
}

std::string to_text(const std::vector<NamedAxis>& names) {
  std::vector<std::string> pairs;
  pairs.reserve(names.size());
  for (const NamedAxis& axis : names) pairs.push_back(concat({axis.name, " is ", {&axis.letter, 1}}));
  return listed(pairs, "and");
}

}  // namespace scaling
