#pragma once

#include "core/reader/tokens/token.h"

// Refusals that more than one part of the reader makes.
namespace scaling {

[[noreturn]] void refuse_range(Span span);
[[noreturn]] void refuse_several(Span span);
/// For a word such as "doubled", where it cannot be read as arithmetic.
[[noreturn]] void refuse_wording(const Token& word);

}  // namespace scaling
