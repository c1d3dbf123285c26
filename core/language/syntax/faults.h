#pragma once

#include <cstddef>
#include <span>

#include "core/language/syntax/lexer.h"

// Tells the author of a problem file why token `at` cannot stand where it does. Each message is enough without its span
// and suggestion, since an error in a file is shown with only the path of its field.
namespace scaling::strict {

/// Where a number, a name, text or an opening bracket was needed.
[[noreturn]] void refuse_as_operand(std::span<const Token> tokens, std::size_t at);

/// After a whole operand.
[[noreturn]] void refuse_as_operator(std::span<const Token> tokens, std::size_t at);

}  // namespace scaling::strict
