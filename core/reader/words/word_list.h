#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace scaling {

class JsonField;

bool same_in_any_case(std::string_view one, std::string_view other);

/// An order in which letter case does not count. It goes by length first, which settles most comparisons at once.
struct AnyCaseOrder {
  using is_transparent = void;
  bool operator()(std::string_view one, std::string_view other) const;
};

// Look-ups in these ignore letter case.
using WordList = std::set<std::string, AnyCaseOrder>;
template <class Meaning>
using WordTable = std::map<std::string, Meaning, AnyCaseOrder>;

WordList word_list(const JsonField& list);

/// Reads the list of words that is the member `key` of a data file.
WordList word_list(const JsonField& file, std::string_view key);

/// `word` without the s of a plural.
std::string_view without_plural(std::string_view word);

}  // namespace scaling
