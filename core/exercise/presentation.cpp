#include "core/exercise/presentation.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/exercise/formula.h"
#include "core/exercise/layout.h"
#include "core/exercise/practice.h"
#include "core/exercise/prose.h"
#include "core/exercise/quantity.h"
#include "core/exercise/written_math.h"
#include "core/language/builtins/functions.h"
#include "core/working/mathml.h"
#include "core/working/working.h"

namespace scaling {
namespace {

Json html_list(std::span<const Json> texts, Sheet& sheet) {
  Json list = Json::array();
  for (const Json& text : texts) list.push(inline_html(text, sheet));
  return list;
}

Json given_options(const Given& given) {
  Json options = Json::array();
  const std::span<const Json> allowed = given.json->items_of("options");
  const auto offer = [&](std::string_view id, std::string_view label) {
    if (!allowed.empty() && std::ranges::none_of(allowed, [&](const Json& one) { return one.text() == id; })) return;
    options.push(Json::object({{"id", id}, {"label", label}}));
  };
  if (given.kind == Given::Kind::kChip) {
    for (const Chip& chip : chips(Edition::kBook)) offer(chip.id, chip.name);
  } else {
    for (const Dtype dtype : kDtypes) offer(name_of(dtype), name_of(dtype));
  }
  return options;
}

Json present_given(const Instance& instance, std::size_t i) {
  constexpr std::array kKinds = {"number", "chip", "dtype"};
  const Given& given = instance.problem().givens[i];
  const Json& json = *given.json;
  Json view = Json::object({{"name", given.name},
                            {"kind", kKinds[static_cast<std::size_t>(given.kind)]},
                            {"symbol_mathml", symbol_mathml(json.text_or("symbol", given.name))},
                            {"means", json.at("means").text()},
                            {"value", instance.as_json().at(given.name)},
                            {"text", given_text(given, instance.value(i))},
                            {"unit", json.text_or("unit")},
                            {"ours", json.boolean_or("ours", false)},
                            {"changed", instance.is_changed(i)},
                            {"default_text", given_text(given, read_given(given, *given.usual))}});
  if (given.kind == Given::Kind::kNumber) {
    view.set("range", json.at("range"));
  } else {
    view.set("options", given_options(given));
  }
  return view;
}

/// The catalog figures that the answers rest on.
Json present_figures(const Instance& instance) {
  const Recording recording;
  Sheet sheet(instance);
  for (const Part& part : instance.problem().parts) {
    if (part.kind < PartKind::kDesign && part.kind != PartKind::kFormula) sheet.run(part.answer);
    if (part.kind == PartKind::kFormula) Sheet(instance, typical_symbols(instance, part)).run(part.answer);
  }
  Json figures = Json::array();
  for (const UsedFigure& figure : figures_used(recording)) {
    figures.push(Json::object({{"symbol_mathml", symbol_mathml(figure.label.symbol)},
                               {"name", figure.label.name},
                               {"means", figure.label.means},
                               {"text", figure.text},
                               {"source", figure.label.source}}));
  }
  return figures;
}

std::string expects(const Part& part) {
  constexpr std::array kKinds = {"", "a formula", "one of the options", "a layout", "a sketch", "your own ticks"};
  constexpr auto kExamples = std::to_array<std::array<const char*, 2>>({{"s", "5 ms"},
                                                                        {"B", "3 GB"},
                                                                        {"FLOP", "4e12 FLOPs"},
                                                                        {"FLOP/s", "50 TFLOP/s"},
                                                                        {"B/s", "70 GB/s"},
                                                                        {"1/s", "30/s"},
                                                                        {"Hz", "3 GHz"},
                                                                        {"USD", "$20"}});
  if (part.kind != PartKind::kQuantity) return kKinds[static_cast<std::size_t>(part.kind)];
  if (part.unit == "%") return "a percentage or a fraction";
  if (part.exact && part.unit.empty()) return "an exact count";
  for (const auto& [unit, example] : kExamples) {
    if (part.unit == unit) return concat({describe(dimension_of(unit)), ", such as ", example});
  }
  return describe(dimension_of(part.unit));
}

Json present_symbol(const Problem& problem, const Entry& symbol) {
  const Json* about = symbol.json;
  if (about->is(Json::Kind::kText)) {
    const Given* given = problem.find_given(symbol.name);
    const Entry* step = find_entry(problem.steps, symbol.name);
    if (given == nullptr && step == nullptr)
      about->refuse("This is neither a given nor a step.", ErrorCode::kUnknownName);
    about = given != nullptr ? given->json : step->json;
  }
  return Json::object(
      {{"name", symbol.name}, {"symbol_mathml", symbol_mathml(symbol.name)}, {"means", about->at("means").text()}});
}

Json present_field(const Entry& field) {
  Json view = Json::object({{"name", field.name}, {"kind", "number"}, {"means", field.json->at("means").text()}});
  if (const Json* blank = field.json->find("template")) {
    view.set("kind", "array");
    view.set("template", blank->text());
  } else if (const Json* options = field.json->find("options")) {
    view.set("kind", "choice");
    view.set("options", *options);
  }
  return view;
}

Json part_summary(const Part& part) {
  return Json::object(
      {{"id", part.id}, {"kind", part.json->at("kind")}, {"asked", part.json->boolean_or("asked", true)}});
}

Json present_part(const Problem& problem, const Part& part, Sheet& givens) {
  const Json& json = *part.json;
  Json view = part_summary(part);
  view.set("asks", plain_prose(json.at("asks"), givens));
  view.set("asks_html", inline_html(json.at("asks"), givens));
  view.set("expects", expects(part));
  Json list = Json::array();
  if (part.kind == PartKind::kQuantity) {
    view.set("unit", part.unit == "%" ? "" : part.unit);
    view.set("exact", part.exact);
  } else if (part.kind == PartKind::kFormula) {
    for (const Entry& symbol : part.symbols) list.push(present_symbol(problem, symbol));
    view.set("symbols", std::move(list));
  } else if (part.kind == PartKind::kChoice) {
    for (const Json& option : json.at("options").items()) {
      list.push(Json::object({{"id", option_id(option)}, {"label", option_label(option)}}));
    }
    view.set("options", std::move(list));
  } else if (part.kind == PartKind::kDesign) {
    for (const Entry& field : part.symbols) list.push(present_field(field));
    view.set("fields", std::move(list));
  } else if (part.kind == PartKind::kHandsOn) {
    view.set("checklist_html", html_list(json.at("checklist").items(), givens));
  }
  return view;
}

}  // namespace

Json problem_summary(const Problem& problem) {
  Json view = Json::object();
  for (const char* key : {"id", "chapter", "title", "topic"}) view.set(key, problem.json->at(key).text());
  if (const Json* book = problem.json->find("book")) {
    for (const Json& fact : book->at("facts").items()) static_cast<void>(fact.text());
    view.set("book", Json::object({{"label", book->at("label").text()},
                                   {"section", book->at("section").text()},
                                   {"position", book->at("position").number()},
                                   {"facts", book->at("facts")}}));
  }
  Json& parts = view.set("parts", Json::array());
  for (const Part& part : problem.parts) parts.push(part_summary(part));
  return view;
}

Json present(const Instance& instance) {
  const Problem& problem = instance.problem();
  const Json& json = *problem.json;
  Sheet givens(instance, {}, Sheet::Sight::kGivensOnly);
  Json view = problem_summary(problem);
  if (const Json* book = json.find("book")) {
    view.set("book_url", concat({"https://jax-ml.github.io/scaling-book/", json.at("chapter").text(), "/#",
                                 book->at("section").text()}));
    view.set("answered", book->text_or("answered", "full"));
  }
  view.set("statement", plain_prose(json.at("statement"), givens));
  view.set("statement_html", block_html(json.at("statement"), givens));
  view.set("assumptions_html", html_list(json.items_of("assumptions"), givens));
  view.set("hints_html", html_list(json.items_of("hints"), givens));
  view.set("figures", present_figures(instance));
  view.set("has_practice", has_practice(problem));
  Json& given_views = view.set("givens", Json::array());
  for (std::size_t i = 0; i < problem.givens.size(); ++i) given_views.push(present_given(instance, i));
  Json& parts = view.set("parts", Json::array());
  for (const Part& part : problem.parts) parts.push(present_part(problem, part, givens));
  return view;
}

Json preview(const Instance& instance, const Part& part, std::string_view text) {
  std::string read_as(trimmed(text));
  std::string mathml = "<math>";
  if (part.kind == PartKind::kFormula) {
    append_written(mathml, read_formula_answer(instance, part, text));
  } else if (part.kind == PartKind::kQuantity) {
    const Recording recording;
    const Term value = read_answer(instance, part, text).value;
    if (value.node != 0) {
      append_expression(mathml, recording, value.node, Show::kSymbols);
      mathml += "</math><math><mo form='infix'>=</mo>";  // two elements, so that a narrow page can wrap them
    }
    const Printed printed = print(value.value, value.dimension, kFullDigits, part.unit);
    append_quantity(mathml, printed);
    read_as = joined(printed);
  } else {
    if (part.kind == PartKind::kDesign) read_as = layout_text(read_layout(instance, part, text), "; ");
    mathml += "<mtext>";
    append_escaped(mathml, read_as);
    mathml += "</mtext>";
  }
  return Json::object({{"text", read_as}, {"mathml", mathml + "</math>"}});
}

}  // namespace scaling
