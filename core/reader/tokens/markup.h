#pragma once

#include <cstdint>
#include <string_view>

#include "core/reader/tokens/signs.h"

// What the commands of LaTeX and Typst, and the library names of Python, mean to the lexer. They are in markup.json.
namespace scaling {

struct Markup {
  enum class Role : std::uint8_t {
    kWord,          // not markup: \max and \second are the words max and second
    kSign,          // \times
    kNothing,       // \left, \displaystyle
    kSpace,         // \quad
    kWrapper,       // \text{...}: only what it holds counts
    kTwoWrappers,   // \qty{...}{...}
    kWithArgument,  // \begin{...}: dropped, with what it holds
    kModule,        // np.
  };

  Role role = Role::kWord;
  Sign sign = Sign::kNone;
};

/// `command` says whether a backslash stood before the word.
Markup find_markup(std::string_view word, bool command);

}  // namespace scaling
