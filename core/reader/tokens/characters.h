#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace scaling {

/// Text with each character spelled as the lexer knows it: 10⁸ as 10^(8), 𝐵 as B, a thin space as a space.
struct FoldedText {
  /// A byte with this bit set stands for a sign from token.h. The bit alone ends a word and is otherwise nothing.
  static constexpr unsigned char kSignBit = 0x80;

  std::string text;
  std::vector<std::uint32_t> origins;  // where each byte, and the end, was in the original; empty if nothing moved

  [[nodiscard]] std::uint32_t origin(std::uint32_t at) const { return origins.empty() ? at : origins[at]; }
};

FoldedText fold_characters(std::string_view text);

}  // namespace scaling
