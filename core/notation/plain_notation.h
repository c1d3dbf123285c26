#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/input_error.h"

namespace scaling {

/// Notation without the markup of the book's source, or of its page as a browser copies it. Every subscript is `_X` or
/// `_{X}`, every product's sign `*`, and every arrow `->`. What is not known to be markup stays, for a parser to
/// refuse.
struct PlainNotation {
  std::string text;
  std::vector<Span> origins;  // what each byte was in the original, and then the original's end

  /// Where the bytes from `start` up to `end` came from.
  [[nodiscard]] Span origin(std::size_t start, std::size_t end) const;
};

/// Refuses only text that is past the limit on length.
PlainNotation plain_notation(std::string_view written);

}  // namespace scaling
