#include "core/reader/grammar/nouns.h"

#include <algorithm>
#include <string>

#include "core/base/text.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/unit_words.h"
#include "core/reader/words/vocabulary.h"

namespace scaling {

bool is_likely_noun(const Cursor& in) {
  if (in.dialect() != Dialect::kAnswer || (in.expected != kCount && in.expected != kPerSecond)) return false;
  const std::string_view word = in.peek().text;
  const bool plural = word.ends_with('s') && !word.ends_with("ths");
  return word.size() > 2 && (plural || is_noun(in.peek(1).word())) && !word.contains('_') && !has_meaning(word) &&
         !in.names().knows(word) && nearest_unit(word).empty();
}

std::optional<double> scale_of_noun(std::string_view word) {
  const std::string lower = lower_case(word);
  const std::size_t stem = std::min(lower.find("tok"), lower.find("param"));
  if (stem == std::string::npos) return std::nullopt;
  const std::string_view prefix = word.substr(0, stem);
  if (same_in_any_case(prefix, "b")) return 1e9;
  return prefix.size() > 1 ? scale_word(prefix) : find_suffix(prefix);
}

}  // namespace scaling
