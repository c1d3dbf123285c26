#include "core/language/eval/function_file.h"

#include <algorithm>
#include <array>
#include <memory>

#include "core/base/file_fields.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/builtins/chip_value.h"
#include "core/language/eval/defined_function.h"
#include "core/language/syntax/parser.h"

namespace scaling {
namespace {

struct ParameterTypeName {
  std::string_view name;
  Parameter::Type type;
  std::string_view description;
};

constexpr auto kParameterTypes = std::to_array<ParameterTypeName>({
    {"count", Parameter::Type::kCount},
    {"whole", Parameter::Type::kWhole},
    {"chip", Parameter::Type::kObject, ValueTraits<Chip>::kDescription},
    {"dtype", Parameter::Type::kObject, ValueTraits<Dtype>::kDescription},
    {"text", Parameter::Type::kObject, ValueTraits<std::string>::kDescription},
    {"list", Parameter::Type::kObject, ValueTraits<List>::kDescription},
    {"any", Parameter::Type::kAnything},
});

/// Refuses whatever `work` does as a fault of `field`.
template <class Work>
auto as_fault_of(const JsonField& field, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    field.refuse(error.message, error.code);
  }
}

class FunctionReader {
 public:
  FunctionReader(const JsonField& json, FunctionOwner owner, const FunctionTable& before, DefinedFunction& function)
      : json_(json), owner_(owner), before_(before), function_(function) {}

  void read() {
    json_.allow_only(
        {"name", "summary", "source", "example", "parameters", "steps", "constraints", "result", "results", "gives"});
    function_.definition = json_;
    function_.name = read_name(json_.at("name"));
    if (before_.holds(function_.name)) refuse_repeat(json_.at("name"));
    function_.summary = json_.at("summary").text();
    for (const JsonField& parameter : bounded(json_.at("parameters").items(), limits::kFunctionParameters)) {
      read_parameter(parameter);
    }
    for (const JsonField& step : bounded(json_.items_of("steps"))) read_step(step);
    for (const JsonField& constraint : bounded(json_.items_of("constraints"))) read_constraint(constraint);
    read_results();
    read_example();
  }

 private:
  using Formula = DefinedFunction::Formula;

  void read_parameter(const JsonField& json) {
    json.allow_only({"name", "type", "unit", "default", "optional"});
    Parameter parameter = read_type(json);
    const std::optional<JsonField> usual = json.find("default");
    if (usual || json.boolean_or("optional", false)) {
      parameter = parameter.optional();
    } else if (!function_.parameters.empty() && function_.parameters.back().occurs != Parameter::Occurs::kOnce) {
      json.refuse("The parameters that may be left out come last.");
    }
    function_.defaults.push_back(usual ? std::optional(read_formula(*usual)) : std::nullopt);
    parameter.name = declare(json.at("name"));
    function_.parameters.push_back(parameter);
  }

  [[nodiscard]] Parameter read_type(const JsonField& parameter) const {
    if (parameter.has("type") == parameter.has("unit")) parameter.refuse("Give either a type or a unit.");
    if (const std::optional<JsonField> unit = parameter.find("unit")) {
      if (unit->text().empty()) unit->refuse("For a plain number, give the type count, whole or any.");
      return measured({}, read_unit(*unit), unit->text());
    }
    const JsonField type = parameter.at("type");
    for (const ParameterTypeName& known : kParameterTypes) {
      if (known.name == type.text()) return {.type = known.type, .description = known.description};
    }
    const Function* maker = before_.find(type.text());
    if (maker == nullptr || maker->gives.empty()) {
      type.refuse(
          "Use count, whole, chip, dtype, text, list, any, or the function that makes the value, such as slice.",
          ErrorCode::kUnknownName);
    }
    return {.type = Parameter::Type::kObject, .description = maker->gives};
  }

  void read_step(const JsonField& json) {
    json.allow_only({"name", "symbol", "means", "value", "unit"});
    Formula value = read_formula(json.at("value"));
    const std::string_view name = declare(json.at("name"));
    if (const std::optional<JsonField> unit = json.find("unit")) read_unit(*unit);
    function_.steps.push_back({.name = name,
                               .value = std::move(value),
                               .symbol = json.text_or("symbol", name),
                               .means = json.text_or("means"),
                               .unit = json.text_or("unit")});
  }

