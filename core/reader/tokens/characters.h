#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/reader/tokens/signs.h"

namespace scaling {

/// Text with each character spelled as the lexer knows it: 10⁸ as 10^(8), 𝐵 as B, a thin space as a space.
/// The spellings are in characters.json.
struct FoldedText {
  /// The one byte of `text` that is not ASCII. It ends a word, and stands for the sign at its place in `signs`, if any.
  static constexpr char kSignMark = '\x80';

  std::string text;
  // Both are empty if the original was ASCII.
  std::vector<Sign> signs;
  std::vector<std::uint32_t> origins;  // where each byte, and the end, was in the original

  [[nodiscard]] std::uint32_t origin(std::uint32_t at) const { return origins.empty() ? at : origins[at]; }
};

FoldedText fold_characters(std::string_view text);

}  // namespace scaling
