#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/sheet/givens.h"

// A reader sees W_hbm or M_free beside a sheet, and the book writes W_ici, so they may type those too.
namespace scaling {

/// The subscripted symbols of a sheet's givens, and of its chip's figures when it has just one chip.
std::vector<std::string> shown_symbols(const GivenValues& givens);

std::optional<Term> find_shown_symbol(const GivenValues& givens, std::string_view name);

}  // namespace scaling
