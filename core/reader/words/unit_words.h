#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/units/unit_names.h"

namespace scaling {

/// Whether it is a unit of time that could not be a symbol: "sec" and "days", but not "s" or "d".
bool is_time_word(std::string_view word);

/// The factor of a prefix that stands alone after a number: "k", "M", "Gi".
std::optional<double> find_suffix(std::string_view word);

/// The unit or number word that `word` is most likely a misspelling of, or "".
std::string nearest_unit(std::string_view word);

}  // namespace scaling
