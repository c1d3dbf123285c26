#include "core/language/eval/parameter.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/working/number.h"

namespace scaling {
namespace {

std::string type_text(const Parameter& parameter) {
  switch (parameter.type) {
    case Parameter::Type::kCount:
      return ": count";
    case Parameter::Type::kWhole:
      return ": whole";
    case Parameter::Type::kMeasured:
      return concat({": ", parameter.unit.empty() ? base_unit(parameter.dimension) : parameter.unit});
    default:
      return "";
  }
}

}  // namespace

std::string parameters_text(std::span<const Parameter> parameters) {
  std::string text;
  for (const Parameter& parameter : parameters) {
    text += concat({text.empty() ? "" : ", ", parameter.name, type_text(parameter)});
    if (parameter.occurs == Parameter::Occurs::kOptional) text += "?";
    if (parameter.occurs == Parameter::Occurs::kRepeated) text += "...";
  }
  return text;
}

void fit_argument(std::string_view function_name, const Parameter& parameter, Value& argument) {
  if (parameter.type == Parameter::Type::kAnything) return;
  if (parameter.type == Parameter::Type::kObject) return argument.expect(parameter.description);
  const auto fail = [&](ErrorCode code, std::string_view needed, std::string_view found) {
    refuse(code, concat({"In ", function_name, ", ", parameter.name, " must be ", needed, ", but it is ", found, "."}));
  };
  const Dimension wanted = parameter.dimension;
  if (argument.is_number() && argument.number().dimension == kCount && wanted != kCount) {
    argument = argument.number() * Term(1, wanted);
  }
  if (!argument.is_number() || argument.number().dimension != wanted) {
    fail(ErrorCode::kDimension, describe(wanted), argument.description());
  }
  const double value = argument.number().value;
  if (value < 0 || (value == 0 && parameter.type != Parameter::Type::kMeasured)) {
    fail(ErrorCode::kImpossible, "above zero", argument.text());
  }
  if (parameter.type == Parameter::Type::kWhole && floor(value) != ceil(value)) {
    fail(ErrorCode::kImpossible, "a whole number", argument.text());
  }
}

}  // namespace scaling
