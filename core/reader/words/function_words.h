#pragma once

#include <string>
#include <string_view>

#include "core/reader/words/word_list.h"

namespace scaling {

/// What the reader knows of functions, by our names for them. The lists are in function_words.json.
struct FunctionWords {
  WordList rewritten;                // no functions of the language: the parser makes operators of them
  WordList latex;                    // may take their arguments as LaTeX does: \sqrt[3]{N}
  WordList unbracketed;              // as typed, need no bracket: "sqrt N"
  WordList plain;                    // give a plain number for plain numbers
  WordList binding;                  // their first argument is a new name
  WordTable<std::string> our_names;  // by any spelling
};

const FunctionWords& function_words();

/// Our name for a function that has another elsewhere: "dfrac" is "frac", "Maximum" is "max". Otherwise `word`.
std::string_view function_spelling(std::string_view word);

/// Whether a reader may call `name`, in our spelling: a function of the language, or one that the parser rewrites.
bool is_callable(std::string_view name);

}  // namespace scaling
