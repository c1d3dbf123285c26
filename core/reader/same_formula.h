#pragma once

#include <span>
#include <string>
#include <string_view>

namespace scaling {

/// Whether two formulas agree, to rounding error, at seeded points that reach both sides of every max and min.
bool same_formula(std::string_view text, std::string_view other, std::span<const std::string> symbols);

}  // namespace scaling
