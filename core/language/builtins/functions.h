#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/builtins/chip_value.h"
#include "core/language/eval/function.h"

// The functions that every expression can call.
namespace scaling {

struct FunctionGroup {
  std::string_view title;
  std::vector<std::unique_ptr<const Function>> functions;
};

std::span<const FunctionGroup> function_groups();

/// Null when there is none.
const Function* find_function(std::string_view name);
inline bool is_function(std::string_view name) { return find_function(name) != nullptr; }
std::vector<std::string> function_names();

}  // namespace scaling