  void read_constraint(const JsonField& json) {
    json.allow_only({"holds", "message"});
    DefinedFunction::Constraint constraint{.holds = read_formula(json.at("holds"))};
    const JsonField message = json.at("message");
    std::string_view rest = message.text();
    for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
      const std::size_t close = rest.find('}', open);
      if (close == std::string_view::npos) message.refuse("A { has no partner.", ErrorCode::kSyntax);
      constraint.message.push_back(
          {rest.substr(0, open), read_formula(message, rest.substr(open + 1, close - open - 1))});
      rest.remove_prefix(close + 1);
    }
    constraint.message.push_back({.words = rest});
    function_.constraints.push_back(std::move(constraint));
  }

  void read_results() {
    if (json_.has("result") == json_.has("results")) json_.refuse("Give either a result or results.");
    const std::optional<JsonField> gives = json_.find("gives");
    if (json_.has("result")) {
      if (gives) gives->refuse("This goes only with several results.");
      function_.result = read_formula(json_.at("result"));
      return;
    }
    if (gives) function_.gives = gives->text();
    for (const JsonField& result : bounded(json_.at("results").members())) {
      function_.results.push_back({result.key(), read_formula(result)});
    }
    if (function_.results.empty()) json_.at("results").refuse("Give at least one result.");
  }

  void read_example() {
    // The schema holds the shared functions to this, so that a module need not carry either.
    if (owner_ == FunctionOwner::kSheet && json_.text_or("source").empty() && !json_.has("example")) {
      json_.refuse("Give an example or a source.", ErrorCode::kMissing);
    }
    known_.clear();
    is_complete_ = true;
    if (const std::optional<JsonField> example = json_.find("example")) function_.example = read_formula(*example);
  }

  Formula read_formula(const JsonField& field) { return read_formula(field, field.text()); }

  Formula read_formula(const JsonField& field, std::string_view text) {
    Expression expression = as_fault_of(field, [&] {
      Expression parsed = parse_strict(text);
      resolve(parsed);
      return parsed;
    });
    return {std::move(expression), owner_ == FunctionOwner::kSheet ? field.path() : ""};
  }

  /// Ties each call to its function, and refuses a name or a call that could never be evaluated.
  void resolve(const Expression& expression) {
    if (expression.kind == Expression::Kind::kName) check_known(expression.text);
    if (expression.kind == Expression::Kind::kCall) {
      expression.function = &callee(expression.text);
      expression.function->check_arity(expression.operands.size());
      if (expression.function->names_an_item) return resolve_search(expression.operands);
    }
    for (const Expression& operand : expression.operands) resolve(operand);
  }

  void resolve_search(std::span<const Expression> operands) {
    resolve(operands[1]);
    known_.push_back(operands[0].text);
    resolve(operands[2]);
    known_.pop_back();
  }

  [[nodiscard]] bool is_known(std::string_view name) const { return std::ranges::find(known_, name) != known_.end(); }

  void check_known(std::string_view name) const {
    if (is_known(name) || find_global(name)) return;
    refuse(ErrorCode::kUnknownName,
           concat({in_quotes(name), " has no meaning here: a formula sees only the parameters and steps before it.",
                   did_you_mean(name, known_)}));
  }

  [[nodiscard]] const Function& callee(std::string_view name) const {
    if (name == function_.name) {
      if (is_complete_) return function_;
      refuse(ErrorCode::kLimit, concat({name, " calls itself, but a function is limited to calling those before it."}));
    }
    if (const Function* function = before_.find(name)) return *function;
    refuse(ErrorCode::kUnknownName, concat({"There is no function ", in_quotes(name), " before this one.",
                                            did_you_mean(name, before_.names())}));
  }

  std::string_view declare(const JsonField& field) {
    const std::string_view name = read_name(field);
    if (is_known(name)) refuse_repeat(field);
    known_.emplace_back(name);
    return name;
  }

  static std::string_view read_name(const JsonField& field) {
    read_word(field, "_");
    return field.text();
  }

  static Dimension read_unit(const JsonField& field) {
    const std::string& unit = field.text();
    return as_fault_of(field, [&] { return dimension_of(unit); });
  }

  const JsonField& json_;
  FunctionOwner owner_;
  const FunctionTable& before_;
  DefinedFunction& function_;
  std::vector<std::string> known_;  // the names that the next formula may use
  bool is_complete_ = false;        // so that the example may call the function
};

}  // namespace

const Function& define_function(const JsonField& definition, FunctionOwner owner, FunctionTable& table) {
  auto function = std::make_unique<DefinedFunction>();
  FunctionReader(definition, owner, table, *function).read();
  return table.add(std::move(function));
}

}  // namespace scaling
