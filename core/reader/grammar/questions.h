#pragma once

#include "core/reader/tokens/token.h"

// Refusals that more than one part of the reader makes.
namespace scaling {

[[noreturn]] void refuse_range(Span span);
[[noreturn]] void refuse_several(Span span);
/// For an unknown word where a unit could stand.
[[noreturn]] void refuse_unit(const Token& word, std::string_view typed);

}  // namespace scaling
