// Registers the tutor module; wasm/tutor.ts gives it types. Large results cross as JSON text, and those of the hot
// calls as Embind values. Givens arrive as JSON text, which is "" when there are none.
#include <emscripten/bind.h>

#include <string>

#include "core/exercise/grade.h"
#include "core/exercise/library.h"
#include "core/exercise/plot.h"
#include "core/exercise/practice.h"
#include "core/exercise/presentation.h"
#include "core/exercise/solution.h"
#include "core/language/builtins/functions.h"
#include "core/reader/reading.h"
#include "core/reader/same_formula.h"
#include "core/reader/scratchpad.h"
#include "core/units/format.h"
#include "wasm/boundary.h"

namespace scaling {
namespace {

using emscripten::val;
using Text = const std::string&;

Library& library() {
  static Library problems;
  return problems;
}

Json optional_json(Text text) { return text.empty() ? Json() : Json::parse(text); }

Instance instance_of(Text id, Text givens) { return {library().at(id), optional_json(givens)}; }

val to_val(const Json& json) {
  if (json.is(Json::Kind::kText)) return val(json.text());
  if (json.is(Json::Kind::kNumber)) return val(json.number());
  if (json.is(Json::Kind::kBoolean)) return val(json.boolean());
  if (json.is(Json::Kind::kNull)) return val::null();
  if (json.is(Json::Kind::kArray)) {
    val array = val::array();
    int index = 0;
    for (const Json& item : json.items()) array.set(index++, to_val(item));
    return array;
  }
  val object = val::object();
  for (const Json& member : json.members()) object.set(member.key(), to_val(member));
  return object;
}

/// The result of `work`, or `{ fault }` with its span in `text`.
template <class Work>
val value_reply(std::string_view text, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    return to_val(Json::object({{"fault", fault_json(error, text)}}));
  }
}

Json grade_json(const Grade& grade, std::string_view text) {
  constexpr std::array kVerdicts = {"right", "close", "wrong", "unreadable"};
  Json json =
      Json::object({{"verdict", kVerdicts[static_cast<std::size_t>(grade.verdict)]}, {"message", grade.message}});
  Json& slips = json.set("slips", Json::array());
  for (const Slip& slip : grade.slips) slips.push(Json::object({{"id", slip.id}, {"message", slip.message}}));
  Json& carried = json.set("carried_from", Json::array());
  for (const std::string_view part : grade.carried_from) carried.push(part);
  if (grade.fault) json.set("fault", fault_json(*grade.fault, text));
  if (!grade.report.is(Json::Kind::kNull)) json.set("report", grade.report);
  return json;
}

Json scratchpad_json(std::string_view text, Scope& scope) {
  Json lines = Json::array();
  for (const ScratchLine& line : run_scratchpad(text, scope)) {
    const std::string_view written = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(written.size() + 1, text.size()));
    Json& json = lines.push(Json::object());
    if (!line.name.empty()) json.set("name", line.name);
    if (line.error) json.set("fault", fault_json(*line.error, written));
    if (line.value) json.set("text", line.text);
    if (!line.value || !line.value->is_number()) continue;
    json.set("value", line.value->number().value);
    json.set("unit", base_unit(line.value->number().dimension));
  }
  return lines;
}

Json functions_json() {
  Json list = Json::array();
  for (const FunctionGroup& group : function_groups()) {
    for (const auto& function : group.functions) {
      list.push(Json::object({{"name", function->name},
                              {"group", group.title},
                              {"parameters", parameters_text(function->parameters)},
                              {"summary", function->summary}}));
    }
  }
  return list;
}

val check(Text id, Text part, Text text, Text givens, Text earlier) {
  return value_reply({}, [&] {
    const Instance instance = instance_of(id, givens);
    return to_val(grade_json(grade(instance, instance.problem().part(part), text, optional_json(earlier)), text));
  });
}

std::string preview_text(Text id, Text part_id, Text text, Text givens) {
  return reply([&] {
    const Instance instance = instance_of(id, givens);
    const Part& part = instance.problem().part(part_id);
    try {
      return preview(instance, part, text);
    } catch (const InputError& error) {
      return Json::object({{"fault", fault_json(error, text)}});
    }
  });
}

val read(Text text, Text unit) {
  return value_reply(text, [&] {
    Scope nothing;
    return val(read_quantity(text, dimension_of(unit), nothing).value.value);
  });
}

val evaluate_text(Text text) {
  return value_reply(text, [&] {
    Scope nothing;
    const Value result = evaluate(read_expression(text, nothing), nothing);
    val pair = val::array();
    pair.set(0, result.number().value);
    pair.set(1, base_unit(result.number().dimension));
    return pair;
  });
}

val same_formula_text(Text text, Text other, Text symbols) {
  return value_reply({}, [&] {
    const Json list = Json::parse(symbols);
    std::vector<std::string> names;
    for (const Json& name : list.items()) names.push_back(name.text());
    return val(same_formula(text, other, names));
  });
}

std::string scratchpad(Text text, Text id, Text givens) {
  return reply([&] {
    Scope nothing;
    if (id.empty()) return scratchpad_json(text, nothing);
    const Instance instance = instance_of(id, givens);
    Sheet visible(instance, {}, Sheet::Sight::kGivensOnly);
    return scratchpad_json(text, visible);
  });
}

/// A view of the reply's UTF-8, good until the next call. Embind would scan a string this long byte by byte.
val solve_bytes(Text id, Text givens) {
  static std::string text;
  text = reply([&] { return solve(instance_of(id, givens)); });
  return val(emscripten::typed_memory_view(text.size(), text.data()));
}

std::string plot_text(Text id, Text part, Text givens) {
  return reply([&] { return plot(instance_of(id, givens), library().at(id).part(part)); });
}

EMSCRIPTEN_BINDINGS(tutor) {
  using emscripten::function;
  function("addProblem", +[](Text file) { return reply([&] { return problem_summary(library().add(file)); }); });
  function("problem", +[](Text id, Text givens) { return reply([&] { return present(instance_of(id, givens)); }); });
  function("solve", solve_bytes);
  function("practice", +[](Text id, double seed) { return reply([&] { return practice(library().at(id), seed); }); });
  function("format", +[](Text unit, double value) { return reply([&] { return Json(format(value, unit)); }); });
  function("functions", +[] { return reply(functions_json); });
  function("check", check);
  function("preview", preview_text);
  function("plot", plot_text);
  function("read", read);
  function("evaluate", evaluate_text);
  function("sameFormula", same_formula_text);
  function("scratchpad", scratchpad);
}

}  // namespace
}  // namespace scaling
