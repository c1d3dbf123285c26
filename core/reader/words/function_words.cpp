#include "core/reader/words/function_words.h"

#include "core/base/json_field.h"
#include "core/language/builtins/functions.h"
#include "core/reader/words/function_words.json.h"

namespace scaling {
namespace {

WordTable<std::string> read_our_names(const JsonField& file) {
  WordTable<std::string> names;
  for (const JsonField& function : file.at("spellings").members()) {
    names.emplace(function.key(), function.key());
    for (const JsonField& spelling : function.items()) names.emplace(spelling.text(), function.key());
  }
  return names;
}

FunctionWords read_function_words() {
  const JsonField file = JsonField::parse(kFunctionWordsJson);
  return {
      .rewritten = word_list(file, "rewritten"),
      .latex = word_list(file, "latex"),
      .unbracketed = word_list(file, "unbracketed"),
      .plain = word_list(file, "plain"),
      .binding = word_list(file, "binding"),
      .our_names = read_our_names(file),
  };
}

}  // namespace

const FunctionWords& function_words() {
  static const FunctionWords kWords = read_function_words();
  return kWords;
}

std::string_view function_spelling(std::string_view word) {
  const WordTable<std::string>& names = function_words().our_names;
  const auto known = names.find(word);
  return known == names.end() ? word : known->second;
}

bool is_callable(std::string_view name) { return is_function(name) || function_words().rewritten.contains(name); }

}  // namespace scaling
