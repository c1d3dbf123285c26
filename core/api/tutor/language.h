#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "core/base/json_field.h"
#include "core/language/eval/evaluator.h"

// The package's methods on text and numbers that belong to no problem. Each returns a reply, as reply.h has it.
namespace scaling::api {

struct Evaluated {
  double value = 0;
  std::string unit;
};

/// Gives a reply only for a fault: writing a result as JSON would take as long as working it out.
std::expected<Evaluated, std::string> evaluate(const std::string& text);

std::string read(const std::string& text, const std::string& unit);
/// `symbols` is the JSON text of a list of names.
std::string same_formula(const std::string& text, const std::string& other, const std::string& symbols);
std::string format(const std::string& unit, double value);
std::string functions();

/// One result for each line of `text`.
Json scratchpad_json(std::string_view text, Scope& scope);

}  // namespace scaling::api
