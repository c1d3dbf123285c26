#include "core/reader/grammar/nouns.h"

#include <algorithm>
#include <string>

#include "core/base/text.h"
#include "core/reader/words/agreement.h"
#include "core/reader/words/number_words.h"
#include "core/reader/words/unit_words.h"
#include "core/reader/words/vocabulary.h"

namespace scaling {

bool is_subjects_noun(const Cursor& in) {
  if (in.dialect() != Dialect::kAnswer || (in.expected != kCount && in.expected != kPerSecond)) return false;
  const std::string_view word = in.peek().text;
  const Subject& subject = in.names().subject();
  return is_plural(word) && !is_connective(word) && !is_changer(word) && !in.names().knows(word) &&
         is_count_of(subject, word);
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
