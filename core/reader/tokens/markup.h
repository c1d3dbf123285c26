#pragma once

#include <string_view>

// What the commands of LaTeX and Typst, and the library names of Python, mean to the lexer.
namespace scaling {

namespace markup {
inline constexpr char kWord = 0;            // none of the below: \max and \second are the words max and second
inline constexpr char kNothing = '0';       // \left, \displaystyle
inline constexpr char kSpace = ' ';         // \quad
inline constexpr char kWrapper = '1';       // \text{...}: only what it holds counts
inline constexpr char kTwoWrappers = '2';   // \qty{...}{...}
inline constexpr char kWithArgument = '3';  // \begin{...}: dropped, with what it holds
inline constexpr char kModule = '4';        // np.
}  // namespace markup

/// One of the above, or a sign from token.h. `command` says whether a backslash stood before the word.
char markup_meaning(std::string_view word, bool command);

/// Our name for a function that has another elsewhere: "dfrac" is "frac", "Maximum" is "max". Otherwise `word`.
std::string_view function_spelling(std::string_view word);

/// Whether a reader may call `name`, in our spelling: a built-in function, or one that the parser rewrites.
bool is_callable(std::string_view name);

}  // namespace scaling
