#include "core/reader/tokens/markup.h"

#include <array>
#include <optional>

#include "core/base/json_field.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/reader/tokens/markup.json.h"
#include "core/reader/words/word_list.h"

namespace scaling {
namespace {

constexpr auto kRoleNames = std::to_array<Named<Markup::Role>>({
    {Markup::Role::kNothing, "nothing"},
    {Markup::Role::kSpace, "space"},
    {Markup::Role::kWrapper, "wrapper"},
    {Markup::Role::kTwoWrappers, "two_wrappers"},
    {Markup::Role::kWithArgument, "with_argument"},
    {Markup::Role::kModule, "module"},
});

void add_markup(WordTable<Markup>& table, const JsonField& section) {
  const auto add = [&](const JsonField& words, Markup markup) {
    for (const JsonField& word : words.items()) table.emplace(word.text(), markup);
  };
  for (const JsonField& row : section.at("signs").members()) add(row, {Markup::Role::kSign, sign_named_by(row)});
  for (const JsonField& row : section.at("roles").members()) {
    const std::optional<Markup::Role> role = find_named(kRoleNames, row.key());
    if (!role) row.refuse("No role has this name.");
    add(row, {*role});
  }
}

struct MarkupTables {
  WordTable<Markup> words;
  WordTable<Markup> commands;
};

MarkupTables read_markup() {
  const JsonField file = JsonField::parse(kMarkupJson);
  MarkupTables tables;
  add_markup(tables.words, file.at("anywhere"));
  add_markup(tables.commands, file.at("anywhere"));
  add_markup(tables.commands, file.at("after_backslash"));
  return tables;
}

}  // namespace

Markup find_markup(std::string_view word, bool command) {
  // Capitals are symbols: LT is L × T.
  if (!command && (word.size() < 2 || is_upper(word[1]))) return {};
  // The one command whose letter case matters: \si takes a unit, and \SI a number and a unit.
  if (command && word == "SI") return {Markup::Role::kTwoWrappers};
  static const MarkupTables kTables = read_markup();
  const WordTable<Markup>& table = command ? kTables.commands : kTables.words;
  const auto known = table.find(word);
  return known == table.end() ? Markup{} : known->second;
}

}  // namespace scaling
