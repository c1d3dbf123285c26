#include "core/reader/words/unit_words.h"

#include <vector>

#include "core/base/text.h"

namespace scaling {

bool is_time_word(std::string_view word) {
  return word.size() > 2 && find_unit(word).value_or(Unit{}).dimension == kSeconds;
}

std::optional<double> find_suffix(std::string_view word) {
  if (word.empty() || word.size() > 2 || (word.size() == 2 && !is_upper(word[0]))) return std::nullopt;
  if (!std::string_view("kKmMgGtTP").contains(word[0])) return std::nullopt;
  return find_large_prefix(lower_case(word));
}

std::string nearest_unit(std::string_view word) {
  std::vector<std::string> known;
  std::string_view words =
      "ms us ns seconds milliseconds microseconds nanoseconds minutes hours days years bytes kB MB GB TB kilobytes "
      "megabytes gigabytes terabytes FLOPs GFLOPs TFLOPs PFLOPs MHz GHz thousand million billion trillion percent "
      "tokens chips parameters ";
  for (std::size_t end = 0; !words.empty(); words.remove_prefix(end + 1)) {
    end = words.find(' ');
    known.emplace_back(words.substr(0, end));
  }
  return nearest(word, known);
}

}  // namespace scaling
