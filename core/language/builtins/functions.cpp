#include "core/language/builtins/functions.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/cost/roofline.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

struct Parameter {
  std::string_view name;
  std::string_view kind;
  bool optional = false;
  bool repeated = false;
};

/// Takes the first parameter off `rest`, in one pass, since every call of a function comes through here.
Parameter next_parameter(const char*& rest) {
  const auto take_word = [&] {
    while (*rest == ' ' || *rest == ':' || *rest == ',') ++rest;
    const char* start = rest;
    while (*rest != '\0' && *rest != ':' && *rest != ',' && *rest != '?' && *rest != '.') ++rest;
    return std::string_view(start, static_cast<std::size_t>(rest - start));
  };
  Parameter parameter;
  parameter.name = take_word();
  if (*rest == ':') parameter.kind = take_word();
  parameter.optional = *rest == '?';
  parameter.repeated = *rest == '.';
  while (*rest == '?' || *rest == '.') ++rest;
  return parameter;
}

void check_argument(const Function& function, const Parameter& parameter, Value& argument) {
  const bool whole = parameter.kind == "whole";
  const bool counted = whole || parameter.kind == "count";
  const Dimension wanted = counted ? kCount : dimension_of(parameter.kind);
  const auto fail = [&](ErrorCode code, std::string_view needed, std::string_view found) {
    refuse(code, concat({"In ", function.name, ", ", parameter.name, " must be ", needed, ", but it is ", found, "."}));
  };
  if (argument.is_number() && argument.number().dimension == kCount && wanted != kCount) {
    argument = argument.number() * Term(1, wanted);
  }
  if (!argument.is_number() || argument.number().dimension != wanted) {
    fail(ErrorCode::kDimension, describe(wanted), argument.description());
  }
  const double value = argument.number().value;
  if (value < 0 || (counted && value == 0)) fail(ErrorCode::kImpossible, "above zero", argument.text());
  if (whole && floor(value) != ceil(value)) fail(ErrorCode::kImpossible, "a whole number", argument.text());
}

}  // namespace

std::span<const FunctionGroup> function_groups() {
  static const auto kGroups = std::to_array<FunctionGroup>({
      {"Arithmetic and choices", basic_functions()},
      {"Rooflines", roofline_functions()},
      {"Sharding", sharding_functions()},
      {"Slices and collectives", collective_functions()},
      {"GPUs and their networks", gpu_functions()},
      {"Transformers", transformer_functions()},
      {"Training", training_functions()},
      {"Serving", serving_functions()},
  });
  return kGroups;
}

const Function* find_function(std::string_view name) {
  if (name.empty()) return nullptr;
  for (const FunctionGroup& group : function_groups()) {
    for (const Function& function : group.functions) {
      if (*function.name == name[0] && name == function.name) return &function;
    }
  }
  return nullptr;
}

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const FunctionGroup& group : function_groups()) {
    for (const Function& function : group.functions) names.emplace_back(function.name);
  }
  return names;
}

void check_arity(const Function& function, std::size_t count) {
  std::size_t fewest = 0;
  std::size_t most = 0;
  for (const char* rest = function.parameters; *rest != '\0';) {
    const Parameter parameter = next_parameter(rest);
    fewest += parameter.optional || parameter.repeated ? 0 : 1;
    most += parameter.repeated ? count : 1;
  }
  if (count >= fewest && count <= most) return;
  refuse(ErrorCode::kSyntax, concat({"There are too ", count < fewest ? "few" : "many", " arguments for ",
                                     function.name, "(", function.parameters, ")."}));
}

Value call(const Function& function, std::span<Value> arguments, Scope& scope) {
  check_arity(function, arguments.size());
  const char* rest = function.parameters;
  Parameter parameter;
  for (Value& argument : arguments) {
    if (*rest != '\0') parameter = next_parameter(rest);
    if (!parameter.kind.empty()) check_argument(function, parameter, argument);
  }
  return function.call(Arguments(arguments, scope));
}

Term recorded_comparison(const Term& a, const Term& b) {
  Term order = compare(a, b);
  if (Recording* recording = Recording::active()) order.node = recording->add(Operation::kCompare, order, a, b);
  return order;
}

Value longer_of(std::string_view first_label, const Term& first, std::string_view second_label, const Term& second) {
  const Term order = recorded_comparison(first, second);
  return Value(std::string(order.value >= 0 ? first_label : second_label)).because(order.node);
}

Value ValueTraits<Chip>::member(const Chip& chip, std::string_view name) {
  if (name == "name") return std::string(chip.name);
  if (name == "vmem_bandwidth") return bandwidth<Term>(chip, Level::kVmem);
  if (name == "ring_bandwidth") return ring_bandwidth<Term>(chip);
  if (name == "ici_axes") return Term(chip.ici_axes());
  if (name == "pod_chips") {
    return chip.get<Term>(Figure::kPodX) * chip.get<Term>(Figure::kPodY) *
           (chip.ici_axes() == 3 ? chip.get<Term>(Figure::kPodZ) : 1);
  }
  if (const std::optional<Figure> figure = find_figure(name)) return chip.get<Term>(*figure);
  refuse(ErrorCode::kUnknownName,
         concat({"A chip has no figure ", in_quotes(name), ".", did_you_mean(name, figure_names())}));
}

const Chip& Arguments::chip(std::size_t i) const { return as<Chip>(i); }

const std::string& Arguments::text(std::size_t i) const { return as<std::string>(i); }

Dtype Arguments::dtype(std::size_t i, Dtype fallback) const { return i < size() ? as<Dtype>(i) : fallback; }

Term Arguments::number_or(std::size_t i, const Term& fallback) const { return i < size() ? (*this)[i] : fallback; }

std::vector<Term> Arguments::numbers_from(std::size_t first) const {
  std::vector<Term> numbers;
  for (std::size_t i = first; i < size(); ++i) numbers.push_back((*this)[i]);
  return numbers;
}

}  // namespace scaling
