#include <algorithm>
#include <array>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/exercise/blame.h"
#include "core/exercise/problem.h"
#include "core/language/syntax/parser.h"
#include "core/units/format.h"

namespace scaling {
namespace {

Code read_code(const Json* json) {
  if (json == nullptr) return {};
  const std::string& text = json->text();
  return {blaming(*json, [&] { return parse_strict(text); }), json};
}

std::span<const Json> bounded(std::span<const Json> items, std::size_t most = limits::kListedInProblem) {
  if (items.size() > most) {
    items[most].refuse(concat({"This list is past its limit of ", std::to_string(most), " items."}), ErrorCode::kLimit);
  }
  return items;
}

/// Letters, digits and the characters in `others`.
const std::string& read_word(const Json& json, std::string_view others) {
  constexpr std::size_t kLongest = 80;
  const std::string& word = json.text();
  const auto allowed = [&](char c) { return is_letter(c) || is_digit(c) || others.contains(c); };
  if (word.empty() || word.size() > kLongest || !std::ranges::all_of(word, allowed) ||
      !(is_letter(word[0]) || (others != "_" && is_digit(word[0])))) {
    json.refuse(concat({"Use up to 80 letters, digits and ", others, ", starting with a letter."}));
  }
  return word;
}

[[noreturn]] void refuse_repeat(const Json& name) { name.refuse(concat({in_quotes(name.text()), " is used twice."})); }

/// Objects that each have a `name_key` and an expression under `code_key`.
std::vector<Entry> read_entries(std::span<const Json> items, std::string_view name_key, std::string_view code_key,
                                std::string_view all_keys) {
  std::vector<Entry> entries;
  for (const Json& item : bounded(items, limits::kSheetSteps)) {
    item.allow_only(all_keys);
    const Json& name = item.at(name_key);
    if (name_key == "name" && find_entry(entries, read_word(name, "_")) != nullptr) refuse_repeat(name);
    if (const Json* unit = item.find("unit")) blaming(*unit, [&] { return dimension_of(unit->text()); });
    entries.push_back({name.text(), read_code(&item.at(code_key)), &item});
  }
  return entries;
}

std::vector<Entry> read_steps(const Json& owner) {
  return read_entries(owner.items_of("steps"), "name", "value", "name symbol means value unit");
}

std::vector<Entry> read_constraints(const Json& owner) {
  return read_entries(owner.items_of("constraints"), "message", "holds", "holds message field");
}

/// An object whose members are expressions.
std::vector<Entry> read_assignments(const Json* object) {
  std::vector<Entry> entries;
  if (object == nullptr) return entries;
  for (const Json& member : bounded(object->members())) entries.push_back({member.key(), read_code(&member), &member});
  return entries;
}

Given read_given(const Json& json) {
  Given given;
  given.json = &json;
  given.name = read_word(json.at("name"), "_");
  given.practice = read_code(json.find("practice"));
  if (const Json* chip = json.find("chip")) {
    given.usual = chip;
    given.kind = Given::Kind::kChip;
    json.allow_only("name symbol means ours practice chip options");
  } else if (const Json* dtype = json.find("dtype")) {
    given.usual = dtype;
    given.kind = Given::Kind::kDtype;
    json.allow_only("name symbol means ours practice dtype options");
  } else {
    json.allow_only("name symbol means ours practice value unit range whole");
    given.usual = &json.at("value");
    const std::span<const Json> range = json.at("range").items();
    if (range.size() != 2 || range[0].number() > range[1].number()) json.at("range").refuse("A range is [low, high].");
    if (const Json* unit = json.find("unit")) blaming(*unit, [&] { return dimension_of(unit->text()); });
  }
  return given;
}

MistakeSet read_mistake(const Json& id) {
  if (const std::optional<Mistake> mistake = find_mistake(id.text())) return only(*mistake);
  std::vector<std::string> ids;
  ids.reserve(kMistakes.size());
  for (const MistakeInfo& known : kMistakes) ids.emplace_back(known.id);
  id.refuse(concat({"There is no such common slip; there are ", listed(ids, "and"), "."}), ErrorCode::kUnknownName);
}

std::vector<Variation> read_variations(const Json& owner, std::string_view key, std::string_view all_keys) {
  std::vector<Variation> variations;
  for (const Json& json : bounded(owner.items_of(key))) {
    json.allow_only(all_keys);
    Variation& variation = variations.emplace_back();
    if (key == "slips") variation.id = read_word(json.at("id"), "-");
    variation.message = json.at(key == "slips" ? "message" : "when").text();
    variation.answer = read_code(json.find("answer"));
    variation.written = read_code(json.find("written"));
    variation.set = read_assignments(json.find("set"));
    for (const Json& id : json.items_of("assume")) variation.assume |= read_mistake(id);
    if (!variation.answer && variation.set.empty() && variation.assume == 0) {
      json.refuse("Say what differs, with answer, set or assume.", ErrorCode::kMissing);
    }
  }
  return variations;
}

void read_formula(const Json& json, Part& part) {
  for (const Json& symbol : bounded(json.at("symbols").items(), limits::kFormulaSymbols)) {
    if (symbol.is(Json::Kind::kText)) {
      part.symbols.push_back({read_word(symbol, "_"), read_code(&symbol), &symbol});
    } else {
      part.symbols.push_back(std::move(read_entries({&symbol, 1}, "name", "typical", "name means typical")[0]));
    }
  }
  part.constants = read_assignments(json.find("constants"));
  part.written = read_code(json.find("written"));
  part.condition = read_code(json.find("where"));
}

void read_design(const Json& json, Part& part) {
  part.symbols = read_entries(bounded(json.at("fields").items(), limits::kFormulaSymbols), "name", "candidates",
                              "name means candidates template options");
  if (part.symbols.empty()) json.at("fields").refuse("A design needs at least one field.");
  part.steps = read_steps(json);
  part.constraints = read_constraints(json);
  part.rows = read_entries(json.items_of("report"), "label", "value", "label value unit");
  part.answer = read_code(&json.at(json.find("maximize") != nullptr ? "maximize" : "minimize"));
  part.condition = read_code(json.find("good_enough"));
}

void read_plot(const Json& json, Part& part) {
  json.at("x").allow_only("name label unit scale from to");
  json.at("y").allow_only("label unit scale");
  part.from = read_code(&json.at("x").at("from"));
  part.to = read_code(&json.at("x").at("to"));
  part.rows = read_entries(bounded(json.at("series").items()), "label", "value", "label value");
}

Part read_part(const Json& json) {
  constexpr std::array<std::array<const char*, 2>, 6> kKinds = {{
      {"quantity", "answer alternatives slips unit exact"},
      {"formula", "answer alternatives slips symbols constants where written"},
      {"choice", "answer alternatives slips options"},
      {"design", "fields steps constraints report minimize maximize tolerance good_enough"},
      {"plot", "x y series"},
      {"hands-on", "checklist"},
  }};
  std::size_t kind = 0;
  while (json.at("kind").text() != kKinds[kind][0]) {
    if (++kind == kKinds.size()) json.at("kind").refuse("Use quantity, formula, choice, design, plot or hands-on.");
  }
  json.allow_only(concat({"id kind asks asked book ", kKinds[kind][1]}));
  if (const Json* book = json.find("book")) book->allow_only("value erratum");

  Part part;
  part.json = &json;
  part.id = read_word(json.at("id"), "-_");
  part.kind = static_cast<PartKind>(kind);
  part.unit = json.text_or("unit");
  if (const Json* unit = json.find("unit")) blaming(*unit, [&] { return dimension_of(part.unit); });
  part.exact = json.boolean_or("exact", false);
  part.alternatives =
      read_variations(json, "alternatives",
                      part.kind == PartKind::kFormula ? "when answer set assume written" : "when answer set assume");
  part.slips = read_variations(json, "slips", "id message answer set assume");
  if (part.kind < PartKind::kDesign) part.answer = read_code(&json.at("answer"));
  if (part.kind == PartKind::kFormula) read_formula(json, part);
  if (part.kind == PartKind::kDesign) read_design(json, part);
  if (part.kind == PartKind::kPlot) read_plot(json, part);
  return part;
}

void check_format(const Json& json) {
  if (!json.is(Json::Kind::kObject)) json.refuse("A problem file holds one JSON object.");
  const Json& format = json.at("format");
  if (format.number() != kProblemFormat) {
    format.refuse(concat({"This release reads format 1, not ", format_plain(format.number()), "."}));
  }
  json.allow_only(
      "$schema format id chapter title topic book statement assumptions hints solution givens constraints premise "
      "steps slips parts");
  if (const Json* book = json.find("book")) book->allow_only("label section position facts answered");
  if (json.at("hints").items().size() != 3) json.at("hints").refuse("Give three: a nudge, the rule and a first step.");
}

}  // namespace

Problem read_problem(std::string_view json_text) {
  Problem problem;
  problem.json = std::make_unique<const Json>(Json::parse(json_text));
  const Json& json = *problem.json;
  check_format(json);
  problem.id = read_word(json.at("id"), "-_.");
  read_word(json.at("chapter"), "-_");
  for (const Json& item : bounded(json.items_of("givens"))) {
    Given given = read_given(item);
    if (problem.find_given(given.name) != nullptr) refuse_repeat(item.at("name"));
    problem.givens.push_back(std::move(given));
  }
  problem.constraints = read_constraints(json);
  for (const Json& item : bounded(json.items_of("premise"))) problem.premise.push_back(read_code(&item));
  problem.steps = read_steps(json);
  for (const Entry& step : problem.steps) {
    if (problem.find_given(step.name) != nullptr) refuse_repeat(step.json->at("name"));
  }
  problem.slips = read_variations(json, "slips", "id message set assume");
  for (const Json& item : bounded(json.at("parts").items())) {
    Part part = read_part(item);
    if (std::ranges::find(problem.parts, part.id, &Part::id) != problem.parts.end()) refuse_repeat(item.at("id"));
    problem.parts.push_back(std::move(part));
  }
  if (problem.parts.empty()) json.at("parts").refuse("A problem needs at least one part.");
  return problem;
}

}  // namespace scaling
