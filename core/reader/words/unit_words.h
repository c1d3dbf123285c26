#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/reader/words/word_list.h"
#include "core/units/unit_names.h"

namespace scaling {

/// What readers write with a unit, or for one. Units themselves are in core/units. The lists are in unit_words.json.
struct UnitWords {
  WordList suffixes;                     // prefixes that may stand alone after a number: 70k
  WordList detached_prefixes;            // may stand apart from their unit: "milli seconds"
  WordList percents;                     // stand for %
  WordList unclear_millions;             // could be minutes or milliseconds where a time is expected
  WordList rate_initials;                // tokens, queries or requests in "235 t/s"
  std::vector<std::string> suggestions;  // for a misspelt word; of two as near, the first is offered
};

const UnitWords& unit_words();

/// Whether it is a unit of time that could not be a symbol: "sec" and "days", but not "s" or "d".
bool is_time_word(std::string_view word);

/// The factor of a prefix that stands alone after a number: "k", "M", "Gi".
std::optional<double> find_suffix(std::string_view word);

/// The unit or number word that `word` is most likely a misspelling of, or "".
std::string nearest_unit(std::string_view word);

}  // namespace scaling
